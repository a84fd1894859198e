"""C4.5's error-based pruning, which is `--prune`."""

from functools import lru_cache
from math import sqrt

from dtree.id3.entropy import Counts
from dtree.id3.node import Node

_LEAF_PREFERENCE = 0.1  # C4.5 takes the leaf even when it expects this many more errors.


def expected_to_help(decisions: list[Node], confidence: float) -> set[Node]:
    """Return those of the `decisions`, given parents first, that beat a leaf at `confidence`."""
    subtree_errors: dict[Node, float] = {}  # For the decisions that are kept.
    for node in reversed(decisions):  # Children come before their parents.
        as_subtree = 0.0
        for child in node.children:
            if child in subtree_errors:
                as_subtree += subtree_errors[child]
            else:
                as_subtree += expected_errors(child.counts, confidence)
        if as_subtree + _LEAF_PREFERENCE < expected_errors(node.counts, confidence):
            subtree_errors[node] = as_subtree
    return set(subtree_errors)


@lru_cache(maxsize=1 << 14)  # The small leaves of a large tree have the same few counts.
def expected_errors(counts: Counts, confidence: float) -> float:
    """Return a pessimistic count of errors for a leaf with these class `counts`.

    It is the leaf's size times the error rate at which as few errors as it made on the training
    rows would have the probability `confidence`.

    >>> round(expected_errors((6, 0), 0.25), 2)
    1.24
    """
    size = sum(counts)
    if size == 0:
        return 0.0
    wrong = size - max(counts)
    if wrong == 0:  # Solve (1 - rate) ** size == confidence.
        return float(size * (1 - confidence ** (1 / size)))

    # The upper end of Wilson's interval. The half allows for errors being whole numbers.
    z = _standard_deviations(confidence)
    rate = (wrong + 0.5) / size
    margin = z * sqrt(rate * (1 - rate) / size + z * z / (4 * size * size))
    return size * (rate + z * z / (2 * size) + margin) / (1 + z * z / size)


@lru_cache
def _standard_deviations(confidence: float) -> float:
    """Return how far above its mean a normal variable lies with the probability `confidence`."""
    from statistics import NormalDist  # This import is slow, and the lab's command can do without.

    return -NormalDist().inv_cdf(confidence)
