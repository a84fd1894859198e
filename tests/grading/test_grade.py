"""Grading a class, and exams."""

import csv
import json
import os
import re
import time

import pytest
import stand_in
from support import INPUT, ROOT

import dtree
from dtree.grading.tables.exam import DEPTH, arff_text, make_exam
from dtree.grading.trees.checker import Checker
from dtree.id3.options import Options

PROGRAM = (ROOT / "tests" / "stand_in.py").read_text("utf-8")


def submit(work, name, **files):
    for path, text in {"README": "", **files}.items():
        target = work.path / "class" / name / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text)


def program(*habits):
    return {"run_dtree.py": PROGRAM.replace("HABITS = set()", f"HABITS = set({habits})")}


def heart_files(*habits):
    paths = (INPUT / f"heart_{part}.arff" for part in ("train", "test"))
    return dict(
        zip(["output/heart.tree", "output/heart.labels"], stand_in.solve(*paths, 5, set(habits)))
    )


def gradebook(work):
    return {
        name: scores for name, *scores in csv.reader(work.read("out/gradebook.csv").splitlines())
    }


def test_from_a_folder_to_a_gradebook(work):
    submit(work, "=right, too", **heart_files("per-node"))
    submit(work, "no labels", **{"output/heart.tree": heart_files()["output/heart.tree"]})
    submit(work, "peeks", **heart_files("true-labels"))
    submit(work, "zipped/handin/lab1", **heart_files())
    submit(work, "gini", **heart_files("gini"))
    submit(work, "nothing", **{"run_dtree.py": "open('../../ran', 'w')"})
    work.write("class/late.zip", "")
    result = work.dtree("grade", "class", "--case", "heart:5", "--case", "diabetes", "-o", "out")
    assert result.returncode == 0 and "late.zip was not graded" in result.stderr
    assert gradebook(work) == {
        "submission": ["heart:5", "diabetes", "score", "max_score"],
        "'=right, too": ["1", "0", "1", "2"],
        "gini": ["0", "0", "0", "2"],
        "no labels": ["0.5", "0", "0.5", "2"],
        "nothing": ["0", "0", "0", "2"],
        "peeks": ["0.5", "0", "0.5", "2"],
        "zipped": ["1", "0", "1", "2"],
    }
    assert "Gini" in work.read("out/gini.txt") and "true labels" in work.read("out/peeks.txt")
    assert "output/heart.labels is missing" in work.read("out/no labels.txt")
    assert "in the submission" in work.refused(
        "grade", "class", "--case", "heart", "-o", "class/gini/x"
    )
    assert (
        work.dtree("grade", "class", "--case", "heart", "--case", "heart:5", "-o", "out").returncode
        == 2
    )


def test_gradescope(work):
    submit(work, "one", **program("too-deep"))
    cases = ["--case", "heart", "--case", "heart:2"]
    work.ok("grade", "class/one", *cases, "--run", "--gradescope", "results.json")
    full, shallow = json.loads(work.read("results.json"))["tests"]
    assert (full["name"], full["score"], shallow["score"], shallow["max_score"]) == (
        "heart",
        1,
        0,
        1,
    )
    assert "one too deep" in shallow["output"]


def test_a_program_that_misbehaves_fails_that_case_alone(work):
    behaviours = {
        "crashes": ("1 / 0", "ZeroDivisionError"),
        "loops": ("while True: pass", "did not end"),
        "asks": ("input()", "wait for input"),
        "floods": ("while True: print('x' * 10**6)", "printed or wrote over"),
        "objects": ("print('bad arguments'); sys.exit(1)", "bad arguments"),
        "idles": ("raise SystemExit", "heart.tree is missing"),
    }
    for name, (code, _) in behaviours.items():
        text = f"import sys\nif sys.argv[1] == 'heart':\n    {code}\n{PROGRAM}"
        submit(work, name, **heart_files(), **{"run_dtree.py": text})
    submit(
        work,
        "boasts",
        **{"run_dtree.py": PROGRAM + "\nprint('Accuracy: 1.00 (4 out of 4 correct)')"},
    )
    before = {path: path.is_file() and path.read_bytes() for path in work.path.glob("class/**/*")}
    work.ok(
        "grade",
        "class",
        "--case",
        "heart:5",
        "--case",
        "tennis",
        "--run",
        "--timeout",
        3,
        "-o",
        "out",
    )
    for name, (_, cause) in behaviours.items():
        assert gradebook(work)[name] == ["0", "1", "1", "2"]
        assert cause in work.read(f"out/{name}.txt")
    assert gradebook(work)["boasts"] == ["0.5", "0.5", "1", "2"]
    assert before == {
        path: path.is_file() and path.read_bytes() for path in work.path.glob("class/**/*")
    }


@pytest.mark.skipif(not os.path.exists("/proc/self/stat"), reason="needs Linux")
def test_no_process_is_left_behind(work):
    text = f"""
import subprocess, sys
for alone in False, True:
    command = [sys.executable, "-c", "import time; time.sleep(60)"]
    child = subprocess.Popen(command, start_new_session=alone)
    print(child.pid, file=open({str(work.path / "pids")!r}, "a"))
"""
    submit(work, "spawns", **{"run_dtree.py": text})
    work.ok("grade", "class", "--case", "toy", "--run", "-o", "out")

    def is_running(pid):
        try:
            with open(f"/proc/{pid}/stat") as status:
                return status.read().split()[2] not in "ZX"
        except OSError:
            return False

    pids, deadline = work.read("pids").split(), time.monotonic() + 5
    while any(map(is_running, pids)):
        assert time.monotonic() < deadline
    assert len(pids) == 2


@pytest.mark.parametrize("seed", range(20))
def test_an_exam_passes_every_right_program_and_no_wrong_one(tmp_path, seed):
    paths = [tmp_path / "train.arff", tmp_path / "test.arff"]
    for path, rows in zip(paths, make_exam(seed)):
        path.write_text(arff_text("exam", rows))
    train, test = map(dtree.load, paths)
    checkers = {depth: Checker(train, Options(depth), lambda _: test) for depth in (DEPTH, None)}

    def passes(habits):
        outputs = (stand_in.solve(*paths, depth, habits)[:2] for depth in checkers)
        return all(
            not checker.judge(*output).faults for checker, output in zip(checkers.values(), outputs)
        )

    assert all(map(passes, stand_in.CORRECT[seed % 4 :: 4]))
    assert [slip for slip in stand_in.SLIPS if passes({slip})] == []
    text, labels, _ = stand_in.solve(
        *paths, None, {"per-node", "equal-values", "last-gain", "last-plurality"}
    )
    assert (re.sub(r"\.0=", "=", text), labels) == (
        str(checkers[None].our_tree),
        checkers[None].our_labels(),
    )


def test_an_exam_from_the_command_line(work):
    work.ok("exam", "final", "--seed", 7)
    first = work.read("input/final_train.arff")
    assert "exists already" in work.refused("exam", "final", "--seed", 8)
    work.ok("exam", "final", "--seed", 7, "--input-dir", "again")
    assert work.read("again/final_train.arff") == work.read("input/final_train.arff") == first
    submit(work, "right", **program("class-sort", "colon"))
    submit(work, "strict", **program("strict-less"))
    work.ok("grade", "class", "--case", "final", "--case", "final:3", "--run", "-o", "out")
    assert gradebook(work)["right"][-2:] == ["2", "2"]
    assert "uses < for <=" in work.read("out/strict.txt")
