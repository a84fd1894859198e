"""Evaluation, curves, pruning, --auto and the report."""

import json
import re

import pytest
from brute_force import random_options, random_table
from support import INPUT, ROOT, arff_text, csv_text, heart_rows

import dtree
from dtree.experiments import curves, cutting
from dtree.experiments.study import Duel
from dtree.model.options import Options
from dtree.model.pruning import expected_errors
from dtree.model.tree import learn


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


@pytest.mark.parametrize("seed", range(60))
def test_a_cut_tree_scores_as_a_tree_grown_to_that_limit(tmp_path, seed):
    (tmp_path / "t.arff").write_text(random_table(seed, size=80).arff())
    train, test = dtree.load_split(tmp_path / "t.arff")
    test, options = test.labelled(), Options(**random_options(seed), prune=seed % 2 == 0)
    for by, limit in curves.LIMITS.items():
        for point in curves.curve([curves.limit_trial(train, test, options, by, [1, 2, 3, 5, 9])]):
            tree = dtree.DecisionTree(**vars(options.but(**{limit: point.value}))).train(train)
            assert (point.train, point.test) == (tree.accuracy(train), tree.accuracy(test))
            assert point.leaves == str(tree).count(":")


def test_a_depth_curve_grows_one_tree(monkeypatch):
    grown = []
    monkeypatch.setattr(cutting, "learn", lambda *job: grown.append(job) or learn(*job))
    train, test = (dtree.load(INPUT / f"diabetes_{part}.arff") for part in ("train", "test"))
    points = curves.curve([curves.limit_trial(train, test, Options(), "depth")])
    assert [point.value for point in points] == list(range(1, 16))
    assert (len(grown), points[0].test, points[4].test, points[-1].test) == (1, 0.68, 0.69, 0.67)


def test_size_curve(work):
    output = work.ok("curve", "heart", "--by", "size", "--json")
    points = json.loads(output)["points"]
    assert [point["value"] for point in points] == [10, 20, 40, 80, 120, 160, 200]
    assert all(point["test_sd"] > 0 for point in points[:-1])
    assert (points[-1]["test_accuracy"], points[-1]["test_sd"]) == (pytest.approx(72 / 103), 0)
    assert work.ok("curve", "heart", "--by", "size", "--json") == output
    assert work.ok("curve", "heart", "--by", "size", "--json", "--seed", 9) != output
    table = work.ok("curve", "heart", "--by", "size", "--values", "15,10%,0.5")
    assert [line.split()[0] for line in table.splitlines()] == ["size", "15", "20", "100"]
    assert "only 200" in work.refused("curve", "heart", "--by", "size", "--values", 201)


def test_pruning_follows_quinlans_example(work):
    # C4.5, chapter 4: pure leaves of 6, 9 and 1 rows expect 3.273 errors, and give way to one leaf.
    pure = [expected_errors((size, 0), 0.25) for size in (6, 9, 1)]
    assert sum(pure) == pytest.approx(3.273, abs=0.002)
    attributes = {"k": list("pqr"), "class": list("ab")}
    work.write("t.arff", arff_text(attributes, ["pa"] * 6 + ["qa"] * 9 + ["rb"]))
    work.ok("run", "t.arff", "--test", "t.arff", "--prune")
    assert work.read("output/t.tree") == "[15 1]: a\n"
    work.write("t.arff", arff_text(attributes, ["pa"] * 6 + ["qa"] * 9 + ["rb"] * 3))
    assert "18 out of 18" in work.ok("run", "t.arff", "--test", "t.arff", "--prune")


def test_gain_ratio_resists_a_name_column(work):
    names = [f"n{number}" for number in range(12)]
    rows = zip(names, "ppppppqqqqqq", "pqpqpqpqqqpp", "aaaaaabbbbba")
    attributes = {"name": names, "k": list("pq"), "noise": list("pq"), "class": list("ab")}
    work.write("t.arff", arff_text(attributes, rows))
    for criterion, root in (("gain", "name="), ("gain-ratio", "k=")):
        work.ok("run", "t.arff", "--test", "t.arff", "--criterion", criterion)
        assert work.read("output/t.tree").splitlines()[1].startswith(root)


@pytest.mark.parametrize("fixed", [[], ["--criterion", "gain-ratio", "--min-split", "6"]])
def test_auto_tells_options_that_repeat_it(work, fixed):
    result = work.dtree("run", "heart", "--auto", *fixed)
    chosen, tree = result.stderr.removeprefix("--auto chose: "), work.read("output/heart.tree")
    assert set(fixed) <= set(chosen.split())
    assert work.ok("run", "heart", *chosen.split()) == result.stdout
    assert work.read("output/heart.tree") == tree


@pytest.mark.parametrize("options", [[], ["--prune"], ["--auto"]])
def test_the_test_file_never_changes_the_tree(work, options):
    names, *rows = heart_rows("test")
    work.write("heart.csv", csv_text(heart_rows("train")))
    trees = set()
    for test in (rows, [["999", "other", *row[2:-1], "neither"] for row in rows[:9]]):
        work.ok(
            "run", "heart.csv", "--test", work.write("t.csv", csv_text([names, *test])), *options
        )
        trees.add(work.read("output/heart.tree"))
    assert len(trees) == 1


def test_sign_test():
    assert (Duel(9, 1, 50).p, Duel(3, 3, 50).p, Duel(0, 0, 50).p) == (22 / 1024, 1, 1)


def test_analysis_pdf_is_current(work):
    work.ok("analysis")
    assert work.read("analysis.pdf") == (ROOT / "analysis.pdf").read_bytes().decode()
    assert "/Count 4 " in work.read("analysis.pdf")
