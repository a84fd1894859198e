"""A grader's chores: odd submissions, programs that misbehave, regrades and Gradescope."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest
from submissions import gradebook, program, scores, submit, write_files, write_zip
from support import ROOT

RUN_TOY = ("grade", "class", "--run", "--case", "toy")
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def inside(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_program_is_found_wherever_it_is_handed_in(work):
    folder = work.path / "class"
    write_zip(folder / "zipped.zip", inside("lab", program()))
    write_zip(folder / "holds a zip" / "lab.zip", {**program(), **inside("__MACOSX", program())})
    write_zip(folder / "twice.zip", {"inner.zip": (folder / "zipped.zip").read_bytes()})
    write_zip(folder / "windows.zip", {"lab\\run_dtree.py": program()["run_dtree.py"]})
    submit(work, "deep", inside("a/b/c/d/src", program()))
    submit(work, "looks up", inside("src", program(before="import os; os.chdir('..')")))
    submit(work, "old copy", {**program(), **inside("old", program("minority"))})
    submit(work, "two", {**inside("a", program("minority")), **inside("b", program())})
    write_zip(submit(work, "final", inside("old", program("minority"))) / "final.zip", program())
    submit(work, "package", {**program(before="import output.a"), "output/a.py": ""})
    before = contents(folder)
    work.ok(*RUN_TOY)
    found = scores(work)
    assert (
        found.pop("old copy") == found.pop("two") == found.pop("final") == (1, "several candidates")
    )
    assert set(found.values()) == {(1, "")} and len(found) == 7
    assert contents(folder) == before


def test_a_bad_zip_fails_alone(work):
    folder = work.path / "class"
    write_zip(folder / "escapes.zip", {**program(), "../../escaped": ""})
    write_zip(folder / "many.zip", {**program(), **{f"{n}.txt": "" for n in range(10_001)}})
    work.write("class/broken.zip", "no zip")
    submit(work, "empty", {})
    submit(work, "right", program())
    work.ok(*RUN_TOY)
    assert scores(work) == {
        "broken": (0, "unreadable"),
        "empty": (0, "no program"),
        "escapes": (0, "unreadable"),
        "many": (0, "unreadable"),
        "right": (1, ""),
    }
    assert "outside itself" in work.read("marks/escapes.txt")
    assert "over the limit" in work.read("marks/many.txt")


@needs_linux
def test_very_deep_folders_do_not_end_the_run(work):
    nest = "import os\nfor _ in range(1200):\n    os.mkdir('d')\n    os.chdir('d')"
    subprocess.run([sys.executable, "-c", nest], cwd=submit(work, "has", program()), check=True)
    submit(work, "makes", program(after=nest))
    scratch = write_files(work.path / "scratch", {})
    result = work.dtree(*RUN_TOY, env={"TMPDIR": str(scratch)})
    subprocess.run(["rm", "-r", work.path / "class"], check=True)  # pytest could not remove it.
    assert result.returncode == 0 and scores(work) == {"has": (1, ""), "makes": (1, "")}
    assert list(scratch.iterdir()) == []


def test_a_program_that_misbehaves_fails_that_case_alone(work):
    behaviours = {
        "crashes": ("1 / 0", "ZeroDivisionError", "crashed"),
        "loops": ("while True: pass", "did not end", "timed out"),
        "asks": ("input()", "wait for input", "crashed"),
        "floods": ("while True: print('x' * 10**6)", "printed or wrote over", "crashed"),
        "objects": ("print('bad arguments'); sys.exit(1)", "bad arguments", "crashed"),
        "idles": ("raise SystemExit", "heart.tree is missing", "no files"),
    }
    stale = {"output/heart.tree": (ROOT / "output" / "heart.tree").read_text()}
    for name, (code, _, _) in behaviours.items():
        misbehaviour = f"import sys\nif sys.argv[1] != 'tennis':\n    {code}"
        submit(work, name, {**stale, **program(before=misbehaviour)})
    work.ok("grade", "class", "--case", "heart:5", "--case", "tennis", "--run", "--timeout", 3)
    for name, (_, cause, review) in behaviours.items():
        assert scores(work)[name] == (1, review) and gradebook(work)[name]["tennis"] == "1"
        assert cause in work.read(f"marks/{name}.txt")


def test_a_time_out_is_tried_again(work):
    slow_once = f"""
import os, time
if not os.path.exists({str(work.path / "tried")!r}):
    open({str(work.path / "tried")!r}, "w").close()
    time.sleep(60)
"""
    submit(work, "unlucky", program(before=slow_once))
    work.ok(*RUN_TOY, "--timeout", 3)
    assert scores(work) == {"unlucky": (1, "")}


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as status:
            return status.read().split()[2] not in "ZX"
    except OSError:
        return False


@needs_linux
@pytest.mark.parametrize("hang_up", [False, True])
def test_no_process_is_left_behind(work, hang_up):
    spawner = f"""
import os, subprocess, sys, time
command = [sys.executable, "-c", "import time; time.sleep(60)"]
children = [subprocess.Popen(command, start_new_session=alone) for alone in (False, True)]
with open({str(work.path / "pids")!r}, "a") as file:
    print(os.getpid(), *(child.pid for child in children), file=file)
