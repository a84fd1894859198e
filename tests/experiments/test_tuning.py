"""Choosing options by cross-validation."""

import random

import pytest
from support import INPUT, csv_text, heart_rows

import dtree
from dtree.id3.options import METRICS


def leaves_of(tree):
    return [node for node, _ in tree.root.walk() if node.split is None]


@pytest.mark.parametrize(
    "fixed",
    [
        [],
        ["--metric", "balanced-accuracy"],
        ["--criterion", "gain-ratio", "--min-split", "6"],
        ["--max-leaves", "4"],
        ["--confidence", "0.1"],
    ],
)
def test_auto_tells_options_that_repeat_it(work, fixed):
    result = work.dtree("run", "heart", "--auto", *fixed)
    chosen, tree = result.stderr.removeprefix("--auto chose: "), work.read("output/heart.tree")
    assert set(fixed) <= set(chosen.split())
    assert work.ok("run", "heart", *chosen.split()) == result.stdout
    assert work.read("output/heart.tree") == tree


@pytest.mark.parametrize("options", [[], ["--prune"], ["--auto"]])
def test_the_test_file_never_changes_the_tree(work, options):
    names, *rows = heart_rows("test")
    work.write("heart.csv", csv_text(heart_rows("train")))
    trees = set()
    for test in (rows, [["999", "other", *row[2:-1], "neither"] for row in rows[:9]] + rows[9:20]):
        work.ok(
            "run", "heart.csv", "--test", work.write("t.csv", csv_text([names, *test])), *options
        )
        trees.add(work.read("output/heart.tree"))
    assert len(trees) == 1


@pytest.mark.parametrize("name", ["heart", "diabetes"])
def test_the_metric_changes_only_the_labels(name):
    data = dtree.load(INPUT / f"{name}_train.arff")
    trees = [dtree.tune(data, metric=metric) for metric in METRICS]
    for tree in trees:
        assert [leaf.counts for leaf in leaves_of(tree)] == [
            leaf.counts for leaf in leaves_of(trees[0])
        ]
        assert tree.predict_proba(data) == trees[0].predict_proba(data)
        assert all(leaf.counts[tree.target.codes[leaf.label]] > 0 for leaf in leaves_of(tree))
    for label, probabilities in zip(trees[0].predict(data), trees[0].predict_proba(data)):
        assert probabilities[label] == max(probabilities.values())


def test_one_mistyped_label_claims_no_rows():
    chance = random.Random(1)
    numbers = [chance.random() for _ in range(500)]
    labels = ["yes" if chance.random() < number / 2 else "no" for number in numbers]
    labels[7] = "yse"
    data = dtree.Dataset.from_columns({"x": numbers, "class": labels})
    assert set(dtree.tune(data, metric="balanced-accuracy").predict(data)) == {"yes", "no"}


@pytest.mark.parametrize("cells", [[1.5, 2.5, 3.5], ["red", "green", "blue"]])
def test_a_blank_that_decides_the_class(cells):
    column = [*cells, None] * 20
    labels = ["no", "no", "no", "yes"] * 20
    tree = dtree.tune(dtree.Dataset.from_columns({"x": column, "class": labels}))
    assert str(tree) == "[60 20]\nx is missing=True [0 20]: yes\nx is missing=False [60 0]: no\n"
    assert tree.predict([{"x": None}, {"x": cells[0]}]) == ["yes", "no"]


def test_an_attribute_with_many_values_is_learned_whole():
    towns = [f"town {number}" for number in range(90)]
    labels = [["no", "yes"][number % 2] for number in range(90)]
    data = dtree.Dataset.from_columns({"town": towns * 20, "class": labels * 20})
    assert dtree.tune(data).accuracy(data) == 1
