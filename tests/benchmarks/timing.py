"""Running and timing whole processes."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WEKA_JAR = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
# Python as it comes: with cached bytecode and buffered output.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
ENVIRONMENT["PYTHONPATH"] = str(ROOT)


def dtree(name, *arguments):
    start = [ROOT / "run_dtree.py"] if name == "run" else ["-m", "dtree", name]
    return [sys.executable, *start, *arguments]


def weka(learner, train, test):
    """Return the command for one of Weka's tree learners, or None if Weka is absent."""
    if not (WEKA_JAR.exists() and shutil.which("java")):
        return None
    name, *options = learner.split()
    start = ["java", "-cp", WEKA_JAR, f"weka.classifiers.trees.{name}"]
    return [*start, *options, "-v", "-t", train, "-T", test]


def r_script(name, packages, *arguments):
    """Return the command for one of the R scripts here, or None if R or its packages are absent."""
    program = shutil.which(os.environ.get("RSCRIPT", "Rscript"))
    test = "; ".join(f"library({package})" for package in packages)
    if program and not subprocess.run([program, "-e", test], capture_output=True).returncode:
        return [program, HERE / name, *arguments]


def on_one_core():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


def run(command, folder, status=0, stdout=subprocess.PIPE, **extra):
    """Return the output of a command that must end with `status`."""
    words = list(map(str, command))
    result = subprocess.run(
        words, cwd=folder, env=ENVIRONMENT, stdout=stdout, stderr=subprocess.PIPE, **extra
    )
    if result.returncode != status or b"Exception" in result.stderr:
        raise RuntimeError(f"{' '.join(words[:9])} failed: {result.stderr.decode()[-400:]}")
    return (result.stdout or b"").decode(errors="replace")


def seconds(command, folder, **extra):
    """Return the best time of five runs; of ten if they are short, and of one if it is over 5 s."""
    times = []
    while len(times) < (5 if not times or times[0] > 0.3 else 10) and min(times, default=0) < 5:
        start = time.perf_counter()
        run(command, folder, stdout=subprocess.DEVNULL, **extra)
        times.append(time.perf_counter() - start)
    return min(times)


def print_row(*cells, header=False):
    texts = (
        f"{cell:.{3 if cell < 0.2 else 2}f}" if isinstance(cell, float) else cell for cell in cells
    )
    print("| " + " | ".join(texts) + " |" + ("\n" + "|---" * len(cells) + "|") * header, flush=True)
