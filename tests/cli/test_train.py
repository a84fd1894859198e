"""From a table to a model in use."""

import csv
import io
import json
import random

import pytest
from support import csv_text, heart_rows

import dtree


def churn_table(work, name="t.csv", seed=1):
    chance = random.Random(seed)
    lines = ["id,months,spend,plan,churn"]
    for number in range(600):
        months = chance.randrange(60)
        plan = chance.choice(["basic", "plus"])
        leaves = chance.random() < (0.35 if months < 15 else 0.02)
        lines.append(f"{number},{months},{chance.random():.6f},{plan},{'yes' if leaves else 'no'}")
    return work.write(name, "\n".join(lines))


def noise_lines(count, width=5):
    chance = random.Random(1)
    lines = []
    for _ in range(count):
        cells = [f"{chance.random():.3f}" for _ in range(width)]
        lines.append(",".join([*cells, chance.choice("ab")]))
    return lines


def report_on(work, *arguments):
    """Return the report of `train` on one line, so that wrapping does not matter."""
    return " ".join(work.ok("train", *arguments).split())


def test_the_report(work):
    report = work.ok("train", churn_table(work), "-o", "m.json")
    for part in (
        "churn from 600 rows",
        "left out: id",
        "plan (2 values)",
        "always no",
        "precision  recall",
        "rows like these",
        "The cut-off is 50%",
        "important attributes, by share of the gain: months",
        "IF ",
        "--metric",
    ):
        assert part in report
    assert "leak" not in report and "copies" not in report
    assert len(report.splitlines()) < 40
    assert dtree.load_model(work.path / "m.json").root.size == 600
    assert "no better than always answering no; try --auto" in work.ok("evaluate", "t.csv")


def test_the_estimate_is_honest_on_noise(work):
    work.write("t.csv", "\n".join(noise_lines(200, width=30)))
    assert json.loads(work.ok("train", "t.csv", "--json"))["estimate"]["test"]["accuracy"] < 0.6


def test_noise_is_no_better_than_the_baseline_and_gets_no_advice(work):
    lines = noise_lines(600)
    lines += [line for line in noise_lines(3000)[600:] if line.endswith("a")]  # b becomes rare.
    report = report_on(work, work.write("t.csv", "\n".join(lines)))
    assert "no better than the baseline" in report
    assert "--metric" not in report


def test_a_leak_is_named(work):
    lines = ["x,refund,class"]
    for line in noise_lines(300, width=1):
        x, label = line.split(",")
        lines.append(f"{x},{'paid' if label == 'a' else 'none paid'},{label}")
    report = report_on(work, work.write("t.csv", "\n".join(lines)))
    assert "refund all but gives the class away" in report
    assert "no better" not in report


def test_two_attributes_that_decide_the_class_together_are_no_leak(work):
    chance = random.Random(1)
    lines = ["left,right,class"]
    for _ in range(200):
        left, right = chance.choices("pq", k=2)
        lines.append(f"{left},{right},{'same' if left == right else 'different'}")
    account = json.loads(work.ok("train", work.write("t.csv", "\n".join(lines)), "--json"))
    assert (account["leaves"], account["likely_leak"]) == (4, None)


def test_copied_rows_are_counted_even_with_missing_cells(work):
    lines = noise_lines(100)
    lines[0] = "?,0.1,0.2,0.3,0.4,a"
    report = report_on(work, work.write("t.csv", "\n".join(lines * 2)))
    assert "100 rows (50%) are exact copies" in report


@pytest.mark.parametrize("metric", ["balanced-accuracy", "auc"])
def test_a_rare_class_is_found_and_everything_agrees(work, metric):
    output = work.ok("train", churn_table(work), "--metric", metric, "-o", "m.json", "--json")
    account = json.loads(output)
    assert account["estimate"]["recall"]["yes"] > 0.6
    assert account["estimate"]["auc"] > 0.75

    data = dtree.load(work.path / "t.csv")
    cut_off = data.classes().count("yes") / len(data)
    assert account["cut_off"] == {"class": "yes", "probability": pytest.approx(cut_off)}

    churn_table(work, "new.csv", seed=2)
    output = work.ok("predict", "m.json", "new.csv", "--csv", "--probabilities")
    rows = list(csv.DictReader(io.StringIO(output)))
    assert all((float(row["P(yes)"]) > cut_off) == (row["churn"] == "yes") for row in rows)

    tree = dtree.tune(data, metric=metric)
    new = dtree.load(work.path / "new.csv", like=tree)
    assert tree == dtree.load_model(work.path / "m.json")
    assert tree.predict(new) == [row["churn"] for row in rows]
    from_python = [probabilities["yes"] for probabilities in tree.predict_proba(new)]
    assert from_python == pytest.approx([float(row["P(yes)"]) for row in rows])
    assert sum(from_python) == pytest.approx(new.classes().count("yes"), rel=0.25)
    for rule in json.loads(work.ok("rules", "m.json", "--json"))["rules"]:
        assert (rule["probabilities"][1] > cut_off) == (rule["label"] == "yes")


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_train_auto_and_tune_give_one_tree(work, seed):
    work.write("t.csv", csv_text(heart_rows("train")))
    work.ok("train", "t.csv", "--seed", seed, "-o", "m.json")
    work.ok("run", "t.csv", "--auto", "--seed", seed, "--test-fraction", 0)
    tuned = dtree.tune(dtree.load(work.path / "t.csv"), seed=seed)
    saved = dtree.load_model(work.path / "m.json")
    assert str(tuned) == str(saved) == work.read("output/t.tree")
    assert tuned.options == saved.options


@pytest.mark.parametrize("most", [1, 2, 5])
def test_max_leaves(work, most):
    account = json.loads(work.ok("train", "heart", "--max-leaves", most, "--json"))
    assert min(most, 2) <= account["leaves"] <= most
    assert account["estimate"]["leaves"] <= most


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


def test_an_attribute_with_hundreds_of_values_is_learned_whole(work):
    rows = [f"v{number % 500},{'ab'[number % 2]}\n" for number in range(5500)]
    work.write("t.csv", "shop,class\n" + "".join(rows))
    report = json.loads(work.ok("train", "t.csv", "-o", "m.json", "--json"))
    assert report["estimate"]["test"]["accuracy"] > 0.99
    assert "fold 1: left out" in work.dtree("evaluate", "t.csv", 1, "--folds", 2).stderr
