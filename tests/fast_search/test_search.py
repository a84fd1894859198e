"""The plain search, the fast search and the brute-force learner must agree."""

import random
import struct
from math import nan

import pytest
from brute_force import Learner, Table, random_options, random_table

import dtree
from dtree.fast_search import keys, pack, pack_column, sweep, thresholds
from dtree.fast_search.search import FastSearch
from dtree.formats.tree_text import tree_text
from dtree.id3 import criteria
from dtree.id3.grow import grow_tree
from dtree.id3.options import Options
from dtree.id3.search import PlainSearch
from dtree.tree import choose_search


def use_floats_as_keys(monkeypatch, seed):
    """Give every numeric column float keys, with settings that vary with the seed."""
    monkeypatch.setattr(keys, "_FEWEST_ROWS_FOR_FLOATS", 0)
    monkeypatch.setattr(keys, "_LEAST_SHARE_DIFFERENT", 0)
    monkeypatch.setattr(pack_column, "_HIGH_BYTES", 2 + seed % 3)
    monkeypatch.setattr(thresholds, "_MOST_FLOAT_LOOKS", seed % 11)


def described(candidates):
    """Return what two searches must agree on about each candidate."""
    descriptions = []
    for candidate in candidates:
        sizes = sorted(size for size in candidate.sizes if size > 0)
        descriptions.append((candidate.split.key, candidate.exact_gain, sizes))
    return descriptions


def answers(search):
    """Return all that a search says of the root, and of the branches of two leading splits."""
    nodes = [search.all_rows]
    for tied in search.best_by_attribute(search.all_rows)[:2]:
        nodes += search.divide(search.all_rows, tied[0], missing_to=0)

    found = []
    for rows in nodes[:7]:
        found.append((search.row_numbers(rows), search.class_counts(rows)))
        if search.row_numbers(rows):
            found.append(described(search.best_candidates(rows)))
            found += [described(tied) for tied in search.best_by_attribute(rows)]
    return found


def assert_same_tree(data, options):
    plain_tree = grow_tree(PlainSearch(data, options))
    fast_tree = grow_tree(FastSearch(data, options))
    assert tree_text(plain_tree) == tree_text(fast_tree)


def assert_all_three_agree(table, keywords, tmp_path):
    (tmp_path / "train.arff").write_text(table.arff())
    train = dtree.load(tmp_path / "train.arff")
    options = Options(**keywords)
    expected = Learner(table, **keywords).grow()
    plain = PlainSearch(train, options)
    assert tree_text(grow_tree(plain)) == str(expected)
    assert tree_text(grow_tree(FastSearch(train, options))) == str(expected)
    assert answers(plain) == answers(FastSearch(train, options))

    # New rows take each cell from a different training row.
    chance = random.Random(0)
    columns = list(zip(*table.rows))
    new_rows = [[chance.choice(column) for column in columns] for _ in range(30)]
    (tmp_path / "test.arff").write_text(table.arff(new_rows))
    test = dtree.load(tmp_path / "test.arff", like=train)
    tree = dtree.DecisionTree(**keywords).train(train)
    assert tree.predict(test) == [expected.predict(row) for row in new_rows]


@pytest.mark.parametrize("seed", range(600))
def test_random_tables(seed, tmp_path):
    assert_all_three_agree(random_table(seed), random_options(seed), tmp_path)


