"""Means and spreads. The `statistics` module has them too, but is slow to import."""

from collections.abc import Iterable, Sequence
from math import fsum, sqrt


def mean(values: Iterable[float]) -> float:
    """Return the mean of the `values`."""
    listed = list(values)
    return fsum(listed) / len(listed)


def deviation(values: Sequence[float]) -> float:
    """Return the sample standard deviation of the `values`, or 0 if they are all alike."""
    if min(values) == max(values):
        return 0.0
    centre = mean(values)
    squares = fsum((value - centre) ** 2 for value in values)
    return sqrt(squares / (len(values) - 1))
