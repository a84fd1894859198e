"""From a table to a model in use."""

import csv
import io
import json
import random

import pytest

import dtree


def churn_table(work, name="t.csv", seed=1):
    chance, rows = random.Random(seed), ["id,months,plan,churn"]
    for number in range(600):
        months, plan = chance.randrange(60), chance.choice(["basic", "plus"])
        leaves = chance.random() < (0.35 if months < 15 else 0.02)
        rows.append(f"{number},{months},{plan},{'yes' if leaves else 'no'}")
    return work.write(name, "\n".join(rows))


def test_the_report(work):
    report = work.ok("train", churn_table(work), "-o", "m.json")
    for part in (
        "churn from 600 rows",
        "left out: id",
        "plan (2 values)",
        "always no",
        "IF ",
        "--metric",
    ):
        assert part in report
    assert len(report.splitlines()) < 40
    assert dtree.load_model(work.path / "m.json").root.size == 600
    assert "no better than always answering no; try --auto" in work.ok("evaluate", "t.csv")


def test_the_estimate_is_honest_on_noise(work):
    chance = random.Random(1)
    rows = [
        [f"{chance.random():.3f}" for _ in range(30)] + [chance.choice("ab")] for _ in range(200)
    ]
    work.write("t.csv", "\n".join(map(",".join, rows)))
    assert json.loads(work.ok("train", "t.csv", "--json"))["estimate"]["test"]["accuracy"] < 0.6


@pytest.mark.parametrize("metric", ["balanced-accuracy", "auc"])
def test_a_rare_class_is_found_and_everything_agrees(work, metric):
    estimate = json.loads(
        work.ok("train", churn_table(work), "--metric", metric, "-o", "m.json", "--json")
    )["estimate"]
    assert estimate["recall"]["yes"] > 0.6 and estimate["auc"] > 0.75
    output = work.ok(
        "predict", "m.json", churn_table(work, "new.csv", 2), "--csv", "--probabilities"
    )
    rows = list(csv.DictReader(io.StringIO(output)))
    assert all(float(row[f"P({row['churn']})"]) >= 0.5 for row in rows)
    tree = dtree.tune(dtree.load(work.path / "t.csv"), metric=metric)
    new = dtree.load(work.path / "new.csv", like=tree)
    assert tree == dtree.load_model(work.path / "m.json") and tree.predict(new) == [
        row["churn"] for row in rows
    ]
    assert [each["yes"] for each in tree.predict_proba(new)] == pytest.approx(
        [float(row["P(yes)"]) for row in rows]
    )
    for rule in json.loads(work.ok("rules", "m.json", "--json"))["rules"]:
        assert rule["probabilities"][rule["label"] == "yes"] >= 0.5


@pytest.mark.parametrize("rows", ["1,a\n", "1,a\n2,a\n", "1,a\n2,b\n", "1,a\n1,a\n1,b\n"])
@pytest.mark.parametrize("metric", ["accuracy", "auc"])
def test_tiny_tables(work, rows, metric):
    assert "Saved" in work.ok("train", work.write("t.csv", "x,class\n" + rows), "--metric", metric)


def test_csv_keeps_columns_as_text(work):
    work.ok(
        "run",
        work.write("t.csv", "x,class\n1,=a\n5,-1\n"),
        "--test-fraction",
        0,
        "--save",
        "m.json",
    )
    work.write("new.csv", 'id,note,x\n007,"@home, late",1\n-5,-,5\n,,\n1e3,+1+cmd,\n')
    work.ok(
        "predict", "m.json", "new.csv", "--csv", "--keep", "note", "--keep", "ID", "-o", "out.csv"
    )
    assert work.read("out.csv") == (
        "note,id,class\n\"'@home, late\",007,'=a\n-,-5,-1\n,,'=a\n'+1+cmd,1e3,'=a\n"
    )
    assert "did you mean 'note'" in work.refused(
        "predict", "m.json", "new.csv", "--csv", "--keep", "nots"
    )


def test_a_kaggle_submission_in_two_commands(work, reference):
    work.ok("train", reference / "tables/titanic.csv", "--class", "Survived", "-o", "m.json")
    output = work.ok(
        "predict", "m.json", reference / "tables/titanic_new.csv", "--csv", "--keep", "PassengerId"
    )
    header, *rows = csv.reader(io.StringIO(output))
    assert header == ["PassengerId", "Survived"] and {label for _, label in rows} == {"0", "1"}
    assert [int(number) for number, _ in rows] == list(range(892, 1310))
