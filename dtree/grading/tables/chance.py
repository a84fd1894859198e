"""Random choices that are the same on every version of Python.

Of the methods of `random.Random`, only `random()` is promised to stay the same.
"""

import random
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Chance:
    """A seeded source of random choices."""

    def __init__(self, seed: str) -> None:
        """Start the choices that `seed` gives."""
        self._generator = random.Random(seed)

    def fraction(self) -> float:
        """Return a number from 0 to below 1."""
        return self._generator.random()

    def one_of(self, items: Sequence[Item]) -> Item:
        """Return one of the `items`."""
        return items[int(self.fraction() * len(items))]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        """Return the `items` in a random order."""
        return sorted(items, key=lambda _: self.fraction())
