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


def environment(checkout=ROOT):
    """Return the variables for Python as it comes, with cached bytecode and buffered output."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    variables["PYTHONPATH"] = str(checkout)
    return variables


def dtree(name, *arguments, checkout=ROOT):
    """Return a dtree command. For `run`, that is the lab's own script."""
    if name == "run":
        return [sys.executable, checkout / "run_dtree.py", *arguments]
    return [sys.executable, "-m", "dtree", name, *arguments]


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
    if program is None:
        return None
    load_packages = "; ".join(f"library({package})" for package in packages)
    if subprocess.run([program, "-e", load_packages], capture_output=True).returncode != 0:
        return None
    return [program, HERE / name, *arguments]


def on_one_core():
    """Confine this process to one core. Pass it as `preexec_fn`."""
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


def run(command, folder, status=0, stdout=subprocess.PIPE, checkout=ROOT, **extra):
    """Return the output of a command that must end with `status`, or with any if that is None."""
    words = [str(word) for word in command]
    result = subprocess.run(
        words, cwd=folder, env=environment(checkout), stdout=stdout, stderr=subprocess.PIPE, **extra
    )
    wrong_status = status is not None and result.returncode != status
    if wrong_status or b"Exception" in result.stderr:  # Weka fails with the status 0.
        raise RuntimeError(f"{' '.join(words[:9])} failed: {result.stderr.decode()[-400:]}")
    return (result.stdout or b"").decode(errors="replace")


def seconds_once(command, folder, **extra):
    """Return the time of one run."""
    start = time.perf_counter()
    run(command, folder, stdout=subprocess.DEVNULL, **extra)
    return time.perf_counter() - start


def runs_needed(first_seconds):
    """Return how often to time a command whose first run took so long."""
    if first_seconds >= 5:
        return 1
    if first_seconds > 0.3:
        return 5
    return 10


def seconds(command, folder, **extra):
    """Return the best time of several runs."""
    times = [seconds_once(command, folder, **extra)]
    while len(times) < runs_needed(times[0]):
        times.append(seconds_once(command, folder, **extra))
    return min(times)


def cell_text(cell):
    if not isinstance(cell, float):
        return cell
    return f"{cell:.3f}" if cell < 0.2 else f"{cell:.2f}"


def print_row(*cells, header=False):
    """Print a row of a Markdown table."""
    print("| " + " | ".join(cell_text(cell) for cell in cells) + " |", flush=True)
    if header:
        print("|---" * len(cells) + "|", flush=True)
