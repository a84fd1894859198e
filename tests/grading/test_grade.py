"""Marks: what each kind of work earns, and what the student is told."""

import json

import stand_in
from submissions import gradebook, program, scores, second_program, submit
from support import INPUT


def heart_files(*habits):
    paths = [INPUT / "heart_train.arff", INPUT / "heart_test.arff"]
    tree, labels, _ = stand_in.solve(*paths, 5, set(habits))
    return {"output/heart.tree": tree, "output/heart.labels": labels}


def test_files_are_graded_without_running_anything(work):
    submit(work, "=right, too", heart_files("per-node"))
    submit(work, "no labels", {"output/heart.tree": heart_files()["output/heart.tree"]})
    submit(work, "peeks", heart_files("true-labels"))
    submit(work, "nested/handin/lab1", heart_files())
    submit(work, "gini", heart_files("gini"))
    submit(work, "own format", {**heart_files(), "output/heart.tree": "<Node object>"})
    submit(work, "nothing", {"run_dtree.py": f"open({str(work.path / 'ran')!r}, 'w')"})
    work.write("class/late.rar", "")
    result = work.dtree("grade", "class", "--case", "heart:5", "--case", "diabetes")
    assert result.returncode == 0 and "late.rar was not graded" in result.stderr
    assert scores(work) == {
        "'=right, too": (1, ""),
        "gini": (0.5, ""),
        "nested": (1, ""),
        "no labels": (0.75, ""),
        "nothing": (0, ""),
        "own format": (0.75, "unreadable"),
        "peeks": (0.75, ""),
    }
    headings = ["submission", "heart:5", "diabetes", "score", "max_score", "review"]
    assert list(gradebook(work)["gini"]) == headings
    assert "Gini" in work.read("marks/gini.txt") and "true labels" in work.read("marks/peeks.txt")
    assert "output/heart.labels is missing" in work.read("marks/no labels.txt")
    assert not (work.path / "ran").exists()
    assert work.dtree("grade", "class", "--case", "heart", "--case", "heart:5").returncode == 2


def test_the_whole_lab(work):
    submit(work, "right", program("per-node", "names-in-quotes"))
    submit(work, "second", second_program())
    submit(work, "strict", program("strict-less"))
    submit(work, "chatty", program(before="print('Reading \\u2713')"))
    submit(work, "careless", program(before="import sys; int(sys.argv[-1][0] != 'a' or 'a')"))
    submit(work, "too deep", program("too-deep"))
    work.ok("grade", "class", "--run")
    rows = gradebook(work)
    assert list(rows["right"])[1:10] == [
        *("heart", "heart:5", "heart:1", "diabetes", "diabetes:5", "diabetes:1"),
        *("exam", "exam:3", "command line"),
    ]
    assert scores(work)["right"] == scores(work)["second"] == (9, "")
    assert scores(work)["chatty"] == scores(work)["careless"] == (8.83, "")
    assert "heart abc` should exit with a message, but it crashed" in work.read(
        "marks/careless.txt"
    )
    assert rows["strict"]["exam"] == "0.83" and "uses < for <=" in work.read("marks/strict.txt")
    assert (rows["too deep"]["heart"], rows["too deep"]["heart:1"]) == ("1", "0.5")
    assert "goes wrong on these" in work.read("marks/too deep.txt")
    assert "goes wrong on these" not in work.read("marks/strict.txt")

    exam = work.read("marks/exam_train.arff")
    work.ok("grade", "class/right", "--run")
    assert work.read("marks/exam_train.arff") == exam and gradebook(work) == rows


def test_one_mistake_costs_once(work):
    submit(work, "boasts", program(after="print('Accuracy: 1.00 (4 out of 4 correct)')"))
    submit(work, "crashes at the end", program(after="1 / 0"))
    submit(work, "asks at the end", program(after="input()"))
    submit(work, "gini", program("gini"))
    submit(work, "own format", program(after="open('output/heart.tree', 'w').write('?')"))
    submit(work, "no tree", program(after="os.remove('output/heart.tree')"))
    submit(work, "no labels", program(after="os.remove('output/heart.labels')"))
    submit(work, "own words", program(after="print('Test accuracy is 71.8% (74/103)')"))
    submit(work, "swapped", program("swapped"))
    work.ok("grade", "class", "--run", "--case", "heart:5")
    assert scores(work) == {
        "asks at the end": (1, "crashed"),
        "boasts": (0.83, ""),
        "crashes at the end": (1, "crashed"),
        "gini": (0.5, ""),
        "no labels": (0.83, ""),
        "no tree": (0.83, ""),
        "own format": (0.83, "unreadable"),
        "own words": (1, ""),
        "swapped": (0.83, "unreadable"),
    }


def test_a_program_that_only_imports_dtree_earns_nothing(work):
    call = "import sys\nfrom dtree.cli.main import main\nsys.argv.insert(1, 'run')\nmain()"
    submit(work, "borrows", {"run_dtree.py": call})
    own = {"run_dtree.py": "import sys\nfrom dtree.learner import main\nmain(sys.argv[1:])"}
    submit(work, "own package", {**own, "dtree/learner.py": program()["run_dtree.py"]})
    work.ok("grade", "class", "--run", "--case", "toy")
    assert scores(work) == {"borrows": (0, "crashed"), "own package": (1, "")}


def test_a_class_that_fails_alike_points_to_the_setup(work):
    for name in "ab":
        submit(work, name, program(before="import a_package_that_is_not_installed"))
    submit(work, "c", program())
    assert "setup may be at fault" in work.dtree("grade", "class", "--run", "--case", "toy").stderr
    submit(work, "d", program())
    assert "setup" not in work.dtree("grade", "class", "--run", "--case", "toy").stderr


def test_a_tree_from_other_data_gets_that_one_message(work):
    files = {name.replace("heart", "diabetes"): text for name, text in heart_files().items()}
    submit(work, "mixed up", files)
    work.ok("grade", "class", "--case", "diabetes")
    assert "other data" in work.read("marks/mixed up.txt").splitlines()[3]
    assert len(work.read("marks/mixed up.txt").splitlines()) == 4


def test_json(work):
    submit(work, "one", heart_files())
    (entry,) = json.loads(work.ok("grade", "class", "--case", "heart:5", "--json"))["submissions"]
    assert (entry["submission"], entry["score"], entry["tests"][0]["name"]) == ("one", 1, "heart:5")
