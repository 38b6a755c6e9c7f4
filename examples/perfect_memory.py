"""Memory: forget nothing. The twin of the built-in `perfect`."""

import json
import sys


def main() -> None:
    unseen: list[int] = []
    seen_at: dict[int, int] = {}  # where each face was first seen
    known_pairs: list[int] = []  # the later card of each pair that a mismatch revealed
    for line in sys.stdin:
        message = json.loads(line)
        event = message["event"]
        if event == "start":
            unseen, seen_at = list(range(2 * message["n"])), {}
            print("ready", flush=True)
        elif event == "first":
            print((known_pairs or unseen).pop(), flush=True)
        elif event == "second":
            face = message["face"]
            print(seen_at[face] if face in seen_at else unseen.pop(), flush=True)
        elif event == "turn" and not message["match"]:
            for card, face in zip(message["cards"], message["faces"]):
                if seen_at.setdefault(face, card) != card:
                    known_pairs.append(card)


if __name__ == "__main__":
    main()
