"""Entropy and information gain.

Rows whose classes have the shares p1, p2, ... have the entropy -(p1 log p1 + p2 log p2 + ...).
Their *impurity* is that times their number n, which needs only the class counts c1, c2, ...:

    n log n - c1 log c1 - c2 log c2 - ...

For [9 5] that is 53.303 - 28.529 - 11.610 = 13.164 bits, or 0.940 for each row. A split's *gain* is
the impurity of the rows less that of its branches: n times the textbook's information gain.
"""

from collections.abc import Iterable, Sequence

from dtree.model.logs import NLOGN, log


def impurity(counts: Sequence[int]) -> int:
    """Return the entropy of rows with these class `counts`, times their number."""
    return NLOGN[sum(counts)] - sum(map(NLOGN.__getitem__, counts))


def gain(branches: Sequence[Sequence[int]]) -> int:
    """Return the impurity removed by dividing rows into `branches`, given as class counts."""
    return impurity(total_counts(branches)) - sum(map(impurity, branches))


def total_counts(branches: Iterable[Sequence[int]]) -> tuple[int, ...]:
    """Return the class counts of all the `branches` together."""
    return tuple(map(sum, zip(*branches)))


def in_bits(amount: int, rows: int) -> float:
    """Return an impurity or gain, `amount`, in bits for each of `rows` rows."""
    return amount / (rows * log(2)) if amount else 0.0
