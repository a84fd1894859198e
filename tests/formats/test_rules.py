"""Trees as rules."""

import json
import operator
import random

import pytest
from brute_force import random_table

import dtree
from dtree.formats.merged_rules import merged_rules
from dtree.id3.estimates import probabilities

COMPARISONS = {"<=": operator.le, ">": operator.gt, "=": operator.eq, "!=": operator.ne}


def holds(test, operand, or_missing, cell):
    """Return whether a cell, which is None if it is missing, meets one condition."""
    if cell is None:
        return or_missing
    if test in ("missing", "present"):
        return test == "present"
    return COMPARISONS[test](cell, operand if isinstance(cell, str) else float(operand))


def meets_json(rule, cells):
    return all(
        holds(part["test"], part["value"], part["or_missing"], cells[part["attribute"]])
        for part in rule["if"]
    )


def meets(rule, cells):
    for attribute, conditions, or_missing, _ in rule.clauses:
        results = [holds(*condition, or_missing, cells[attribute.name]) for condition in conditions]
        is_met = any(results) if conditions[0].operator == "=" else all(results)
        if not is_met:
            return False
    return True


def mixed_rows(table, seed):
    """Return rows made of a table's cells in new combinations, with some missing."""
    chance = random.Random(seed)
    return [[chance.choice([None, *column]) for column in zip(*table.rows)] for _ in range(60)]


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
    train = dtree.load(work.path / "input/diabetes_train.arff")
    rows = [dict(zip(train.columns, cells)) for cells in zip(*train.columns.values())]
    for rule in json.loads(work.ok("rules", "diabetes", "--json"))["rules"]:
        labels = [label for row, label in zip(rows, train.labels) if meets_json(rule, row)]
        assert [labels.count(0), labels.count(1)] == rule["counts"]


@pytest.mark.parametrize("seed", range(12))
def test_exactly_one_rule_gives_each_row_its_label(work, seed):
    table = random_table(seed, size=60)
    rows = mixed_rows(table, seed)
    work.write("new.arff", table.arff(rows))
    options = ["t.arff", "--test", "new.arff"]
    if seed % 2 == 1:
        options.append("--binary")
    if seed % 3 == 0:
        options.append("--ask-missing")
        work.write("t.arff", table.arff())
    else:
        work.write("t.arff", table.arff([row for row in table.rows if None not in row] or None))
    work.ok("run", *options)
    rules = json.loads(work.ok("rules", *options, "--json"))["rules"]
    for row, label in zip(rows, work.read("output/t.labels").split(), strict=True):
        cells = dict(zip(table.attributes, row))
        assert [rule["label"] for rule in rules if meets_json(rule, cells)] == [label]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(100))
def test_exactly_one_merged_rule_gives_each_row_its_label(tmp_path, seed):
    table = random_table(seed, size=80)
    (tmp_path / "t.arff").write_text(table.arff())
    learner = dtree.DecisionTree(2 + seed % 4, binary=seed % 4 > 0, ask_missing=True, smoothing=30)
    tree = learner.train(dtree.load(tmp_path / "t.arff"))
    rules = merged_rules(tree.root)
    for row in mixed_rows(table, seed):
        cells = dict(zip(table.attributes, row))
        assert [rule.label for rule in rules if meets(rule, cells)] == [tree.classify(cells)]

    estimates = probabilities(tree.root, tree.options)
    expected_rows = sum(rule.size * rule.probability(estimates, 0) for rule in rules)
    assert expected_rows == pytest.approx(tree.root.counts[0])


def test_a_tuned_trees_neighbours_merge_only_in_a_list_of_labels(work):
    rows = "1,no\n" * 40 + "2,no\n2,no\n2,yes\n" * 10 + "3,yes\n" * 40
    work.write("t.csv", "x,class\n" + rows)
    command = ["rules", "t.csv", "--max-leaves", 3]
    assert work.ok(*command).splitlines() == [
        "IF (x <= 2.5 or missing) THEN no [60 10]",
        "IF x > 2.5 THEN yes [0 40]",
    ]
    assert work.ok(*command, "--probability", "yes").splitlines() == [
        "IF (x <= 1.5 or missing) THEN no [40 0] P(yes)=0.00",
        "IF 1.5 < x <= 2.5 THEN no [20 10] P(yes)=0.33",
        "IF x > 2.5 THEN yes [0 40] P(yes)=1.00",
    ]
    assert len(json.loads(work.ok(*command, "--json"))["rules"]) == 3
    assert len(work.ok("rules", "t.csv").splitlines()) == 3


def test_a_tuned_trees_rules_name_the_values_that_are_left(work):
    work.write("t.csv", "plan,class\n" + "No,go\n" * 5 + "Yes,stay\nNone yet,stay\n" * 5)
    assert work.ok("rules", "t.csv", "--binary", "--max-leaves", 2).splitlines() == [
        "IF plan = No THEN go [5 0]",
        "IF (plan in {None yet, Yes} or missing) THEN stay [0 10]",
    ]


def test_a_rule_about_a_missing_cell(work):
    work.write("t.csv", "bmi,class\n" + "21,no\n25,no\n,yes\n" * 5)
    assert work.ok("rules", "t.csv", "--ask-missing").splitlines() == [
        "IF bmi is missing THEN yes [0 5]",
        "IF bmi is present THEN no [10 0]",
    ]


def test_a_rule_gives_the_true_probability_of_a_rare_label(work):
    work.write("t.csv", "x,class\n" + "1,no\n" * 200 + "2,no\n2,no\n2,no\n2,yes\n" * 10)
    rules = work.ok("rules", "t.csv", "--metric", "balanced-accuracy", "--smoothing", 0)
    assert "IF x > 1.5 THEN yes [30 10] P=0.25" in rules


def test_commands_that_score_nothing_learn_from_every_row(work):
    assert "Root [200 200]" in work.ok("explain", "high_overlap", 1)
    assert "Root [200 200]" not in work.ok("explain", "high_overlap", 1, "--test-fraction", 0.5)
    rules = json.loads(work.ok("rules", "high_overlap", 1, "--json"))["rules"]
    assert sum(sum(rule["counts"]) for rule in rules) == 400
    work.ok("draw", "high_overlap", 1)
    assert "[200 200]" in work.read("output/high_overlap.svg")
