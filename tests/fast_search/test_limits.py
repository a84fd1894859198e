"""Tables whose trees would be far larger than they are."""

import random

import pytest

import dtree
from dtree.fast_search import limits


def many_values(count):
    chance = random.Random(1)
    attributes = [dtree.Attribute(name, range(count)) for name in "pq"]
    columns = [[chance.randrange(count) for _ in range(count * 5)] for _ in attributes]
    labels = [chance.randrange(2) for _ in range(count * 5)]
    return dtree.Dataset(attributes, columns, dtree.Attribute("c", ["a", "b"]), labels)


def test_too_many_empty_branches_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_EMPTY_BRANCHES", 10_000)
    with pytest.raises(dtree.DtreeError, match="empty branches.*--ignore 'p'"):
        dtree.DecisionTree().train(many_values(300))
    assert len(dtree.DecisionTree(1).train(many_values(300)).root.children) == 300


def test_binary_splits_on_thousands_of_values_need_a_depth(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS_ASKED", 0)
    with pytest.raises(dtree.DtreeError, match="one at a time; give a smaller depth"):
        dtree.DecisionTree(binary=True).train(many_values(2000))
    assert "depth 9" in repr(dtree.DecisionTree(9, binary=True).train(many_values(2000)))
