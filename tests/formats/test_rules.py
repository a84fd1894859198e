"""Trees as rules."""

import json
import operator
import random

import pytest
from brute_force import random_table

import dtree


def test_rules_merge_conditions(work):
    assert work.ok("rules", "toy").splitlines() == [
        "IF km <= 3.5 THEN bike [3 0]",
        "IF 3.5 < km <= 4.5 THEN bus [0 1]",
        "IF 4.5 < km <= 5.5 THEN bike [1 0]",
        "IF (km > 5.5 or missing) THEN bus [0 3]",
    ]
    work.write("t.csv", "k,class\np,a\np,a\nq,b\nr,c\n?,a\n")
    assert work.ok("rules", "t.csv", "--binary").splitlines() == [
        "IF (k = p or missing) THEN a [3 0 0]",
        "IF k = q THEN b [0 1 0]",
        "IF k = r THEN c [0 0 1]",
    ]


def test_each_rule_covers_the_rows_that_it_counts(work):
    tests = {"<=": float.__le__, ">": float.__gt__}
    train = dtree.load(work.path / "input/diabetes_train.arff")
    for rule in json.loads(work.ok("rules", "diabetes", "--json"))["rules"]:
        labels = [
            label
            for row, label in enumerate(train.labels)
            if all(
                tests[c["test"]](train.columns[c["attribute"]][row], c["value"]) for c in rule["if"]
            )
        ]
        assert [labels.count(0), labels.count(1)] == rule["counts"]


@pytest.mark.parametrize("seed", range(12))
def test_exactly_one_rule_gives_each_row_its_label(work, seed):
    table, chance = random_table(seed, size=60), random.Random(seed)
    rows = [[chance.choice([None, *column]) for column in zip(*table.rows)] for _ in range(60)]
    work.write("t.arff", table.arff([row for row in table.rows if None not in row] or None))
    options = [
        "t.arff",
        "--test",
        work.write("new.arff", table.arff(rows)),
        *["--binary"] * (seed % 2),
    ]
    work.ok("run", *options)
    rules = json.loads(work.ok("rules", *options, "--json"))["rules"]
    tests = {"<=": operator.le, ">": operator.gt, "=": operator.eq, "!=": operator.ne}

    def holds(condition, cell):
        value = (
            condition["value"]
            if isinstance(cell, str)
            else cell is None or float(condition["value"])
        )
        return condition["or_missing"] if cell is None else tests[condition["test"]](cell, value)

    for row, label in zip(rows, work.read("output/t.labels").split(), strict=True):
        cells = dict(zip(table.attributes, row))
        met = [
            rule
            for rule in rules
            if all(holds(each, cells[each["attribute"]]) for each in rule["if"])
        ]
        assert [rule["label"] for rule in met] == [label]


def test_commands_that_score_nothing_learn_from_every_row(work):
    assert "Root [200 200]" in work.ok("explain", "high_overlap", 1)
    assert "Root [200 200]" not in work.ok("explain", "high_overlap", 1, "--test-fraction", 0.5)
    rules = json.loads(work.ok("rules", "high_overlap", 1, "--json"))["rules"]
    assert sum(sum(rule["counts"]) for rule in rules) == 400
    work.ok("draw", "high_overlap", 1)
    assert "[200 200]" in work.read("output/high_overlap.svg")
