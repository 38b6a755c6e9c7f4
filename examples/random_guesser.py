"""Higher or lower: any number that is still possible. The twin of the built-in `random`."""

import json
import random
import sys


def main() -> None:
    rng = random.Random()
    for line in sys.stdin:
        message = json.loads(line)
        if message["event"] == "start":
            rng.seed(message["seed"])
            print("ready", flush=True)
        elif message["event"] == "guess":
            print(rng.randint(int(message["low"]), int(message["high"])), flush=True)


if __name__ == "__main__":
    main()
