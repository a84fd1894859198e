"""The fast search against the brute-force learner, and the exactness of its arithmetic."""

import random

import pytest
from brute_force import Learner, Table, random_options, random_table

import dtree
from dtree.model import cuts, entropy, features, logs, rows
from dtree.model.thresholds import midpoint


def assert_agrees(table, options, tmp_path):
    (tmp_path / "train.arff").write_text(table.arff())
    train = dtree.load(tmp_path / "train.arff")
    tree, expected = dtree.DecisionTree(**options).train(train), Learner(table, **options).grow()
    assert str(tree) == str(expected)
    chance = random.Random(0)
    mixed = [[chance.choice(column) for column in zip(*table.rows)] for _ in range(30)]
    (tmp_path / "test.arff").write_text(table.arff(mixed))
    test = dtree.load(tmp_path / "test.arff", like=train)
    assert tree.predict(test) == [expected.predict(row) for row in mixed]


@pytest.mark.parametrize("seed", range(600))
def test_random_tables(seed, tmp_path):
    assert_agrees(random_table(seed), random_options(seed), tmp_path)


@pytest.mark.parametrize("seed", range(600, 750))
def test_random_tables_when_every_node_is_repacked_and_counted_by_row(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "_SMALLEST_REPACKED", 1)
    monkeypatch.setattr(rows, "_REPACK_SHARE", 2)
    monkeypatch.setattr(features, "_MOST_MASKS", 2)
    assert_agrees(random_table(seed), random_options(seed), tmp_path)


@pytest.mark.parametrize("seed", range(9))
def test_long_tables_of_many_distinct_values(seed, tmp_path):
    chance = random.Random(seed)
    classes = list("abcde"[: 2 + seed // 2])
    cells = [[chance.randint(0, 999) / 8, chance.choice(classes)] for _ in range(520)]
    options = {"max_depth": 2, "thresholds": random_options(seed)["thresholds"]}
    assert_agrees(Table({"x": None}, classes, cells), options, tmp_path)


@pytest.mark.parametrize("binary", [False, True])
def test_an_attribute_with_hundreds_of_values(binary, tmp_path):
    chance, values = random.Random(1), [f"v{number}" for number in range(300)]
    pools = [*values[200:], None], [1.0, 2.0, 3.0], "abc"
    cells = [[chance.choice(pool) for pool in pools] for _ in range(150)]
    table = Table({"many": values, "x": None}, list("abc"), cells)
    assert_agrees(table, {"binary": binary, "max_depth": 2}, tmp_path)


@pytest.mark.parametrize("seed", range(30))
def test_the_narrow_bound_never_exceeds_a_cut_in_its_range(seed):
    chance, size = random.Random(seed), 300
    logs.extend_table(size)
    labels = [chance.randrange(3 + seed % 3) for _ in range(size)]
    members = (sum(1 << row for row in range(size) if labels[row] == each) for each in set(labels))
    classes = [(mask, mask.bit_count()) for mask in members]
    for start in range(0, size - 20, 7):
        below = [(1 << end) - 1 for end in range(start, start + chance.randint(3, 20))]
        least = min(sum(cuts.impurities(cut, classes, size)) for cut in below)
        assert cuts._narrow_bound(below[-1] ^ below[0], below[0], classes, size) <= least


def test_equal_gains_are_equal_and_a_tiny_gain_is_positive():
    logs.extend_table(200_001)
    assert entropy.gain([[2, 2], [3, 3], [1, 1]]) == 0
    assert entropy.gain([[7, 21], [11, 33]]) == 0
    assert entropy.impurity([2, 2]) == 2 * entropy.impurity([1, 1])
    assert 0 < entropy.in_bits(entropy.gain([[49_999, 50_000], [50_000, 50_001]]), 200_000) < 1e-19
    assert entropy.in_bits(entropy.impurity([9, 5]), 14) == pytest.approx(0.9402859586706311, 1e-15)


@pytest.mark.parametrize(
    ("lower", "upper", "expected"),
    [
        (0.1, 0.7, 0.4),
        (1.0000000000000002, 1.0000000000000004, 1.0000000000000002),
        (1.5e308, 1.7e308, 1.6e308),
        (5e-324, 1e308, 5e307),
        (float("-inf"), 3.0, float("-inf")),
        (3.0, float("inf"), 3.0),
    ],
)
def test_midpoints(lower, upper, expected):
    assert midpoint(lower, upper) == expected
