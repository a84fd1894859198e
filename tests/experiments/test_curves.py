"""Learning curves."""

import json

import pytest
from brute_force import random_options, random_table
from support import INPUT

import dtree
from dtree.experiments import curves, cutting
from dtree.id3.options import Options
from dtree.tree import learn


@pytest.mark.parametrize("seed", range(60))
def test_a_cut_tree_scores_as_a_tree_grown_to_that_limit(tmp_path, seed):
    (tmp_path / "t.arff").write_text(random_table(seed, size=80).arff())
    train, test = dtree.load_split(tmp_path / "t.arff")
    test = test.labelled()
    pruning = [{}, {"prune": True}, {"leaf_cost": 2, "smoothing": 3}, {"max_leaves": 4}][seed % 4]
    options = Options(**random_options(seed), **pruning)
    for by, limit in curves.LIMITS.items():
        for point in curves.curve([curves.limit_trial(train, test, options, by, [1, 2, 3, 5, 9])]):
            limited = options._replace(**{limit: point.value})
            tree = dtree.DecisionTree.from_options(limited).train(train)
            assert (point.train, point.test) == (tree.accuracy(train), tree.accuracy(test))
            assert point.leaves == str(tree).count(":")


def test_a_depth_curve_grows_one_tree(monkeypatch):
    grown = []

    def grow_and_record(search, unpruned):
        grown.append(search)
        return learn(search, unpruned)

    monkeypatch.setattr(cutting, "learn", grow_and_record)
    train, test = (dtree.load(INPUT / f"diabetes_{part}.arff") for part in ("train", "test"))
    points = curves.curve([curves.limit_trial(train, test, Options(), "depth")])
    assert [point.value for point in points] == list(range(1, 16))
    assert (len(grown), points[0].test, points[4].test, points[-1].test) == (1, 0.68, 0.69, 0.67)


def test_size_curve(work):
    output = work.ok("curve", "heart", "--by", "size", "--json")
    points = json.loads(output)["points"]
    assert [point["value"] for point in points] == [10, 20, 40, 80, 120, 160, 200]
    assert all(point["test_sd"] > 0 for point in points[:-1])
    assert (points[-1]["test_accuracy"], points[-1]["test_sd"]) == (pytest.approx(72 / 103), 0)
    assert work.ok("curve", "heart", "--by", "size", "--json") == output
    assert work.ok("curve", "heart", "--by", "size", "--json", "--seed", 9) != output
    table = work.ok("curve", "heart", "--by", "size", "--values", "15,10%,0.5")
    assert [line.split()[0] for line in table.splitlines()] == ["size", "15", "20", "100"]
    assert "only 200" in work.refused("curve", "heart", "--by", "size", "--values", 201)
