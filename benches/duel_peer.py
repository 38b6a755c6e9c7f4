#!/usr/bin/env python3
"""Memory for two as the manual defines it, with real cards, compiled by Numba: `optimal` against `greedy`.

    pip install numba
    duel_peer.py PAIRS TRIALS CAPACITY RECALL      both players have that memory

Runs on one thread, leaves compile time out, and prints one JSON object.
"""
import json
import random
import sys
import time

import numpy as np
from numba import njit

NOWHERE = -1
PASS, ONE_MOVE, TWO_MOVE = 0, 1, 2


@njit
def optimal(pairs: int, known: int) -> int:
    if (pairs + known) % 2 == 1 and 3 * known >= 2 * (pairs + 1):
        return PASS
    if ((pairs + known) % 2 == 0 and known >= 1) or (pairs == 6 and known == 1):
        return ONE_MOVE
    return TWO_MOVE


@njit
def duel(n: int, trials: int, capacity: int, recall: float) -> float:
    deck, partner = np.arange(2 * n), np.empty(2 * n, np.int64)
    table, place_of = np.empty(2 * n, np.int64), np.empty(2 * n, np.int64)
    # For each player: what it remembers, oldest first; how many cards that is; and the same as flags.
    memory, size = np.empty((2, 2 * n), np.int64), np.zeros(2, np.int64)
    knows = np.zeros((2, 2 * n), np.bool_)
    total = 0
    for _ in range(trials):
        np.random.shuffle(deck)
        for card in range(2 * n):
            partner[deck[card]] = deck[card ^ 1]
            table[card] = place_of[card] = card
        size[:], knows[:] = 0, False
        left, mover = 2 * n, random.randrange(2)
        while left > 0:
            first = second = NOWHERE
            for i in range(size[mover]):
                if knows[mover, partner[memory[mover, i]]]:
                    first = memory[mover, i]
                    break
            choice = optimal(left // 2, size[mover]) if mover == 0 and first == NOWHERE else TWO_MOVE
            if choice == PASS:
                # `greedy` never passes back.
                mover = 1
                continue
            while first == NOWHERE:
                card = table[random.randrange(left)]
                first = NOWHERE if knows[mover, card] else card
            if knows[mover, partner[first]]:
                second = partner[first]
            elif choice == ONE_MOVE:
                second = memory[mover, random.randrange(size[mover])]
            while second == NOWHERE:
                card = table[random.randrange(left)]
                second = NOWHERE if knows[mover, card] or card == first else card

            is_pair = second == partner[first]
            for player in range(2):
                kept = 0
                for i in range(size[player]):
                    card = memory[player, i]
                    if card != first and card != second:
                        memory[player, kept] = card
                        kept += 1
                knows[player, first] = knows[player, second] = not is_pair
                if not is_pair:
                    memory[player, kept], memory[player, kept + 1] = first, second
                    kept += 2
                size[player] = kept
                if recall < 1 or kept > capacity:
                    forget(memory, knows, size, player, capacity, recall)
            if is_pair:
                total += 1 - 2 * mover
                for card in (first, second):
                    left -= 1
                    table[place_of[card]] = table[left]
                    place_of[table[left]] = place_of[card]
            else:
                mover = 1 - mover
    return total / trials


@njit(inline="always")
def forget(memory: np.ndarray, knows: np.ndarray, size: np.ndarray, player: int, capacity: int, recall: float) -> None:
    kept = 0
    for i in range(size[player]):
        card = memory[player, i]
        if recall == 1 or random.random() < recall:
            memory[player, kept] = card
            kept += 1
        else:
            knows[player, card] = False
    surplus = max(0, kept - capacity)
    for i in range(surplus):
        knows[player, memory[player, i]] = False
    for i in range(surplus, kept):
        memory[player, i - surplus] = memory[player, i]
    size[player] = kept - surplus


def main() -> None:
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    n, trials, capacity = map(int, sys.argv[1:4])
    recall = float(sys.argv[4])
    duel(4, 1, capacity, recall)
    start = time.perf_counter()
    mean = duel(n, trials, capacity, recall)
    print(json.dumps({"mean": mean, "per_second": trials / (time.perf_counter() - start)}))


if __name__ == "__main__":
    main()
