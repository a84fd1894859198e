"""Tables whose trees would be far larger than they are."""

import random

import pytest

import dtree
from dtree.id3 import grow


def many_values(count):
    chance = random.Random(1)
    attributes = [dtree.Attribute(name, range(count)) for name in "pq"]
    columns = [[chance.randrange(count) for _ in range(count * 5)] for _ in attributes]
    labels = [chance.randrange(2) for _ in range(count * 5)]
    return dtree.Dataset(attributes, columns, dtree.Attribute("c", ["a", "b"]), labels)


def test_a_tree_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(grow, "MAX_TREE_BYTES", 400_000)
    with pytest.raises(dtree.DtreeError, match="over the limit.*smaller depth"):
        dtree.DecisionTree().train(many_values(300))
    assert len(dtree.DecisionTree(1).train(many_values(300)).root.children) == 300
