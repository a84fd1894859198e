"""A tree as SQL and as Python."""

import csv
import io
import random
import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest
from awkward_tables import awkward_table
from brute_force import random_options, random_table
from support import CASES, heart_rows

import dtree
from dtree.data.schema import Schema
from dtree.formats import sql
from dtree.formats.python_module import python_lines
from dtree.id3.estimates import probabilities
from dtree.id3.node import Node
from dtree.id3.splits import ThresholdSplit

AWKWARD = [
    "it's",
    'say "hi"',
    "a\\",
    "x\ny",
    "'); DROP TABLE t; --",
    '"""',
    "雨",
    "select",
    "%s {0}",
]


def sql_of(tree):
    return "\n".join(sql.sql_lines(tree.root, tree.needed_schema()))


def source_of(tree):
    estimates = probabilities(tree.root, tree.options)
    return "\n".join(python_lines(tree.root, tree.needed_schema(), estimates))


def by_sqlite(expression, rows, column_type=""):
    """Return what an expression gives for each row. SQLite's own import makes TEXT columns."""
    database = sqlite3.connect(":memory:")
    columns = ['"' + name.replace('"', '""') + '" ' + column_type for name in rows[0]]
    database.execute(f"CREATE TABLE t ({', '.join(columns)})")
    database.executemany(
        f"INSERT INTO t VALUES ({', '.join('?' * len(columns))})",
        [list(row.values()) for row in rows],
    )
    results = [result for (result,) in database.execute(f"SELECT {expression} FROM t")]
    database.close()
    return results


def by_module(source, rows, function="predict"):
    module = {}
    exec(source, module)
    assert "import" not in source
    return [module[function](row) for row in rows]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(80))
def test_sql_and_python_give_predicts_labels(seed):
    table = random_table(seed, size=60)
    chance = random.Random(seed)
    names = chance.sample(AWKWARD, len(table.attributes))
    respelled = {f"{start}{code}": word for start in "vc" for code, word in enumerate(AWKWARD)}
    columns = [[respelled.get(cell, cell) for cell in column] for column in zip(*table.rows)]
    train = dtree.Dataset.from_columns(dict(zip([*names, "class"], columns)), missing=[-999])
    options = random_options(seed)
    options["metric"] = chance.choice(["accuracy", "auc"])
    options["ask_missing"] = seed % 3 == 0
    tree = dtree.DecisionTree(**options).train(train)

    strange = [-999 if values is None else "unseen" for values in table.attributes.values()]
    rows = [
        {
            name: chance.choice([*column, *[None, odd] * 5])
            for name, column, odd in zip(names, columns, strange)
        }
        for _ in range(200)
    ]
    as_text = [
        {name: "" if cell is None else str(cell) for name, cell in row.items()} for row in rows
    ]
    labels = tree.predict(rows)
    assert by_sqlite(sql_of(tree), rows) == labels
    assert by_sqlite(sql_of(tree), as_text, "TEXT") == labels
    assert by_module(source_of(tree), rows) == labels
    assert by_module(source_of(tree), as_text) == labels
    assert by_module(source_of(tree), rows, "predict_proba") == tree.predict_proba(rows)


@pytest.mark.parametrize("seed", range(60))
def test_every_route_gives_the_same_labels_for_an_awkward_training_file(tmp_path, seed):
    text, separator, options = awkward_table(seed)
    path = tmp_path / "t.csv"
    path.write_bytes(text.encode())
    train = dtree.load(path, **options)
    assert len(train.attributes) == 4
    tree = dtree.DecisionTree(binary=seed % 2 == 0, ask_missing=seed % 3 == 0).train(train)
    dtree.save_model(tree, tmp_path / "m.json")
    saved = dtree.load_model(tmp_path / "m.json")

    labels = tree.predict(train)
    rows = list(csv.DictReader(io.StringIO(text), delimiter=separator))
    assert saved.predict(dtree.load(path, like=saved, separator=separator)) == labels
    assert saved.predict(rows) == labels
    assert by_module(source_of(saved), rows) == labels
    assert by_sqlite(sql_of(saved), rows, "TEXT") == labels


def test_the_commands_agree_on_an_awkward_file(work):
    text, separator, options = awkward_table(1, size=200)
    work.write("t.csv", text)
    reading = ["--lookalikes=merge", "--missing=unknown", "--missing=-999"]
    work.ok(
        "run",
        "t.csv",
        "--test",
        "t.csv",
        "--save",
        "m.json",
        "--decimal",
        options["decimal"],
        *reading,
    )
    labels = work.ok("predict", "m.json", "t.csv").splitlines()
    rows = list(csv.DictReader(io.StringIO(text), delimiter=separator))
    assert by_sqlite(work.ok("rules", "m.json", "--format", "sql"), rows, "TEXT") == labels
    assert by_module(work.ok("rules", "m.json", "--format", "python"), rows) == labels


