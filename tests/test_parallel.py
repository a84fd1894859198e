"""Sharing work among cores."""

import os
import random
import signal

import pytest


def write_large_table(work):
    header, rows = work.read("input/segment.arff").split("@data\n")
    work.write("big.arff", header + "@data\n" + rows * 12)


@pytest.mark.parametrize("command", ["run", "evaluate --folds 3", "curve --by size", "run --auto"])
def test_results_are_the_same_without_fork(work, command):
    write_large_table(work)
    name, *options = command.split()
    script = (
        "import os, sys; vars(os).pop('fork', 0); from dtree.cli.main import main; sys.exit(main())"
    )
    results = []
    for start in (["-m", "dtree"], ["-c", script]):
        result = work.python(*start, name, "big.arff", *options)
        assert result.returncode == 0
        results.append((result.stdout, result.stderr, name == "run" and work.outputs()))
    assert results[0] == results[1]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("cores", [2, 5])
def test_the_helpers_results_are_used(work, cores):
    # A job waits until every process has begun one, so a helper cannot come too late.
    script = f"""
import os, time
from dtree import parallel
parallel.cores = lambda: {cores}
parallel.enable()

def job(number):
    open(f"begun{{os.getpid()}}", "w").close()
    deadline = time.monotonic() + 5
    while sum(name.startswith("begun") for name in os.listdir()) < {cores}:
        assert time.monotonic() < deadline
    return number, os.getpid()

numbers, processes = zip(*parallel.share("", job, range(20), 10**9))
print(numbers == tuple(range(20)), len(set(processes) - {{os.getpid()}}) > 0)
"""
    assert work.python("-c", script).stdout == "True True\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("command", ["run", "evaluate --folds 3", "curve --by size", "run --auto"])
def test_no_helper_fails_in_a_real_command(work, command):
    # The main process takes no job, so all must come back from helpers, with none left to redo.
    script = """
import sys
from dtree import parallel, progress
from dtree.cli.main import main
parallel.cores = lambda: 3
with_helpers, steps, shared = parallel._work_with_helpers, progress.steps, []

def checked(title, work, jobs, count):
    progress.steps = lambda *job: steps(*job) if parallel.in_helper() else ()
    try:
        done = with_helpers(title, work, jobs, count)
    except Exception:
        done = {}
    progress.steps = steps
    shared.append(len(done) == len(jobs))
    return done

parallel._work_with_helpers = checked
sys.exit(main() or not (shared and all(shared)))
"""
    write_large_table(work)
    name, *options = command.split()
    assert work.python("-c", script, name, "big.arff", *options).returncode == 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_helpers_end_with_their_parent(work, name):
    # Each helper holds standard output open, so the run below returns only when all have ended.
    script = f"""
import os, signal, time
from dtree import parallel
parallel.cores = lambda: 3
parallel.enable()

def job(number):
    if not parallel.in_helper():
        os.kill(os.getpid(), signal.{name})
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        pass
    print("still running", flush=True)

parallel.share("", job, range(3), 10**9)
"""
    result = work.python("-c", script)
    assert (result.returncode, result.stdout) == (-getattr(signal, name), "")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
def test_sigterm_leaves_no_temporary_file(work):
    script = """
import os, signal, sys
from dtree.cli.main import main
os.replace = lambda *paths: os.kill(os.getpid(), signal.SIGTERM)
sys.exit(main())
"""
    assert work.python("-c", script, "run", "toy").returncode == 143
    assert work.outputs() == {}


@pytest.mark.parametrize("command", ["run", "explain", "rules"])
def test_results_do_not_depend_on_the_number_of_cores(work, command):
    chance = random.Random(1)
    points = [[chance.gauss(0, 1) for _ in range(4)] for _ in range(12_000)]
    work.write(
        "t.csv", "".join(f"{a},{b},{c:.1f},{int(a + b * c + d / 3 > 0)}\n" for a, b, c, d in points)
    )
    results = set()
    for cores in 1, 2, 5:
        script = f"""
import sys
from dtree import parallel
from dtree.cli.main import main
parallel.cores, parallel.WORTH_A_HELPER = lambda: {cores}, 1000
sys.exit(main())
"""
        result = work.python("-c", script, command, "t.csv", "--test", "t.csv")
        assert result.returncode == 0
        results.add((result.stdout, command == "run" and work.read("output/t.tree")))
    assert len(results) == 1
