"""Every command on small and large inputs, and the stated limits, in seconds."""

import json
import random
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import stand_in
from tables import arff_header, public_table
from timing import ENVIRONMENT, ROOT, dtree, print_row, run, seconds

LOAD = "import dtree, sys; train = dtree.load(sys.argv[1])"
LEARN = LOAD + "; tree = dtree.DecisionTree().train(train); str(tree)"
LEARN += "; tree.predict(dtree.load(sys.argv[2], like=train))"
HARMLESS = ["last-gain", "last-plurality", "branch-order", "rounded", "colon", "brackets"]


def commands_for(train, test, folder):
    data, name = [train, "--test", test], train.stem + train.suffix.replace(".", "_")
    run(dtree("run", *data, "--save", f"{name}.json", "--output-dir", name), folder)
    tree = f"{name}/{train.stem}.tree"
    first = json.loads((folder / f"{name}.json").read_text())["attributes"][0]["name"]
    return {
        "run": dtree("run", *data),
        "run --auto": dtree("run", *data, "--auto"),
        "predict (the training rows)": dtree("predict", f"{name}.json", train),
        "predict --csv --keep --probabilities": dtree(
            "predict", f"{name}.json", train, "--csv", "--keep", first, "--probabilities"
        ),
        "train": dtree("train", train),
        "train --metric auc": dtree("train", train, "--metric", "auc"),
        "evaluate": dtree("evaluate", *data),
        "curve --by depth": dtree("curve", *data),
        "curve --by size": dtree("curve", *data, "--by", "size"),
        "check": dtree("check", *data, "--tree", tree),
        "diff": dtree("diff", tree, tree),
        "explain": dtree("explain", *data),
        "explain --node root": dtree("explain", *data, "--node", "root"),
        "rules": dtree("rules", *data),
        "rules MODEL --format sql": dtree("rules", f"{name}.json", "--format", "sql"),
        "rules MODEL --format python": dtree("rules", f"{name}.json", "--format", "python"),
        "draw MODEL": dtree("draw", f"{name}.json"),
        "evaluate MODEL": dtree("evaluate", f"{name}.json", "--test", test),
        "Python: load": [sys.executable, "-c", LOAD, train],
        "Python: load, train, print, predict": [sys.executable, "-c", LEARN, train, test],
    }


def every_command(tables):
    inputs = [tables.heart(), tables.generated(100_000, numeric=20)]
    columns = [
        commands_for(*files, tables.folder)
        for arff in inputs
        for files in (arff, tables.as_csv(arff))
    ]
    print_row("Command", "heart, ARFF", "CSV", "100,000 x 20, ARFF", "CSV", header=True)
    for title in columns[0]:
        print_row(title, *(seconds(column[title], tables.folder) for column in columns))


def peak_megabytes(command, folder):
    """Return the most memory that a command and its helper hold together. It needs Linux."""
    words, peak = list(map(str, command)), 0
    process = subprocess.Popen(words, cwd=folder, env=ENVIRONMENT, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(OSError, IndexError):  # A process may end while it is looked at.
            helpers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            reports = (
                Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in [process.pid, *helpers]
            )
            peak = max(peak, sum(int(text.split("Pss:")[1].split()[0]) for text in reports))
        time.sleep(0.01)
    return f"{peak * 1024 / 1e6:.0f} MB" if peak else "not measured"


def cap_memory():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (200_000_000, 200_000_000))


def course(tables):
    folder, samples, chance = tables.folder, ["--input-dir", ROOT / "input"], random.Random(1)
    paths = [ROOT / "input" / f"heart_{part}.arff" for part in ("train", "test")]
    right = stand_in.solve(*paths, None, set())
    visible = [each for each in stand_in.SLIPS if stand_in.solve(*paths, None, {each}) != right]
    seen, program = set(), (ROOT / "tests" / "stand_in.py").read_text()
    while len(seen) < 200:  # Every other one has a slip.
        habits = set(chance.choice(stand_in.CORRECT)) | set(chance.sample(HARMLESS, 2))
        habits |= {chance.choice(visible)} if len(seen) % 2 else set()
        if (texts := stand_in.solve(*paths, None, habits)[:2]) not in seen:
            output = folder / "class" / str(len(seen)) / "output"
            output.mkdir(parents=True)
            (output.parent / "run_dtree.py").write_text(
                program.replace("HABITS = set()", f"HABITS = {habits}")
            )
            for kind, text in zip(("tree", "labels"), texts):
                (output / f"heart.{kind}").write_text(text)
            seen.add(texts)
    check = dtree("check", "heart", *samples, "--tree", "class/*/output/heart.tree")
    wrong = sum(": ok" not in line for line in run(check, folder, status=1).splitlines())
    grade = dtree("grade", "class", *samples, "--case", "heart", "-o", "marks")
    print_row("Job", "Seconds", header=True)
    print_row(
        f"check 200 different heart submissions, {wrong} of them wrong",
        seconds(check, folder, status=1),
    )
    print_row("grade them", seconds(grade, folder))
    print_row("grade them with --run", seconds([*grade, "--run"], folder))
    times = []
    for seed in range(40):
        start = time.perf_counter()
        run(dtree("exam", f"exam{seed}", "--seed", seed), folder)
        times.append(time.perf_counter() - start)
    print_row("exam, the mean of 40 seeds", sum(times) / len(times))
    print_row("exam, the slowest of them", max(times))


def limits(tables):
    folder = tables.folder
    print_row("Job", "Result", header=True)
    jobs = {"analysis": dtree("analysis", "--input-dir", ROOT / "input")}
    if telco := public_table("telco"):
        jobs["train on telco"] = dtree("train", telco)
    for title, (train, test) in {
        "1,000 x (10 + 10)": tables.generated(1000, 10, 10),
        "1,000 x (10 + 10), 5 classes": tables.generated(1000, 10, 10, classes=5),
    }.items():
        jobs[f"--auto on {title}"] = dtree("run", train, "--test", test, "--auto")
    for title, command in jobs.items():
        print_row(title, seconds(command, folder))

    times = []
    for size in (100_000, 1_000_000):
        train, test = tables.generated(size, numeric=20)
        command = dtree("run", train, 5, "--test", test)
        times.append(seconds(command, folder))
        result = f"{times[-1]:.2f} ({times[-1] / times[0]:.1f}x), {peak_megabytes(command, folder)}"
        print_row(f"{size:,} x 20 numeric, depth 5", result)

    header = arff_header(["numeric"] * 10_000, 2)
    (folder / "sparse.arff").write_text(header + "{}\n" * 1_000_000)
    with open(folder / "dense.csv", "w") as file:
        file.writelines(["1.5," * 999 + "a\n"] * 101_000)
    for name in ("sparse.arff", "dense.csv"):
        taken = seconds(dtree("run", name), folder, status=2, preexec_fn=cap_memory)
        print_row(f"refuse {name}, over the limit, within 200 MB", taken)
