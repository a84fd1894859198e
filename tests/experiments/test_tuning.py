"""Choosing options by cross-validation."""

import pytest
from support import csv_text, heart_rows


@pytest.mark.parametrize(
    "fixed",
    [[], ["--metric", "balanced-accuracy"], ["--criterion", "gain-ratio", "--min-split", "6"]],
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
