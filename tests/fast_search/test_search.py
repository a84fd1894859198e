"""The plain search, the fast search and the brute-force learner must agree."""

import random
from itertools import combinations_with_replacement, pairwise, product

import pytest
from brute_force import Learner, Table, random_options, random_table

import dtree
from dtree.fast_search import keys, pack, sweep, thresholds
from dtree.fast_search.search import FastSearch
from dtree.formats.tree_text import tree_text
from dtree.id3.exact import exact_gain, in_bits
from dtree.id3.grow import grow_tree
from dtree.id3.options import Options
from dtree.id3.search import PlainSearch


def use_floats_as_keys(monkeypatch, seed):
    monkeypatch.setattr(keys, "_FEWEST_UNRANKED", 0)
    monkeypatch.setattr(keys, "_MOSTLY", 0)
    monkeypatch.setattr(pack, "HIGH_BYTES", 2 + seed % 3)
    monkeypatch.setattr(thresholds, "_MOST_FLOAT_LOOKS", seed % 11)


def answers(search):
    """Return all that a search says of the root, and of the branches of each leading split."""

    def described(candidates):
        return [
            (each.split.key, each.exact_gain, sorted(filter(None, each.sizes)))
            for each in candidates
        ]

    found = []
    leaders = [tied[0] for tied in search.best_by_attribute(search.all_rows)]
    branches = [rows for best in leaders[:2] for rows in search.divide(search.all_rows, best, 0)]
    for rows in [search.all_rows, *branches[:6]]:
        found.append((search.row_numbers(rows), search.class_counts(rows)))
        if search.row_numbers(rows):
            found.append(described(search.best_candidates(rows)))
            found += map(described, search.best_by_attribute(rows))
    return found


def assert_agrees(table, options, tmp_path):
    (tmp_path / "train.arff").write_text(table.arff())
    train, expected = dtree.load(tmp_path / "train.arff"), Learner(table, **options).grow()
    plain, fast = (search(train, Options(**options)) for search in (PlainSearch, FastSearch))
    assert tree_text(grow_tree(plain)) == tree_text(grow_tree(fast)) == str(expected)
    assert answers(plain) == answers(FastSearch(train, Options(**options)))
    tree = dtree.DecisionTree(**options).train(train)
    chance = random.Random(0)
    mixed = [[chance.choice(column) for column in zip(*table.rows)] for _ in range(30)]
    (tmp_path / "test.arff").write_text(table.arff(mixed))
    test = dtree.load(tmp_path / "test.arff", like=train)
    assert tree.predict(test) == [expected.predict(row) for row in mixed]


@pytest.mark.parametrize("seed", range(600))
def test_random_tables(seed, tmp_path):
    assert_agrees(random_table(seed), random_options(seed), tmp_path)


@pytest.mark.parametrize("seed", range(600, 900))
def test_random_tables_by_the_methods_for_large_ones(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(pack, "_SMALLEST_REPACKED", 1)
    monkeypatch.setattr(pack, "_REPACK_SHARE", 2)
    monkeypatch.setattr(pack, "MOST_MASKS", 2)
    monkeypatch.setattr(sweep, "MOST_ROWS", seed % 5)
    monkeypatch.setattr(thresholds, "_MOST_RANK_LOOKS", seed % 7)
    if seed % 2:
        use_floats_as_keys(monkeypatch, seed)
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
    assert_agrees(table, {"binary": binary, "max_depth": 4}, tmp_path)


@pytest.mark.parametrize("seed", range(24))
def test_the_two_searches_agree_on_tables_too_long_for_brute_force(seed, monkeypatch):
    if seed >= 12:
        use_floats_as_keys(monkeypatch, seed)
    chance, size = random.Random(seed), 1500
    columns = {
        "fine": [round(chance.gauss(0, 1), 4) for _ in range(size)],
        "close": [chance.choice([1e9 + chance.random(), 0.0, -0.0, -1e-9]) for _ in range(size)],
        "coarse": [chance.randint(0, 9) for _ in range(size)],
        "patchy": [chance.choice([None, 0.0, -0.0, chance.random()]) for _ in range(size)],
        "word": [chance.choice(["p", "q", "r", None]) for _ in range(size)],
    }
    classes = [2, 3, 12, 300][seed % 4]
    scores = (
        int(3 * x + y + chance.gauss(0, 2)) for x, y in zip(columns["fine"], columns["coarse"])
    )
    labels = [score // 4 % classes if classes < 300 else chance.randrange(300) for score in scores]
    data = dtree.Dataset.from_columns({**columns, "class": [f"c{each}" for each in labels]})
    options = Options(**{**random_options(seed), "max_depth": 1 if classes == 300 else 9})
    plain, fast = (grow_tree(search(data, options)) for search in (PlainSearch, FastSearch))
    assert tree_text(plain) == tree_text(fast)


def test_gains_in_a_very_small_node_are_equal_or_far_apart():
    most = sweep._ONLY_TRUE_TIES
    gains = {
        exact_gain([part, [total - count for total, count in zip(totals, part)]])
        for classes in range(1, most + 1)
        for totals in combinations_with_replacement(range(1, most + 1), classes)
        if sum(totals) <= most
        for part in product(*(range(total + 1) for total in totals))
    }
    nearest = min(in_bits(higher - lower, 1) for lower, higher in pairwise(sorted(gains)))
    slack = (most + 1) / (sweep._MOST_SCORE >> most.bit_length())
    assert nearest > 2 * slack  # Rounding may take away one slack.
