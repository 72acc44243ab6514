"""Seeded choices. Python's `random` may change its ranges between versions, so these are ours."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
MASK = (1 << 64) - 1


class Dice:
    """The SplitMix64 generator."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.state = seed & MASK

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        self.state = (self.state + 0x9E3779B97F4A7C15) & MASK
        mixed = (self.state ^ self.state >> 30) * 0xBF58476D1CE4E5B9 & MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & MASK
        return low + (mixed ^ mixed >> 31) % (high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.between(1, 100) <= percent

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def word(self, options: str) -> str:
        """One of the words that spaces separate."""
        return self.pick(options.split())

    def times(self, low: int, high: int) -> range:
        return range(self.between(low, high))

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        left = list(options)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(count)]
