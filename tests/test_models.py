"""The Python API, saved models and prediction."""

import json
import re

import pytest
from brute_force import random_options, random_table
from support import CASES, INPUT, ROOT, csv_text, heart_rows

import dtree

VERSION_1 = ROOT / "tests" / "models" / "version1.json"


def learn(path, **options):
    return dtree.DecisionTree(**options).train(dtree.load(path))


def test_the_readmes_example_runs(work):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    result = work.python("-c", example)
    assert result.stderr == ""
    assert result.stdout.startswith((ROOT / "output" / "heart.tree").read_text())


def test_classify_one_row():
    tree = learn(INPUT / "tennis_train.arff")
    day = {"Outlook": "Rain", "Temperature": "Hot", "Humidity": "High", "Wind": "Weak"}
    assert tree.classify(day) == "Yes"
    assert tree.classify({**day, "Outlook": None}) == tree.classify({**day, "Outlook": "?"}) == "No"
    assert learn(INPUT / "toy_train.arff").classify({"km": 4, "sky": "dry"}) == "bus"


def test_files_loaded_apart_are_matched_by_name_and_text(tmp_path):
    (tmp_path / "t.csv").write_text(csv_text(row[::-1] for row in heart_rows("test")))
    labels = learn(INPUT / "heart_train.arff", max_depth=5).predict(dtree.load(tmp_path / "t.csv"))
    assert labels == (ROOT / "output" / "heart.labels").read_text().split()


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: dtree.DecisionTree(0),
        lambda: dtree.DecisionTree(thresholds="middle"),
        lambda: str(dtree.DecisionTree()),
        lambda: dtree.load("absent.arff"),
        lambda: dtree.load(INPUT / "high_overlap.csv", lookalikes="fold"),
        lambda: dtree.load_split(INPUT / "high_overlap.csv", test_fraction=-1),
        lambda: learn(INPUT / "toy_train.arff").predict(dtree.load(INPUT / "tennis_test.arff")),
        lambda: learn(INPUT / "toy_train.arff").classify({"km": 1}),
        lambda: learn(INPUT / "toy_train.arff").classify({"km": "far", "sky": "dry"}),
    ],
)
def test_mistakes_raise_our_error(mistake):
    with pytest.raises(dtree.DtreeError):
        mistake()


@pytest.mark.parametrize(
    ("other", "equal"),
    [
        ("x,y,class\n1,0,a\n1,0,a\n3,0,b\n", True),  # Counts do not matter.
        ("y,x,class\n0,0,a\n0,4,b\n", True),
        ("x,y,class\n1,0,a\n4,0,b\n", False),
        ("y,x,class\n1,0,a\n3,0,b\n", False),
        ("x,y,class\n1,0,b\n3,0,a\n", False),
        ("x,y,class\n1,0,a\n", False),
    ],
)
def test_equality(tmp_path, other, equal):
    (tmp_path / "a.csv").write_text("x,y,class\n1,0,a\n3,0,b\n")
    (tmp_path / "b.csv").write_text(other)
    first, second = learn(tmp_path / "a.csv"), learn(tmp_path / "b.csv")
    assert (first == second, second == first) == (equal, equal)


@pytest.mark.parametrize("seed", range(60))
def test_a_saved_tree_is_the_same_tree(tmp_path, seed):
    (tmp_path / "t.arff").write_text(random_table(seed).arff())
    tree = learn(tmp_path / "t.arff", **random_options(seed), prune=seed % 4 == 0)
    dtree.save_model(tree, tmp_path / "m.json")
    loaded = dtree.load_model(tmp_path / "m.json")
    assert loaded == tree and str(loaded) == str(tree)
    assert vars(loaded.options) == vars(tree.options)


def test_depth_1199(work):
    assert "1200 out of 1200" in work.ok("run", "deep", "--input-dir", CASES, "--save", "m.json")
    assert work.ok("predict", "m.json", CASES / "deep_test.arff") == work.read("output/deep.labels")
    assert dtree.load_model(work.path / "m.json") == learn(CASES / "deep_train.arff")
    why = work.ok("predict", "m.json", CASES / "deep_test.arff", "--why")
    assert why.splitlines()[-1].count("<=") == 1199


def test_predict_across_formats_with_or_without_the_class(work):
    work.write("heart.csv", csv_text(heart_rows("train")))
    work.write("with.csv", csv_text(heart_rows("test")))
    names, *rows = heart_rows("test")
    work.write("without.csv", csv_text(row[-2::-1] for row in [list(map(str.upper, names)), *rows]))
    for train in ("heart", "heart.csv"):
        work.ok("run", train, "--test", "input/heart_test.arff", "--save", "m.json")
        for file in ("input/heart_test.arff", "with.csv", "without.csv"):
            assert work.ok("predict", "m.json", file) == work.read("output/heart.labels")


def test_predict_without_a_header(work):
    work.ok("run", "minimal_overlap", "--save", "m.json")
    for rows in ("-900,0\n5000,2000\n", "-900,0,1\n5000,2000,0\n"):
        assert work.ok("predict", "m.json", work.write("rows.csv", rows)) == "0\n1\n"
    work.ok("run", "toy", "--save", "m.json")
    assert "matched by name" in work.refused("predict", "m.json", "rows.csv")


def test_a_model_remembers_how_values_were_read(work):
    work.write("t.csv", "x,class\n1,a\n5,b\n6,b\n")
    work.ok("run", "t.csv", "--test-fraction", 0, "--missing", -999, "--save", "m.json")
    assert work.ok("predict", "m.json", work.write("new.csv", "x\n-999.0\n-998\n")) == "b\na\n"


def test_probabilities_and_why(work):
    work.ok("run", "empty_branch", "--input-dir", CASES, "--save", "m.json")
    work.write("rows.csv", "k\np\nr\n?\n")
    assert work.ok("predict", "m.json", "rows.csv", "--probabilities", "--why").splitlines() == [
        "a\ta=1.000\tb=0.000\tk=p",
        "b\ta=0.333\tb=0.667\tk=r",
        "b\ta=0.000\tb=1.000\tk=q (largest branch for missing k)",
    ]
    rows = json.loads(work.ok("predict", "m.json", "rows.csv", "--why", "--json"))["rows"]
    assert rows[2] == {"label": "b", "path": ["k=q"], "missing": ["k"]}


def test_a_version_1_model_still_opens():
    tree = dtree.load_model(VERSION_1)
    assert str(tree) == (VERSION_1.with_suffix(".tree")).read_text()
    assert tree.predict(dtree.load(INPUT / "heart_test.arff")).count("positive") == 30


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "newer format version 2; upgrade"),
        ('"dtree-model"', '"other"', "not a dtree model"),
        ("{", "", "damaged"),
        ("\n ]\n}", "", "damaged"),
        ('"nodes"', '"knots"', "damaged"),
        ("[108, 92]", "[108, 93]", "do not add up"),
        ("[108, 92]", '[108, "92"]', "damaged"),
        ('"label": "negative"', '"label": "positive"', "label does not follow"),
        ('"attribute": "ca"', '"attribute": "cb"', "damaged"),
        ('"attribute": "ca"', '"attribute": "sex"', "damaged"),
        ("0.5", "NaN", "not a number"),
        ('{"counts": [4, 0], "label": "negative"},', "", "damaged"),
        ('"min_leaf": 1', '"min_leaf": 0', "damaged"),
    ],
)
def test_bad_models_get_a_clear_error(work, old, new, message):
    assert old in VERSION_1.read_text()
    work.write("m.json", VERSION_1.read_text().replace(old, new, 1))
    assert message in work.refused("predict", "m.json", "input/heart_test.arff")
