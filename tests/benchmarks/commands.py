"""Every command on small and large inputs, a course's chores, and the stated limits, in seconds."""

import json
import random
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import stand_in
from tables import arff_header, public_table
from timing import ROOT, dtree, environment, print_row, run, seconds, seconds_once

LOAD_SCRIPT = """
import dtree, sys
train = dtree.load(sys.argv[1])
"""
LEARN_SCRIPT = f"""{LOAD_SCRIPT}
tree = dtree.DecisionTree().train(train)
str(tree)
tree.predict(dtree.load(sys.argv[2], like=train))
"""
HARMLESS_HABITS = ["last-gain", "last-plurality", "branch-order", "rounded", "colon", "brackets"]
SAMPLES = ["--input-dir", ROOT / "input"]


def inputs(tables):
    """Return by title the training and test files on which every command is timed."""
    heart = tables.heart()
    large = tables.generated(100_000, numeric=20)
    return {
        "heart, ARFF": heart,
        "heart, CSV": tables.as_csv(heart),
        "100,000 x 20, ARFF": large,
        "100,000 x 20, CSV": tables.as_csv(large),
    }


def commands_for(train, test, folder, checkout=ROOT):
    """Return every command for two files, by title. Save the tree and model that some need."""
    command = partial(dtree, checkout=checkout)
    data = [train, "--test", test]
    name = train.name.replace(".", "_")
    model = f"{name}.json"
    tree = f"{name}/{train.stem}.tree"
    run(command("run", *data, "--save", model, "--output-dir", name), folder, checkout=checkout)
    first_column = json.loads((folder / model).read_text())["attributes"][0]["name"]
    return {
        "run": command("run", *data),
        "run --auto": command("run", *data, "--auto"),
        "predict (the training rows)": command("predict", model, train),
        "predict --csv --keep --probabilities": command(
            "predict", model, train, "--csv", "--keep", first_column, "--probabilities"
        ),
        "train": command("train", train),
        "train --metric auc": command("train", train, "--metric", "auc"),
        "evaluate": command("evaluate", *data),
        "curve --by depth": command("curve", *data),
        "curve --by size": command("curve", *data, "--by", "size"),
        "check": command("check", *data, "--tree", tree),
        "diff": command("diff", tree, tree),
        "explain": command("explain", *data),
        "explain --node root": command("explain", *data, "--node", "root"),
        "rules": command("rules", *data),
        "rules MODEL --format sql": command("rules", model, "--format", "sql"),
        "rules MODEL --format python": command("rules", model, "--format", "python"),
        "draw MODEL": command("draw", model),
        "evaluate MODEL": command("evaluate", model, "--test", test),
        "Python: load": [sys.executable, "-c", LOAD_SCRIPT, train],
        "Python: load, train, print, predict": [sys.executable, "-c", LEARN_SCRIPT, train, test],
    }


def every_command(tables):
    files_by_title = inputs(tables)
    columns = [commands_for(train, test, tables.folder) for train, test in files_by_title.values()]
    print_row("Command", *files_by_title, header=True)
    for title in columns[0]:
        print_row(title, *(seconds(column[title], tables.folder) for column in columns))


def write_class(folder, size):
    """Write submissions for heart whose outputs all differ. Every other one has a slip."""
    chance = random.Random(1)
    program = (ROOT / "tests" / "stand_in.py").read_text()

    def solve(habits):
        paths = [ROOT / "input" / f"heart_{part}.arff" for part in ("train", "test")]
        return stand_in.solve(*paths, None, habits)

    right_answer = solve(set())
    visible_slips = [slip for slip in stand_in.SLIPS if solve({slip}) != right_answer]
    seen = set()
    while len(seen) < size:
        habits = set(chance.choice(stand_in.CORRECT)) | set(chance.sample(HARMLESS_HABITS, 2))
        if len(seen) % 2 == 1:
            habits.add(chance.choice(visible_slips))
        tree, labels, *_ = solve(habits)
        if (tree, labels) in seen:
            continue
        submission = folder / str(len(seen))
        (submission / "output").mkdir(parents=True)
        own_program = program.replace("HABITS = set()", f"HABITS = {habits}")
        (submission / "run_dtree.py").write_text(own_program)
        (submission / "output" / "heart.tree").write_text(tree)
        (submission / "output" / "heart.labels").write_text(labels)
        seen.add((tree, labels))


