"""A strategy for higher or lower. guesslab sends one line of JSON for each event."""

import json
import random
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["event"] == "start":
        random.seed(message["seed"])  # if you draw random numbers, games stay reproducible
        share = message["params"]["share"]
        print("ready", flush=True)
    elif message["event"] == "guess":
        low, high = int(message["low"]), int(message["high"])
        guess = low + int(share * (high - low))  # your idea goes here
        print(guess, flush=True)
