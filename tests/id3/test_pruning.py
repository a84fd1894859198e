"""Pruning and the gain ratio."""

import pytest
from support import arff_text

from dtree.id3.error_pruning import expected_errors


def test_pruning_follows_quinlans_example(work):
    # C4.5, chapter 4: pure leaves of 6, 9 and 1 rows expect 3.273 errors, and give way to one leaf.
    pure = [expected_errors((size, 0), 0.25) for size in (6, 9, 1)]
    assert sum(pure) == pytest.approx(3.273, abs=0.002)
    attributes = {"k": list("pqr"), "class": list("ab")}
    work.write("t.arff", arff_text(attributes, ["pa"] * 6 + ["qa"] * 9 + ["rb"]))
    work.ok("run", "t.arff", "--test", "t.arff", "--prune")
    assert work.read("output/t.tree") == "[15 1]: a\n"
    work.write("t.arff", arff_text(attributes, ["pa"] * 6 + ["qa"] * 9 + ["rb"] * 3))
    assert "18 out of 18" in work.ok("run", "t.arff", "--test", "t.arff", "--prune")


def test_gain_ratio_resists_a_name_column(work):
    names = [f"n{number}" for number in range(12)]
    rows = zip(names, "ppppppqqqqqq", "pqpqpqpqqqpp", "aaaaaabbbbba")
    attributes = {"name": names, "k": list("pq"), "noise": list("pq"), "class": list("ab")}
    work.write("t.arff", arff_text(attributes, rows))
    for criterion, root in (("gain", "name="), ("gain-ratio", "k=")):
        work.ok("run", "t.arff", "--test", "t.arff", "--criterion", criterion)
        assert work.read("output/t.tree").splitlines()[1].startswith(root)
