"""A protocol 1 player for both games. It reads every key of every event, and fails if one is amiss."""

import json
import sys
from pathlib import Path

OFFSET = int(Path("offset.txt").read_text())


class Guesser:
    def __init__(self, start):
        self.n, self.state, self.params = int(start["n"]), start["seed"], start["params"]
        self.low, self.high, self.moves, self.previous = 1, self.n, 0, None
        assert isinstance(start["n"], str) == (self.n > 2**53)
        assert self.params["table"] == {"flag": True, "list": [1, 2.5], "word": "größe"}

    def guess(self, event):
        if self.previous is None:
            assert event["last"] is None
        else:
            assert int(event["last"]["guess"]) == self.previous
            if event["last"]["answer"] == "higher":
                self.low = self.previous + 1
            else:
                assert event["last"]["answer"] == "lower"
                self.high = self.previous - 1
        assert (int(event["low"]), int(event["high"])) == (self.low, self.high)
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        jitter = (self.state >> 33) % (self.params["jitter"] + 1)
        self.previous = min(self.high, (self.low + self.high) // 2 + jitter + OFFSET)
        self.moves += 1
        return self.previous

    def end(self, event):
        assert event["outcome"] == self.moves and isinstance(event["finished"], bool)


class CardPlayer:
    def __init__(self, start):
        self.unseen = list(range(2 * start["n"]))
        self.seen, self.pair, self.mismatches = {}, None, 0

    def first(self, _):
        self.turned, self.pair = self.unseen.pop(0) if self.pair is None else self.pair, None
        return self.turned

    def second(self, event):
        assert event["card"] == self.turned
        return self.seen[event["face"]] if event["face"] in self.seen else self.unseen.pop(0)

    def turn(self, event):
        assert event["match"] == (event["faces"][0] == event["faces"][1])
        if not event["match"]:
            self.mismatches += 1
            for card, face in zip(event["cards"], event["faces"], strict=True):
                if self.seen.setdefault(face, card) != card:
                    self.pair = card

    def end(self, event):
        assert event["outcome"] == self.mismatches and event["finished"] is True


for line in sys.stdin:
    message = json.loads(line)
    if message["event"] == "start":
        assert message["protocol"] == 1
        player = {"guess": Guesser, "memory": CardPlayer}[message["game"]](message)
        print("ready", flush=True)
    elif message["event"] in ("guess", "first", "second"):
        print(getattr(player, message["event"])(message), flush=True)
    elif message["event"] in ("turn", "end"):
        getattr(player, message["event"])(message)