def test_the_probability_of_a_class(work):
    work.ok("run", "heart", 4, "--smoothing", 20, "--metric", "auc", "--save", "m.json")
    tree = dtree.load_model(work.path / "m.json")
    names, *cells = heart_rows("test")
    rows = [dict(zip(names, row)) for row in cells]
    expected = [shares["positive"] for shares in tree.predict_proba(rows)]

    command = ["rules", "m.json", "--probability", "positive", "--format"]
    assert by_sqlite(work.ok(*command, "sql"), rows, "TEXT") == pytest.approx(expected)
    assert by_module(work.ok(*command, "python"), rows, "probability") == expected
    assert "did you mean 'positive'?" in work.refused("rules", "m.json", "--probability", "postive")
    assert "'negative' or 'positive'" in work.refused("rules", "m.json", "--probability", "1")


def test_a_tree_of_depth_1199(work):
    data = dtree.load(CASES / "deep_train.arff")
    rows = [{"x": value} for value in data.columns["x"]]
    command = ["rules", "deep", "--input-dir", CASES, "--format"]
    assert by_sqlite(work.ok(*command, "sql"), rows) == data.classes()
    assert by_module(work.ok(*command, "python"), rows) == data.classes()


def test_sql_that_would_nest_too_deeply_for_sqlite():
    # At each of 25 levels the larger branch is a leaf, so the tree goes on in the smaller one.
    root = node = Node((2**26, 1), "a")
    x = dtree.Attribute("x")
    for level in range(25):
        node.split = ThresholdSplit(x, level + 0.5)
        node.children = [Node((2 ** (25 - level) + 1, 0), "ab"[level % 2]), Node((1, 1), "a")]
        node = node.children[1]
    schema = Schema([x], dtree.Attribute("class", ["a", "b"]))
    rows = [{"x": number} for number in [*range(25), None]]
    expression = "\n".join(sql.sql_lines(root, schema))
    assert by_sqlite(expression, rows) == list("ab" * 12 + "aa")


def test_a_single_leaf():
    tree = dtree.DecisionTree().train(dtree.Dataset.from_columns({"x": [1, 2], "c": ["a", "a"]}))
    assert by_sqlite(sql_of(tree), [{"x": 5}]) == by_module(source_of(tree), [{}]) == ["a"]


def test_sql_takes_true_and_false_as_a_database_stores_them():
    data = dtree.Dataset.from_columns({"on": [True, False, False], "c": ["a", "b", "b"]})
    tree = dtree.DecisionTree().train(data)
    rows = [{"on": cell} for cell in (1, "TRUE", "True", 0, "false", None)]
    assert by_sqlite(sql_of(tree), rows) == tree.predict(rows) == list("aaabbb")


def test_sql_takes_yes_and_no_as_duckdb_imports_them():
    data = dtree.Dataset.from_columns({"on": ["Yes", "No", "No"], "c": ["a", "b", "b"]})
    tree = dtree.DecisionTree().train(data)
    assert by_sqlite(sql_of(tree), [{"on": "true"}, {"on": "false"}]) == ["a", "b"]


def test_codes_that_a_database_has_made_into_numbers(tmp_path):
    (tmp_path / "t.csv").write_text("zip,class\n007,a\n012,b\n012,b\n")
    tree = dtree.DecisionTree().train(dtree.load(tmp_path / "t.csv"))
    rows = [{"zip": cell} for cell in ("007", 7, 7.0, 12, 8)]
    assert by_sqlite(sql_of(tree), rows) == by_module(source_of(tree), rows) == list("aaabb")


class NotAvailable:
    """Like pandas.NA, which is neither true nor false."""

    def __eq__(self, other):
        return self

    __ne__ = __eq__

    def __bool__(self):
        raise TypeError("boolean value of NA is ambiguous")

    def __repr__(self):
        return "<NA>"


def test_the_module_takes_the_cells_of_a_data_frame(tmp_path):
    (tmp_path / "t.csv").write_text(
        "x;k;class\n1,2;p;a\n1,3;q;b\n1.000,5;p;c\n2.000,5;q;c\n3.000,5;p;c\n1,1;p;a\n"
    )
    tree = dtree.DecisionTree().train(dtree.load(tmp_path / "t.csv"))
    cells = [1.234, Decimal("1.234"), "1.234", NotAvailable(), float("nan")]
    rows = [{"x": cell, "k": NotAvailable()} for cell in cells]
    missing = tree.classify({"x": None, "k": None})
    assert by_module(source_of(tree), rows) == ["a", "a", "c", missing, missing]
    rows = [{"x": cell, "k": "p"} for cell in (1.25, "1.25", "1,25", 1250.5, "1.250", "1.250,5")]
    assert by_sqlite(sql_of(tree), rows) == by_module(source_of(tree), rows) == list("aaaccc")


def test_a_note_tells_what_repeated_columns_are_called(work):
    work.write("t.csv", "k,k,class\np,r,a\np,s,b\nq,r,a\nq,s,b\n")
    result = work.dtree("rules", "t.csv", "--format", "sql")
    assert "repeated columns 'k' and 'k.1'" in result.stderr
    assert by_sqlite(result.stdout, [{"k": "p", "k.1": "s"}]) == ["b"]


def test_sql_gives_null_where_sqlite_lacks_a_column(work):
    expression = work.ok("rules", "toy", "--format", "sql")
    with closing(sqlite3.connect(":memory:")) as database:
        for name, label in (("km", "bike"), ("miles", None)):
            query = f"SELECT {expression} FROM (SELECT 1 AS {name}, 'dry' AS sky)"
            assert database.execute(query).fetchall() == [(label,)]
