"""Making a grown tree smaller: by tighter limits, and by C4.5's error-based pruning."""

from functools import lru_cache
from math import sqrt

from dtree.id3.grow import large_enough, reason_to_stop
from dtree.id3.node import Node
from dtree.id3.options import Options

_LEAF_PREFERENCE = 0.1  # C4.5 takes the leaf even when it expects this many more errors.


def stays_split(node: Node, depth: int, options: Options) -> bool:
    """Return whether a node at this depth is a decision that the options' limits allow."""
    if node.split is None or reason_to_stop(node.counts, depth, options):
        return False
    return large_enough((child.counts for child in node.children), options)


def final_leaves(root: Node, options: Options) -> list[Node]:
    """Return the nodes below a root that are leaves under the options' limits and pruning.

    A limit never changes which split is best, so this is the tree that those options would grow.
    """
    decisions, pending = [], [(root, 0)]
    while pending:
        node, depth = pending.pop()
        if stays_split(node, depth, options):
            decisions.append(node)
            pending += [(child, depth + 1) for child in node.children]
    kept = _worth_keeping(decisions, options.confidence) if options.prune else set(decisions)
    leaves, nodes = [], [root]
    while nodes:
        node = nodes.pop()
        if node in kept:
            nodes += node.children
        else:
            leaves.append(node)
    return leaves


def prune(root: Node, options: Options) -> None:
    """Cut the tree at a root back to its final leaves under the options."""
    for leaf in final_leaves(root, options):
        leaf.split, leaf.children = None, ()


def _worth_keeping(decisions: list[Node], confidence: float) -> set[Node]:
    """Return the decisions, given parents first, that should beat a leaf at this confidence."""
    errors: dict[Node, float] = {}
    for node in reversed(decisions):
        as_tree = 0.0
        for child in node.children:
            as_tree += errors.get(child) or expected_errors(child.counts, confidence)
        if as_tree + _LEAF_PREFERENCE < expected_errors(node.counts, confidence):
            errors[node] = as_tree
    return set(errors)


@lru_cache(maxsize=1 << 14)
def expected_errors(counts: tuple[int, ...], confidence: float) -> float:
    """Return a pessimistic count of errors for a leaf with these class counts.

    It is the size times the error rate at which so few errors are as probable as the confidence.
    """
    size = sum(counts)
    wrong = size - max(counts)
    if not wrong:
        return float(size * (1 - confidence ** (1 / size))) if size else 0.0
    z, rate = _deviations(confidence), (wrong + 0.5) / size
    margin = z * sqrt(rate * (1 - rate) / size + z * z / (4 * size * size))
    return size * (rate + z * z / (2 * size) + margin) / (1 + z * z / size)


@lru_cache
def _deviations(confidence: float) -> float:
    """Return how many standard deviations leave a tail as probable as the confidence."""
    from statistics import NormalDist

    return -NormalDist().inv_cdf(confidence)
