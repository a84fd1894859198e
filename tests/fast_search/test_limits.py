"""Tables whose trees would be far larger than they are."""

import random

import pytest

import dtree
from dtree import parallel
from dtree.fast_search import limits
from dtree.fast_search.search import FastSearch
from dtree.grading.explain import explain
from dtree.id3.options import Options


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


def test_explain_refuses_before_its_first_line_and_only_what_training_does(monkeypatch):
    data = many_values(300)
    empty = sum(not node.size for node, _ in dtree.DecisionTree().train(data).root.walk())
    monkeypatch.setattr(limits, "MAX_EMPTY_BRANCHES", empty)
    assert list(explain(FastSearch(data, Options()), lambda node: [""]))
    monkeypatch.setattr(limits, "MAX_EMPTY_BRANCHES", empty - 1)
    with pytest.raises(dtree.DtreeError, match="empty branches"):
        explain(FastSearch(data, Options()), lambda node: [""])


@pytest.mark.parametrize("job_size", [10_000, 2000])
def test_explain_accepts_a_tree_at_the_limit_however_its_work_is_shared(monkeypatch, job_size):
    data, options = many_values(2000), Options(60, binary=True)
    nodes = [node for node, _ in dtree.DecisionTree(60, binary=True).train(data).root.walk()]
    monkeypatch.setattr(limits, "MAX_ROWS_ASKED", sum(node.size for node in nodes if node.split))
    monkeypatch.setattr(parallel, "WORTH_A_HELPER", 1000)
    monkeypatch.setattr(parallel, "job_size", lambda whole: job_size)
    assert len(list(explain(FastSearch(data, options), lambda node: [""]))) == len(nodes)