def course(tables):
    folder = tables.folder
    write_class(folder / "class", 200)
    check = dtree("check", "heart", *SAMPLES, "--tree", "class/*/output/heart.tree")
    verdicts = run(check, folder, status=1).splitlines()
    wrong_count = sum(": ok" not in line for line in verdicts)
    grade = dtree("grade", "class", *SAMPLES, "--case", "heart", "-o", "marks")

    print_row("Job", "Seconds", header=True)
    print_row(
        f"check 200 different heart submissions, {wrong_count} of them wrong",
        seconds(check, folder, status=1),
    )
    print_row("grade them", seconds(grade, folder))
    print_row("grade them with --run", seconds([*grade, "--run"], folder))
    exams = [dtree("exam", f"exam{seed}", "--seed", seed) for seed in range(40)]
    times = [seconds_once(exam, folder) for exam in exams]
    print_row("exam, the mean of 40 seeds", sum(times) / len(times))
    print_row("exam, the slowest of them", max(times))


def kilobytes_held(process_id):
    """Return the memory of a process and its workers, counting what they share once."""
    workers = Path(f"/proc/{process_id}/task/{process_id}/children").read_text().split()
    total = 0
    for member in [process_id, *workers]:
        report = Path(f"/proc/{member}/smaps_rollup").read_text()
        total += int(report.split("Pss:")[1].split()[0])
    return total


def peak_memory(command, folder):
    """Return as text the most memory that a command holds. It needs Linux."""
    words = [str(word) for word in command]
    process = subprocess.Popen(words, cwd=folder, env=environment(), stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        with suppress(OSError, IndexError):  # A process may end while it is looked at.
            peak = max(peak, kilobytes_held(process.pid))
        time.sleep(0.01)
    return f"{peak * 1024 / 1e6:.0f} MB" if peak else "not measured"


def allow_200_megabytes():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (200_000_000, 200_000_000))


def limits(tables):
    print_row("Job", "Result", header=True)
    print_longer_jobs(tables)
    print_scaling(tables)
    print_refusals(tables)


def print_longer_jobs(tables):
    jobs = {"analysis": dtree("analysis", *SAMPLES)}
    telco = public_table("telco")
    if telco:
        jobs["train on telco"] = dtree("train", telco)
    for classes in (2, 5):
        train, test = tables.generated(1000, 10, 10, classes=classes)
        title = f"--auto on 1,000 x (10 + 10), {classes} classes"
        jobs[title] = dtree("run", train, "--test", test, "--auto")
    for title, command in jobs.items():
        print_row(title, seconds(command, tables.folder))


def print_scaling(tables):
    """Show how time and memory grow with ten times the rows."""
    times = []
    for size in (100_000, 1_000_000):
        train, test = tables.generated(size, numeric=20)
        command = dtree("run", train, 5, "--test", test)
        times.append(seconds(command, tables.folder))
        memory = peak_memory(command, tables.folder)
        result = f"{times[-1]:.2f} ({times[-1] / times[0]:.1f}x), {memory}"
        print_row(f"{size:,} x 20 numeric, depth 5", result)


def print_refusals(tables):
    folder = tables.folder
    header = arff_header(["numeric"] * 10_000, 2)
    (folder / "sparse.arff").write_text(header + "{}\n" * 1_000_000)
    with open(folder / "dense.csv", "w") as file:
        file.writelines(["1.5," * 999 + "a\n"] * 101_000)
    values = [f"v{number}" for number in range(900)]
    wide, _ = tables.generated(13_500, nominal=2, values=values, classes=300)
    deep, _ = tables.alternating(20_000, 2)
    too_large = {
        "a sparse ARFF file with too many cells": ["sparse.arff"],
        "a CSV file with too many cells": ["dense.csv"],
        "the tree for 900 values and 300 classes": [wide, "--test", wide],
        "the tree for 20,000 alternating labels": [deep, "--test", deep],
    }
    for title, arguments in too_large.items():
        command = dtree("run", *arguments)
        taken = seconds(command, folder, status=2, preexec_fn=allow_200_megabytes)
        print_row(f"refuse {title}, within 200 MB", taken)
