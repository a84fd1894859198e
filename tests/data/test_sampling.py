"""Shuffling and dividing rows."""

import json

from dtree.data.sampling import Folds, hold_out, shuffled


def test_test_fraction_and_seed(work):
    assert "out of 116 " in work.ok("run", "high_overlap", "--test-fraction", 0.29)
    first = work.read("output/high_overlap.tree")
    work.ok("run", "high_overlap", "--test-fraction", 0.29, "--seed", 2)
    assert work.read("output/high_overlap.tree") != first
    assert "n/a" in work.ok("run", "high_overlap", "--test-fraction", 0)


def test_divisions():
    order = shuffled(range(7), 3)
    assert hold_out(range(7), 0.5, 3) == (order[:4], order[4:])
    labels = [1, 0, 1, 1, 0, 1, 0]
    by_class, folds = sorted(order, key=labels.__getitem__), Folds(range(7), labels, 3, 3)
    for fold in range(3):
        assert folds[fold].test == by_class[fold::3]
        assert sorted(folds[fold].train + folds[fold].test) == list(range(7))


def test_the_shuffle_is_javas(reference):
    expected = json.loads((reference / "points" / "shuffle_400_seed1.json").read_text())
    assert shuffled(range(400), 1) == expected
