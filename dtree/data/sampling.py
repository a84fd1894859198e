"""The one shuffle behind hold-out splits, folds and subsamples.

It gives the order of Java's `Collections.shuffle(rows, new Random(seed))`, as the points
assignment does, and is the same on every Python.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dtree.errors import DtreeError

MAX_FOLDS = 5000

_MULTIPLIER = 0x5DEECE66D
_STATE_MASK = (1 << 48) - 1


class Division(NamedTuple):
    """Rows to train on, and rows to test on."""

    train: list[int]
    test: list[int]


def shuffled(rows: Sequence[int], seed: int) -> list[int]:
    """Return rows in the order that a seed gives."""
    order = list(rows)
    state = (seed ^ _MULTIPLIER) & _STATE_MASK
    for size in range(len(order), 1, -1):
        while True:  # Draw 31 bits, again if they would favour the low positions.
            state = (state * _MULTIPLIER + 11) & _STATE_MASK
            draw = state >> 17
            pick = draw % size if size & (size - 1) else draw * size >> 31
            if draw - draw % size + size <= 1 << 31:
                break
        order[size - 1], order[pick] = order[pick], order[size - 1]
    return order


def hold_out(rows: Sequence[int], test_fraction: float, seed: int) -> Division:
    """Return rows shuffled by a seed and divided, with the last fraction of them for testing."""
    if not isinstance(seed, int):
        raise DtreeError("the seed must be a whole number")
    if not isinstance(test_fraction, int | float) or not 0 <= test_fraction < 1:
        raise DtreeError("the test fraction must be from 0 to below 1")
    order = shuffled(rows, seed)
    kept = len(order) - int(round(len(order) * test_fraction, 6))  # 100 * 0.29 is not quite 29.
    return Division(order[:kept], order[kept:])


class Folds:
    """Divisions that test each row once, each with its share of every class.

    >>> [Folds(range(6), [0, 0, 0, 0, 1, 1], count=2, seed=1)[fold].test for fold in (0, 1)]
    [[2, 1, 4], [0, 3, 5]]
    """

    def __init__(self, rows: Sequence[int], labels: Sequence[int], count: int, seed: int) -> None:
        """Divide rows with these labels into so many folds, after shuffling them by a seed."""
        if not 2 <= count <= min(len(rows), MAX_FOLDS):
            most = f"the number of rows, {len(rows)}" if len(rows) < MAX_FOLDS else f"{MAX_FOLDS:,}"
            raise DtreeError(f"--folds must be from 2 to {most}")
        places = sorted(shuffled(range(len(rows)), seed), key=labels.__getitem__)
        self._order, self.count = [rows[place] for place in places], count

    def __getitem__(self, fold: int) -> Division:
        """Return the division for a fold, counted from 0."""
        train = self._order.copy()
        del train[fold :: self.count]
        return Division(train, self._order[fold :: self.count])
