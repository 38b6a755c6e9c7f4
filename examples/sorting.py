"""A simulation that is no game: how many comparisons it takes to sort n shuffled numbers."""

from __future__ import annotations

from random import Random
from typing import Any

import guesslab


def quicksort(items: list[int], pivots: int) -> tuple[int, int]:
    """The comparisons and the depth. The pivot is the median of the first few items."""
    if len(items) < 2:
        return 0, 0
    sample = items[:pivots] if len(items) >= pivots else items[:1]
    pivot = sorted(sample)[len(sample) // 2]
    own = insertion_sort(sample) + len(items) - len(sample)
    left, left_depth = quicksort([item for item in items if item < pivot], pivots)
    right, right_depth = quicksort([item for item in items if item > pivot], pivots)
    return own + left + right, 1 + max(left_depth, right_depth)


def insertion_sort(items: list[int]) -> int:
    """The comparisons: one with each larger item before it, and one more unless it goes to the front."""
    comparisons = 0
    for place, item in enumerate(items):
        larger = sum(earlier > item for earlier in items[:place])
        comparisons += larger + (larger < place)
    return comparisons


def merge_sort(items: list[int]) -> tuple[int, int]:
    """The comparisons and the depth. A merge compares until one of its halves runs out."""
    if len(items) < 2:
        return 0, 0
    halves = items[: len(items) // 2], items[len(items) // 2 :]
    last_compared = min(max(half) for half in halves)
    own = sum(item <= last_compared for item in items)
    (left, left_depth), (right, right_depth) = map(merge_sort, halves)
    return own + left + right, 1 + max(left_depth, right_depth)


def play(n: int, strategy: str, params: dict[str, Any], rng: Random) -> dict[str, int]:
    items = rng.sample(range(n), n)
    comparisons, depth = merge_sort(items) if strategy == "merge" else quicksort(items, params["pivots"])
    return {"outcome": comparisons, "depth": depth}


if __name__ == "__main__":
    guesslab.serve_game(play)
