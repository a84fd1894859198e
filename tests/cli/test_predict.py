"""Labelling new rows with a saved model."""

import json

import pytest
from support import CASES, csv_text, heart_rows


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


def test_new_rows_that_the_tree_can_make_little_of(work):
    work.write("t.csv", "x,class\n1,a\n5,b\n6,b\n")
    work.ok("run", "t.csv", "--test-fraction", 0, "--save", "m.json")
    result = work.dtree("predict", "m.json", work.write("empty.csv", "x,class\n,a\n,b\n"))
    assert result.stdout == "b\nb\n" and "no row has a value in 'x'" in result.stderr
    assert work.ok("predict", "m.json", work.write("one.csv", "x\n1\n\n6\n")) == "a\nb\nb\n"
    work.write("coded.csv", "x,class\n1,0\n6,1\n")
    result = work.dtree("evaluate", "m.json", "--test", "coded.csv")
    assert result.returncode == 2 and "write them as in training: 'a', 'b'" in result.stderr


def test_the_true_class_can_be_kept_beside_the_label(work):
    work.write("t.csv", "x,class\n1,a\n5,b\n")
    work.ok("run", "t.csv", "--test-fraction", 0, "--save", "m.json")
    work.write("new.csv", "x,class\n1,b\n")
    text = work.ok("predict", "m.json", "new.csv", "--csv", "--keep", "class")
    assert text == "class (given),class\nb,a\n"


def test_a_kept_column_loses_only_its_padding(work):
    work.write("t.csv", "x,class\n1,a\n5,b\n")
    work.ok("run", "t.csv", "--test-fraction", 0, "--save", "m.json")
    work.write("new.csv", 'x, id\n1, 007\n5, "p q"\n')
    text = work.ok("predict", "m.json", "new.csv", "--csv", "--keep", "id")
    assert text == "id,class\n007,a\np q,b\n"


@pytest.mark.parametrize("metric", ["accuracy", "balanced-accuracy", "auc"])
def test_probabilities_add_up_to_the_number_of_rows_of_a_rare_class(work, metric):
    # The class is rare for low x, and still a minority for high x.
    rows = [[str(n % 10), "yes" if n % 10 >= 8 and n % 30 < 10 else "no"] for n in range(600)]
    work.write("t.csv", csv_text([["x", "class"], *rows]))
    work.ok("train", "t.csv", "--metric", metric, "-o", "m.json")
    report = json.loads(work.ok("predict", "m.json", "t.csv", "--probabilities", "--json"))
    expected_rows = sum(row["probabilities"]["yes"] for row in report["rows"])
    assert expected_rows == pytest.approx(40, abs=2)
