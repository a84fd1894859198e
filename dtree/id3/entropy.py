"""Entropy and information gain, in bits.

Rows are described by their class counts: [9, 5] is nine rows of one class and five of another.
"""

from collections.abc import Iterable, Sequence
from math import log2

Counts = tuple[int, ...]
Branches = Sequence[Sequence[int]]  # The class counts of each branch of a split.


def entropy(counts: Sequence[int]) -> float:
    """Return how mixed the rows with class `counts` are: the sum of -share * log2(share).

    >>> entropy([7, 7]), entropy([14, 0]), round(entropy([9, 5]), 3)
    (1.0, 0.0, 0.94)
    """
    row_count = sum(counts)
    bits = 0.0
    for count in counts:
        if count > 0:
            share = count / row_count
            bits -= share * log2(share)
    return bits


def information_gain(branches: Branches) -> float:
    """Return how far a split lowers entropy, given the class counts of its `branches`.

    Each branch's drop in entropy is weighted by its share of the rows. The weights add up to 1,
    so this is the entropy before the split less the weighted entropy after it.

    >>> round(information_gain([[2, 3], [4, 0], [3, 2]]), 3)
    0.247
    >>> information_gain([[1, 2], [3, 6]])
    0.0
    """
    node_counts = total_counts(branches)
    row_count = sum(node_counts)
    entropy_before = entropy(node_counts)
    gain = 0.0
    for branch in branches:
        size = sum(branch)
        if size > 0:
            gain += size / row_count * (entropy_before - entropy(branch))
    return gain


def total_counts(branches: Iterable[Sequence[int]]) -> Counts:
    """Return the class counts of all the `branches` together.

    >>> total_counts([[2, 3], [4, 0], [3, 2]])
    (9, 5)
    """
    counts_by_class = zip(*branches)  # In the example, (2, 4, 3) and (3, 0, 2).
    return tuple(map(sum, counts_by_class))
