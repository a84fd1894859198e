"""Making a grown tree smaller: by tighter limits, by C4.5's estimate of errors, and by leaf cost.

A pruned tree is described by its *decisions*: the nodes that stay split, parents before children.
"""

from collections.abc import Container

from dtree.id3.cost_pruning import (
    Impurities,
    best_within_limit,
    leaf_impurities,
    worth_their_leaves,
)
from dtree.id3.error_pruning import expected_to_help
from dtree.id3.estimates import probabilities
from dtree.id3.grow import large_enough, reason_to_stop
from dtree.id3.node import Node
from dtree.id3.options import Options


def prune(root: Node, options: Options) -> None:
    """Cut the tree at `root` back to its final leaves under the `options`."""
    for leaf in final_leaves(root, options):
        leaf.split = None
        leaf.children = ()


def final_leaves(root: Node, options: Options) -> list[Node]:
    """Return the nodes from `root` down that are leaves under the limits and pruning in `options`.

    A limit never changes which split is best, so this is the tree that those options would grow.
    """
    decisions = _within_limits(root, options)
    if options.prune:
        decisions = reachable(root, expected_to_help(decisions, options.confidence))
    if options.counts_leaves:
        impurities = leaf_impurities(probabilities(root, options))
        decisions = reachable(root, worth_their_leaves(decisions, impurities, options.leaf_cost))
        return leaves_within_limit(root, decisions, impurities, options)
    return _leaves_below(root, decisions)


def leaves_within_limit(
    root: Node, decisions: list[Node], impurities: Impurities, options: Options
) -> list[Node]:
    """Apply any limit on the number of leaves.

    Args:
        root: The tree's root.
        decisions: Those that are worth their cost. A limit never brings back any other.
        impurities: Each node's impurity as a leaf.
        options: Has the leaf cost and the limit.

    Returns:
        The leaves of the tree of least cost that is within the limit.
    """
    leaves = _leaves_below(root, decisions)
    if options.max_leaves is None or len(leaves) <= options.max_leaves:
        return leaves
    kept = best_within_limit(decisions, impurities, options.leaf_cost, options.max_leaves)
    return _leaves_below(root, reachable(root, kept))


def stays_split(node: Node, depth: int, options: Options) -> bool:
    """Return whether a `node` at `depth` is a decision that the limits in `options` allow."""
    if node.split is None or reason_to_stop(node.counts, depth, options):
        return False
    return large_enough([child.counts for child in node.children], options)


def _within_limits(root: Node, options: Options) -> list[Node]:
    """Return the decisions from `root` down that the limits in `options` allow."""
    decisions = []
    pending = [(root, 0)]
    while pending:
        node, depth = pending.pop()
        if stays_split(node, depth, options):
            decisions.append(node)
            pending += [(child, depth + 1) for child in node.children]
    return decisions


def reachable(root: Node, kept: Container[Node]) -> list[Node]:
    """Return the `kept` decisions that can be reached from `root` through others that are kept."""
    decisions = []
    pending = [root]
    while pending:
        node = pending.pop()
        if node in kept:
            decisions.append(node)
            pending += node.children
    return decisions


def _leaves_below(root: Node, decisions: list[Node]) -> list[Node]:
    """Return the leaves of the tree at `root` in which only these `decisions` are split."""
    if not decisions:
        return [root]
    split_nodes = set(decisions)
    return [child for node in decisions for child in node.children if child not in split_nodes]
