"""Pruning by leaf cost, against a search of every subtree."""

import random
from itertools import product

import pytest

import dtree


def small_table(seed):
    chance = random.Random(seed)
    columns = {
        "x": [chance.random() for _ in range(24)],
        "colour": chance.choices(["red", "green", "blue", None], k=24),
        "class": chance.choices("abc", weights=[5, 3, 1], k=24),
    }
    return dtree.Dataset.from_columns(columns)


def every_pruning(node):
    """Return the leaves of each tree that the one at `node` can be cut back to."""
    prunings = [[node]]
    if node.children:
        for parts in product(*map(every_pruning, node.children)):
            prunings.append([leaf for part in parts for leaf in part])
    return prunings


def cost(leaves, leaf_cost):
    return sum(leaf.size * dtree.entropy(leaf.counts) + leaf_cost for leaf in leaves)


def leaves_of(tree):
    return [node for node, _ in tree.root.walk() if node.split is None]


@pytest.mark.parametrize("seed", range(20))
def test_the_pruned_tree_is_the_cheapest_within_the_limit(seed):
    data = small_table(seed)
    growth = {"binary": seed % 2 == 0, "ask_missing": seed % 3 == 0}
    prunings = every_pruning(dtree.DecisionTree(**growth).train(data).root)
    for leaf_cost, max_leaves in product([0, 1, 2, 3.5], [1, 2, 3, 5, 100]):
        tree = dtree.DecisionTree(**growth, leaf_cost=leaf_cost, max_leaves=max_leaves).train(data)
        allowed = [leaves for leaves in prunings if len(leaves) <= max_leaves]
        least = min(cost(leaves, leaf_cost) for leaves in allowed)
        assert len(leaves_of(tree)) <= max_leaves
        assert cost(leaves_of(tree), leaf_cost) == pytest.approx(least)


@pytest.mark.parametrize("seed", range(20))
def test_smoothing_leaves_no_label_that_the_rows_lack(seed):
    tree = dtree.DecisionTree(binary=True, leaf_cost=1, smoothing=30).train(small_table(seed))
    assert all(leaf.counts[tree.target.codes[leaf.label]] > 0 for leaf in leaves_of(tree))


def test_a_split_that_just_pays_for_its_leaf_is_pruned():
    data = dtree.Dataset.from_columns({"x": [1.5, 2.5], "class": ["a", "b"]})
    assert len(leaves_of(dtree.DecisionTree(leaf_cost=1.99).train(data))) == 2
    assert len(leaves_of(dtree.DecisionTree(leaf_cost=2).train(data))) == 1
