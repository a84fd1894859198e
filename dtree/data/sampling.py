"""The one shuffle behind hold-out splits, folds and subsamples.

It gives the order of Java's `Collections.shuffle(rows, new Random(seed))`, as the points
assignment does, and is the same on every Python.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dtree.errors import DtreeError

MAX_FOLDS = 5000

# Java's generator keeps 48 bits of state. Each step multiplies and adds, and gives the top 31 bits.
_MULTIPLIER = 0x5DEECE66D
_INCREMENT = 11
_STATE_MASK = (1 << 48) - 1


class Division(NamedTuple):
    """Rows to train on, and rows to test on."""

    train: list[int]
    test: list[int]


def shuffled(rows: Sequence[int], seed: int) -> list[int]:
    """Return `rows` in the order that `seed` gives."""
    if not isinstance(seed, int):
        raise DtreeError(f"the seed must be a whole number (an int), not {seed!r}")
    order = list(rows)
    state = (seed ^ _MULTIPLIER) & _STATE_MASK
    for size in range(len(order), 1, -1):
        while True:  # Draw 31 bits, and again if they would favour the low positions.
            state = (state * _MULTIPLIER + _INCREMENT) & _STATE_MASK
            draw = state >> 17
            if draw - draw % size + size <= 1 << 31:
                break
        if size & (size - 1) == 0:  # For a power of two, Java uses the draw's highest bits.
            chosen = (draw * size) >> 31
        else:
            chosen = draw % size
        order[size - 1], order[chosen] = order[chosen], order[size - 1]
    return order


def hold_out(rows: Sequence[int], test_fraction: float, seed: int) -> Division:
    """Return `rows` shuffled by `seed` and divided, with the last `test_fraction` for testing."""
    if not isinstance(test_fraction, int | float) or not 0 <= test_fraction < 1:
        raise DtreeError("the test fraction must be from 0 to below 1")
    order = shuffled(rows, seed)
    test_size = int(round(len(order) * test_fraction, 6))  # 100 * 0.29 is not quite 29.
    train_size = len(order) - test_size
    return Division(order[:train_size], order[train_size:])


class Folds:
    """Divisions that test each row once, each with its share of every class.

    >>> [Folds(range(6), [0, 0, 0, 0, 1, 1], count=2, seed=1)[fold].test for fold in (0, 1)]
    [[2, 1, 4], [0, 3, 5]]
    """

    def __init__(self, rows: Sequence[int], labels: Sequence[int], count: int, seed: int) -> None:
        """Divide `rows`, which have these `labels`, into `count` folds, shuffled by `seed`."""
        if not 2 <= count <= min(len(rows), MAX_FOLDS):
            most = f"the number of rows, {len(rows)}" if len(rows) < MAX_FOLDS else f"{MAX_FOLDS:,}"
            raise DtreeError(f"--folds must be from 2 to {most}")
        # Rows are sorted by class and then dealt out in turn, so that each fold gets its share.
        positions = shuffled(range(len(rows)), seed)
        positions.sort(key=lambda position: labels[position])
        self._order = [rows[position] for position in positions]
        self.count = count

    def __getitem__(self, fold: int) -> Division:
        """Return the division for a `fold`, counted from 0."""
        train = self._order.copy()
        del train[fold :: self.count]
        return Division(train, self._order[fold :: self.count])
