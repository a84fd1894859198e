"""Evaluation."""

import json
import re
from itertools import product

import pytest
from support import INPUT

import dtree


def test_evaluate(work):
    report = json.loads(work.ok("evaluate", "toy", "--json"))
    assert (report["train"]["accuracy"], report["test"]["error"]) == (1, 0.5)
    assert report["confusion"] == [[1, 1], [1, 1]]
    assert (report["nodes"], report["leaves"], report["depth"]) == (7, 4, 3)
    report = json.loads(work.ok("evaluate", "heart", 5, "--json"))
    assert report["confusion"] == [[51, 6], [23, 23]]
    assert (report["precision"]["positive"], report["recall"]["positive"]) == (23 / 29, 23 / 46)
    assert re.search(r"Test +0.718 +0.282 +74 +103", work.ok("evaluate", "heart", 5))


def test_importance_is_the_share_of_gain(work):
    importance = json.loads(work.ok("evaluate", "tennis", "--json"))["importance"]
    expected = {"Outlook": 0.2624, "Humidity": 0.3688, "Wind": 0.3688, "Temperature": 0}
    assert importance == pytest.approx(expected, abs=1e-4)


def test_folds_test_each_row_once(work):
    report = json.loads(work.ok("evaluate", "heart", "--folds", 10, "--json"))
    assert (report["train"]["rows"], list(map(sum, report["confusion"]))) == (1800, [108, 92])
    point = json.loads(work.ok("curve", "heart", "--folds", 10, "--json"))["points"][-1]
    assert point["test_accuracy"] == pytest.approx(report["test"]["accuracy"])
    assert "--folds must be from 2" in work.refused("evaluate", "toy", "--folds", 9)


def test_baseline_balanced_accuracy_f1_and_auc(work):
    report = json.loads(work.ok("evaluate", "heart", 5, "--json"))
    assert (report["baseline"]["label"], report["baseline"]["accuracy"]) == ("negative", 57 / 103)
    assert report["balanced_accuracy"] == pytest.approx((51 / 57 + 23 / 46) / 2)
    assert report["f1"]["positive"] == pytest.approx(2 * 23 / (29 + 46))
    tree = dtree.DecisionTree(5).train(dtree.load(INPUT / "heart_train.arff"))
    test = dtree.load(INPUT / "heart_test.arff", like=tree)
    scores = {"negative": [], "positive": []}
    for truth, probabilities in zip(test.classes(), tree.predict_proba(test)):
        scores[truth].append(probabilities["positive"])
    pairs = []
    for of_positive, of_negative in product(scores["positive"], scores["negative"]):
        if of_positive == of_negative:
            pairs.append(0.5)
        else:
            pairs.append(1 if of_positive > of_negative else 0)
    assert report["auc"] == pytest.approx(sum(pairs) / len(pairs))
