"""Entropy and information gain, in bits.

Rows are described by their class counts: [9, 5] is nine rows of one class and five of another.
"""

from collections.abc import Iterable, Sequence
from math import log2

from dtree.errors import DtreeError

Counts = tuple[int, ...]


def entropy(counts: Sequence[int]) -> float:
    """Return how mixed rows with these class counts are: the sum of -share * log2(share).

    >>> entropy([7, 7]), entropy([14, 0]), round(entropy([9, 5]), 3)
    (1.0, 0.0, 0.94)
    """
    rows = _number_of_rows(counts)
    bits = 0.0
    for count in counts:
        if count > 0:
            share = count / rows
            bits -= share * log2(share)
        elif count < 0:
            raise DtreeError(f"a class count cannot be negative, as in {counts}")
    return bits


def information_gain(branches: Sequence[Sequence[int]]) -> float:
    """Return how far a split lowers entropy, given the class counts of each of its branches.

    Each branch's drop in entropy is weighted by its share of the rows. The weights add up to 1,
    so this is the entropy before the split less the weighted entropy after it.

    >>> round(information_gain([[2, 3], [4, 0], [3, 2]]), 3)
    0.247
    >>> information_gain([[1, 2], [3, 6]])
    0.0
    """
    whole = total_counts(branches)
    rows, before = sum(whole), entropy(whole)
    gain = 0.0
    for branch in branches:
        if size := sum(branch):
            gain += size / rows * (before - entropy(branch))
    return gain


def total_counts(branches: Iterable[Sequence[int]]) -> Counts:
    """Return the class counts of all the branches together.

    >>> total_counts([[2, 3], [4, 0], [3, 2]])
    (9, 5)
    """
    try:
        return tuple(map(sum, zip(*branches, strict=True)))
    except (TypeError, ValueError):
        raise DtreeError("each branch needs a count for every class: [[2, 3], [4, 0]]") from None


def _number_of_rows(counts: Sequence[int]) -> int:
    """Return the sum of some class counts, or raise an error if they are something else."""
    try:
        if not isinstance(counts, dict):  # Its keys would be added up.
            return sum(counts)
    except TypeError:
        pass
    raise DtreeError("expected a list with the number of rows in each class, such as [9, 5]")