time.sleep({60 if hang_up else 0})
"""
    submit(work, "spawns", program(before=spawner))
    work.write("pids", "")
    command = [sys.executable, "-m", "dtree", *RUN_TOY]
    grader = subprocess.Popen(command, cwd=work.path, env={**os.environ, "PYTHONPATH": str(ROOT)})
    wait_until(lambda: len(work.read("pids").split()) == 3)
    if hang_up:
        grader.send_signal(signal.SIGHUP)
    assert grader.wait(30) == (129 if hang_up else 0)
    wait_until(lambda: not any(map(is_running, work.read("pids").split())))


@needs_linux
def test_python_chooses_the_interpreter(work):
    work.write("mine", f'#!/bin/sh\nCHOSEN=1 exec "{sys.executable}" "$@"\n')
    (work.path / "mine").chmod(0o755)
    submit(work, "needs it", program(before="import os; os.environ['CHOSEN']"))
    work.ok(*RUN_TOY, "--python", "./mine")
    assert scores(work) == {"needs it": (1, "")}
    assert "no program absent" in work.dtree(*RUN_TOY, "--python", "absent").stderr


def test_a_regrade_keeps_every_row_and_column(work):
    submit(work, "Zoë", program("minority"))
    submit(work, "=early", program())
    work.ok(*RUN_TOY)
    assert work.read("marks/gradebook.csv").startswith("\ufeffsubmission,")
    lines = work.read("marks/gradebook.csv").splitlines()
    work.write("marks/gradebook.csv", f"{lines[0]},comment\r\n{lines[1]}\r\n{lines[2]},=B2\r\n")

    for name in ("Zoë", "late", "=early"):
        write_files(work.path / "late" / name, program())
        work.ok("grade", "late", "--run", "--case", "toy")
    assert scores(work) == {"'=early": (1, ""), "Zoë": (1, ""), "late": (1, "")}
    assert gradebook(work)["Zoë"]["comment"] == "=B2"


def test_one_student_or_one_case_can_be_regraded(work):
    submit(work, "ann", inside("lab", program("minority")))
    write_zip(work.path / "class" / "bob" / "lab.zip", program())
    work.ok("grade", "class", "--run", "--case", "toy", "--case", "heart:1")
    assert scores(work) == {"ann": (1.5, ""), "bob": (2, "")}
    submit(work, "ann", inside("lab", program()))
    for name in ("ann", "bob"):
        work.ok("grade", f"class/{name}", "--run", "--case", "heart:1")
    assert scores(work) == {"ann": (2, ""), "bob": (2, "")}
    assert gradebook(work)["ann"]["max_score"] == "2"


def test_nothing_of_anybody_else_is_overwritten(work):
    submit(work, "ann", program(before=f"open({str(work.path / 'ran')!r}, 'w')"))
    work.write("class/ann.txt", "Sorry that this is late.")
    write_files(work.path / "other", {"gradebook.csv": "name;mark\nann;1\n"})
    (work.path / "locked" / "gradebook.csv").mkdir(parents=True)
    before = contents(work.path)
    assert "would overwrite" in work.refused(*RUN_TOY, "-o", "class")
    assert "in the submission ann" in work.refused(*RUN_TOY, "-o", "class/ann/marks")
    assert "a column called submission" in work.refused(*RUN_TOY, "-o", "other")
    assert "cannot be written" in work.refused(*RUN_TOY, "-o", "locked")
    assert "would overwrite" in work.refused(*RUN_TOY, "--gradescope", "class/ann/run_dtree.py")
    assert "could not read" in work.refused("grade", "class", "--run", "--case", "segment")
    assert contents(work.path) == before


def test_a_case_may_be_a_path_with_a_colon(work):
    folder = work.path / "input" if sys.platform == "win32" else work.path / "C:"
    if not folder.exists():
        shutil.copytree(work.path / "input", folder)
    submit(work, "right", program())
    work.ok("grade", "class", "--run", "--case", folder / "toy", "--case", f"{folder / 'toy'}:1")
    assert scores(work) == {"right": (2, "")}


def test_gradescope_has_results_even_after_an_error(work):
    submit(work, "one", program())
    result = work.dtree("grade", "class/one", "--run", "--case", "absent", "--gradescope", "r.json")
    results = json.loads(work.read("r.json"))
    assert result.returncode == 2 and results["score"] == 0 and "absent" in results["output"]


@needs_linux
@pytest.mark.parametrize("has_dtree", [True, False])
def test_the_manuals_run_autograder(work, has_dtree):
    manual = (ROOT / "dtree" / "grading" / "README.md").read_text("utf-8")
    script = re.search(r"#!/usr/bin/env bash\n.*?(?=```)", manual, re.DOTALL)[0]
    top = work.path / "autograder"
    write_files(top / "submission", program("too-deep"))
    write_files(top / "results", {})
    shutil.copytree(work.path / "input", top / "source" / "input")
    if has_dtree:
        shutil.copytree(ROOT / "dtree", top / "source" / "dtree")
    script = script.replace("/autograder", str(top)).replace("python3", f"{sys.executable} -S")
    subprocess.run(["bash", "-c", script], cwd=top, capture_output=True)

    results = json.loads((top / "results" / "results.json").read_text())
    if not has_dtree:
        assert results["score"] == 0
        return
    tests = {test["name"]: test for test in results["tests"]}
    hidden = [name for name, test in tests.items() if test["visibility"] == "after_published"]
    assert hidden == ["exam", "exam:3"]
    assert (tests["heart"]["score"], tests["heart:5"]["score"]) == (1, 0.5)
    assert "one too deep" in tests["heart:5"]["output"]
    assert "goes wrong on these" in tests["heart:5"]["output"]
