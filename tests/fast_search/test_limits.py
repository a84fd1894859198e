"""The one limit on a tree's size, on tables whose trees would be far larger than they are."""

import random
import sys

import pytest

import dtree
from dtree import parallel
from dtree.id3 import grow

MESSAGE = "the tree would be over the limit of 60 MB as text; give a smaller depth"


def many_values_csv():
    """Return 194 kB with 900 values and 300 classes, whose whole tree is 500 MB of text."""
    chance = random.Random(1)
    lines = ["p,q,class\n"]
    for _ in range(13_500):
        lines.append(
            f"v{chance.randrange(900)},w{chance.randrange(900)},c{chance.randrange(300)}\n"
        )
    return "".join(lines)


def alternating_csv(row_count):
    """Return a table whose tree takes one row off at each level."""
    return "x,class\n" + "".join(f"{row}.5,{'ab'[row % 2]}\n" for row in range(row_count))


def many_values(value_count, class_count=2):
    """Return random rows with two attributes, each of `value_count` values."""
    chance = random.Random(1)
    rows = range(5 * value_count)
    values = [f"v{number}" for number in range(value_count)]
    classes = [f"c{number}" for number in range(class_count)]
    attributes = [dtree.Attribute(name, values) for name in "pq"]
    columns = [[chance.choice(values) for _ in rows] for _ in attributes]
    labels = [chance.choice(classes) for _ in rows]
    return dtree.Dataset(attributes, columns, dtree.Attribute("c", classes), labels)


def estimated_bytes(tree):
    size = grow.TreeSize(row_count=0)
    for node, depth in tree.root.walk():
        size.add_children(node, depth)
    return size.bytes


def set_limit(monkeypatch, byte_count):
    monkeypatch.setattr(grow, "MAX_TREE_BYTES", byte_count)
    monkeypatch.setattr(grow, "MAX_BYTES_PER_ROW", 0)


def allow_300_megabytes():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (300_000_000, 300_000_000))


@pytest.mark.parametrize(
    "table", [many_values_csv(), alternating_csv(20_000)], ids=["wide", "deep"]
)
def test_a_huge_tree_is_refused_in_little_memory_and_a_depth_is_the_way_out(work, table):
    work.write("t.csv", table)
    memory_limit = allow_300_megabytes if sys.platform == "linux" else None
    result = work.dtree("run", "t.csv", "--test", "t.csv", preexec_fn=memory_limit)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.count("\n") == 1
    assert MESSAGE in result.stderr
    assert not list(work.path.glob("output/*"))

    work.ok("run", "t.csv", 1, "--test", "t.csv")


def test_explain_refuses_before_its_first_line(work):
    work.write("t.csv", many_values_csv())
    assert MESSAGE in work.refused("explain", "t.csv", "--test", "t.csv")


def test_a_tree_of_thousands_of_levels_is_within_the_limit(work):
    work.write("t.csv", alternating_csv(3000))
    tree = dtree.DecisionTree().train(dtree.load(work.path / "t.csv"))
    assert "depth 2999" in repr(tree)


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("class_count", [2, 50])
def test_the_estimate_is_near_the_size_of_the_text(binary, class_count):
    tree = dtree.DecisionTree(binary=binary).train(many_values(100, class_count))
    assert 0.5 < estimated_bytes(tree) / len(str(tree)) < 2


def test_a_long_table_may_have_a_larger_tree(monkeypatch):
    monkeypatch.setattr(grow, "MAX_TREE_BYTES", 1000)
    assert len(str(dtree.DecisionTree(1).train(many_values(300)))) > 1000


@pytest.mark.parametrize("cores", [1, 3])
@pytest.mark.parametrize("value_count", [20, 300], ids=["plain search", "fast search"])
def test_the_limit_falls_at_the_same_tree_however_it_is_grown(monkeypatch, cores, value_count):
    data = many_values(value_count)
    tree = dtree.DecisionTree().train(data)
    size = estimated_bytes(tree)
    monkeypatch.setattr(parallel, "enabled", True)
    monkeypatch.setattr(parallel, "cores", lambda: cores)
    monkeypatch.setattr(parallel, "CELLS_PER_WORKER", 100)

    set_limit(monkeypatch, size)
    assert dtree.DecisionTree().train(data) == tree
    set_limit(monkeypatch, size - 1)
    with pytest.raises(dtree.DtreeError, match="over the limit"):
        dtree.DecisionTree().train(data)