@pytest.mark.parametrize("seed", range(600, 900))
def test_random_tables_by_the_methods_for_large_ones(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(pack, "_SMALLEST_TO_REPACK", 1)
    monkeypatch.setattr(pack, "_REPACK_RATIO", 2)
    monkeypatch.setattr(pack, "_MOST_VALUE_MASKS", 3)
    monkeypatch.setattr(pack, "_MOST_BINARY_COUNTS", 4)
    monkeypatch.setattr(sweep, "MOST_ROWS", seed % 5)
    monkeypatch.setattr(thresholds, "_MOST_RANK_LOOKS", seed % 7)
    if seed % 2 == 1:
        use_floats_as_keys(monkeypatch, seed)
    assert_all_three_agree(random_table(seed), random_options(seed), tmp_path)


@pytest.mark.parametrize("seed", range(60))
def test_both_searches_divide_rows_alike_by_a_split_from_elsewhere(seed, tmp_path):
    (tmp_path / "train.arff").write_text(random_table(seed, size=30).arff())
    data = dtree.load(tmp_path / "train.arff").labelled()
    options = Options(**random_options(seed))
    plain = PlainSearch(data, options)
    fast = FastSearch(data, options)
    for tied in plain.best_by_attribute(plain.all_rows):
        for missing_to in (None, 0):
            branches = fast.divide(fast.all_rows, tied[0], missing_to)
            expected = plain.divide(plain.all_rows, tied[0], missing_to)
            assert [fast.row_numbers(branch) for branch in branches] == expected


@pytest.mark.parametrize("seed", range(9))
def test_long_tables_of_many_distinct_values(seed, tmp_path):
    chance = random.Random(seed)
    classes = list("abcde"[: 2 + seed // 2])
    rows = [[chance.randint(0, 999) / 8, chance.choice(classes)] for _ in range(520)]
    keywords = {"max_depth": 2, "thresholds": random_options(seed)["thresholds"]}
    assert_all_three_agree(Table({"x": None}, classes, rows), keywords, tmp_path)


@pytest.mark.parametrize("binary", [False, True])
def test_an_attribute_with_hundreds_of_values(binary, tmp_path):
    chance = random.Random(1)
    values = [f"v{number}" for number in range(300)]
    pools = [[*values[200:], None], [1.0, 2.0, 3.0], "abc"]
    rows = [[chance.choice(pool) for pool in pools] for _ in range(150)]
    table = Table({"many": values, "x": None}, list("abc"), rows)
    assert_all_three_agree(table, {"binary": binary, "max_depth": 4}, tmp_path)


@pytest.mark.parametrize("seed", range(24))
def test_the_two_searches_agree_on_tables_too_long_for_brute_force(seed, monkeypatch):
    if seed >= 12:
        use_floats_as_keys(monkeypatch, seed)
    chance = random.Random(seed)
    rows = range(1500)
    columns = {
        "fine": [round(chance.gauss(0, 1), 4) for _ in rows],
        "close": [chance.choice([1e9 + chance.random(), 0.0, -0.0, -1e-9]) for _ in rows],
        "coarse": [chance.randint(0, 9) for _ in rows],
        "patchy": [chance.choice([None, 0.0, -0.0, chance.random()]) for _ in rows],
        "word": [chance.choice(["p", "q", "r", None]) for _ in rows],
    }
    class_count = [2, 3, 12, 300][seed % 4]
    if class_count == 300:
        max_depth = 1
        labels = [chance.randrange(class_count) for _ in rows]
    else:
        max_depth = 9
        labels = []
        for fine, coarse in zip(columns["fine"], columns["coarse"]):
            score = int(3 * fine + coarse + chance.gauss(0, 2))
            labels.append(score // 4 % class_count)
    data = dtree.Dataset.from_columns({**columns, "class": [f"c{label}" for label in labels]})
    assert_same_tree(data, Options(**random_options(seed))._replace(max_depth=max_depth))


def test_every_kind_of_nan_and_zero_is_alike_and_the_data_is_left_as_it_was(monkeypatch):
    use_floats_as_keys(monkeypatch, seed=1)
    chance = random.Random(1)
    (unusual_nan,) = struct.unpack(">d", bytes.fromhex("fffc000000000001"))
    cells = [chance.choice([nan, unusual_nan, 0.0, -0.0, chance.gauss(0, 1)]) for _ in range(600)]
    labels = [chance.choice("ab") for _ in cells]
    data = dtree.Dataset([dtree.Attribute("x")], [cells], dtree.Attribute("c", ["a", "b"]), labels)
    bytes_before = bytes(data.columns["x"])
    assert_same_tree(data, Options(max_depth=6))
    assert bytes(data.columns["x"]) == bytes_before


def test_a_criterion_that_is_not_entropy_gets_the_plain_search(monkeypatch):
    other = criteria.INFORMATION_GAIN._replace(gain=lambda branches: 0.0)
    monkeypatch.setitem(criteria.CRITERIA, "other", other)
    data = dtree.Dataset.from_columns({"x": [1.5, 2.5] * 2000, "class": ["a", "b"] * 2000})
    assert isinstance(choose_search(data, Options()), FastSearch)
    assert isinstance(choose_search(data, Options(criterion="other"), hurry=True), PlainSearch)
