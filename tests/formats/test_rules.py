"""Trees as rules."""

import json

import dtree


def test_rules_merge_conditions(work):
    assert work.ok("rules", "toy").splitlines() == [
        "IF km <= 3.5 THEN bike [3 0]",
        "IF 3.5 < km <= 4.5 THEN bus [0 1]",
        "IF 4.5 < km <= 5.5 THEN bike [1 0]",
        "IF km > 5.5 THEN bus [0 3]",
    ]
    work.write("t.csv", "k,class\np,a\np,a\nq,b\nr,c\n?,a\n")
    assert work.ok("rules", "t.csv", "--binary", "--test-fraction", 0).splitlines() == [
        "IF (k = p or missing) THEN a [3 0 0]",
        "IF k = q THEN b [0 1 0]",
        "IF k not in {p, q} THEN c [0 0 1]",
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
