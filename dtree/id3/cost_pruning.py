"""Cost-complexity pruning, which is `--leaf-cost` and `--max-leaves`.

A tree's *cost* is the sum, over its leaves, of the leaf's impurity and the leaf cost. So a split
stays only if it, and the splits below it, remove more impurity than their extra leaves cost.
Costs are the whole numbers of exact.py, so rounding cannot decide a tie.
"""

from math import inf
from typing import NamedTuple

from dtree.id3.estimates import Estimates
from dtree.id3.exact import from_bits, impurity
from dtree.id3.node import Node, largest

Impurities = dict[Node, float]


def leaf_impurities(estimates: Estimates) -> Impurities:
    """Return the impurity that each node in `estimates` would have as a leaf.

    Smoothing can make a small node's most probable class one that none of its rows has. Such a
    leaf would mislead its reader, so its impurity is infinite, and no pruned tree ends there.
    """
    impurities: Impurities = {}
    for node, probabilities in estimates.items():
        if node.counts[largest(probabilities)] == 0 and node.size > 0:
            impurities[node] = inf
        else:
            impurities[node] = impurity(node.counts)
    return impurities


def worth_their_leaves(
    decisions: list[Node], impurities: Impurities, leaf_cost: float
) -> set[Node]:
    """Find the subtree of least cost.

    Args:
        decisions: The nodes that may stay split, parents first.
        impurities: Each node's impurity as a leaf.
        leaf_cost: What each leaf costs, in bits.

    Returns:
        The decisions that stay split, if their parents do.
    """
    price = from_bits(leaf_cost)
    subtree_costs: dict[Node, float] = {}  # For the decisions that are kept.
    for node in reversed(decisions):  # Children come before their parents.
        as_subtree: float = 0
        for child in node.children:
            if child in subtree_costs:
                as_subtree += subtree_costs[child]
            else:
                as_subtree += impurities[child] + price
        if as_subtree < impurities[node] + price:
            subtree_costs[node] = as_subtree
    return set(subtree_costs)


class _Subtree(NamedTuple):
    """One way to prune below a node: its `cost`, and the `decisions` that stay split."""

    cost: float
    decisions: tuple[Node, ...]


_BestBySize = dict[int, _Subtree]  # The cheapest subtree with each number of leaves.


def best_within_limit(
    decisions: list[Node], impurities: Impurities, leaf_cost: float, max_leaves: int
) -> set[Node]:
    """Find the subtree of least cost among those that are small enough.

    This is the knapsack problem. From the bottom up, each node finds its cheapest subtree of
    every size, by trying each way to share that many leaves among its children.

    Args:
        decisions: The nodes that may stay split, parents first. The first is the root.
        impurities: Each node's impurity as a leaf.
        leaf_cost: What each leaf costs, in bits.
        max_leaves: The most leaves allowed.

    Returns:
        The decisions that stay split.
    """
    price = from_bits(leaf_cost)
    best_below: dict[Node, _BestBySize] = {}
    for node in reversed(decisions):
        # Keep the node split. Start with no leaves and no cost, and add one child at a time.
        best = {0: _Subtree(cost=0, decisions=(node,))}
        for child in node.children:
            if child in best_below:
                child_subtrees = best_below.pop(child)
            else:  # The child can only be a leaf.
                child_subtrees = {1: _Subtree(impurities[child] + price, decisions=())}
            best = _combined(best, child_subtrees, max_leaves)
        # Or make the node itself a leaf, which is the only subtree with one leaf.
        best[1] = _Subtree(impurities[node] + price, decisions=())
        best_below[node] = best

    # The cheapest whole tree wins, and on a tie the one with fewest leaves.
    trees = best_below[decisions[0]]
    best_size = min(trees, key=lambda size: (trees[size].cost, size))
    return set(trees[best_size].decisions)


def _combined(left: _BestBySize, right: _BestBySize, max_leaves: int) -> _BestBySize:
    """Return the cheapest pair of a `left` and a `right` subtree, by size up to `max_leaves`."""
    best: _BestBySize = {}
    for left_size, left_subtree in left.items():
        for right_size, right_subtree in right.items():
            size = left_size + right_size
            if size > max_leaves:
                continue
            cost = left_subtree.cost + right_subtree.cost
            if size not in best or cost < best[size].cost:
                best[size] = _Subtree(cost, left_subtree.decisions + right_subtree.decisions)
    return best
