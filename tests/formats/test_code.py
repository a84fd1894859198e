"""A tree as SQL and as Python."""

import random
import sqlite3

import pytest
from brute_force import random_options, random_table
from support import CASES

import dtree
from dtree.formats.python_module import python_lines
from dtree.formats.sql import sql_lines
from dtree.id3.estimates import probabilities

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


def by_sqlite(expression, rows):
    database = sqlite3.connect(":memory:")
    names = ", ".join('"' + name.replace('"', '""') + '"' for name in rows[0])
    database.execute(f"CREATE TABLE t ({names})")
    database.executemany(
        f"INSERT INTO t VALUES ({', '.join('?' * len(rows[0]))})",
        [list(row.values()) for row in rows],
    )
    return [label for (label,) in database.execute(f"SELECT {expression} FROM t ORDER BY rowid")]


def by_module(source, rows):
    module = {}
    exec(source, module)
    assert "import" not in source
    return list(map(module["predict"], rows))


@pytest.mark.filterwarnings("ignore:values new to the tree")
@pytest.mark.filterwarnings("ignore:left out 1 training row")
@pytest.mark.filterwarnings("ignore:to learn from a column of one")
@pytest.mark.parametrize("seed", range(80))
def test_sql_and_python_give_predicts_labels(seed):
    table, chance = random_table(seed, size=60), random.Random(seed)
    names = chance.sample(AWKWARD, len(table.attributes))
    respelled = {f"{start}{at}": word for start in "vc" for at, word in enumerate(AWKWARD)}
    columns = [[respelled.get(cell, cell) for cell in column] for column in zip(*table.rows)]
    train = dtree.Dataset.from_columns(dict(zip([*names, "class"], columns)), missing=[-999])
    options = {**random_options(seed), "metric": chance.choice(["accuracy", "auc"])}
    tree = dtree.DecisionTree(**options).train(train)
    strange = [-999 if values is None else "unseen" for values in table.attributes.values()]
    rows = [
        {
            name: chance.choice([*column, *[None, odd] * 5])
            for name, column, odd in zip(names, columns, strange)
        }
        for _ in range(200)
    ]
    labels = tree.predict(rows)
    assert by_sqlite("\n".join(sql_lines(tree.root, tree.needed_schema())), rows) == labels
    source = "\n".join(
        python_lines(tree.root, tree.needed_schema(), probabilities(tree.root, tree.options))
    )
    as_text = [
        {name: "" if cell is None else str(cell) for name, cell in row.items()} for row in rows
    ]
    assert by_module(source, rows) == by_module(source, as_text) == labels


def test_a_tree_of_depth_1199(work):
    data = dtree.load(CASES / "deep_train.arff")
    rows = [{"x": value} for value in data.columns["x"]]
    for form, apply in ("sql", by_sqlite), ("python", by_module):
        assert (
            apply(work.ok("rules", "deep", "--input-dir", CASES, "--format", form), rows)
            == data.classes()
        )


def test_sql_takes_true_and_false_as_a_database_stores_them():
    data = dtree.Dataset.from_columns({"on": [True, False, False], "c": ["a", "b", "b"]})
    tree = dtree.DecisionTree().train(data)
    expression = "\n".join(sql_lines(tree.root, tree.needed_schema()))
    rows = [{"on": cell} for cell in (1, "TRUE", "True", 0, "false", None)]
    assert by_sqlite(expression, rows) == tree.predict(rows) == list("aaabbb")
