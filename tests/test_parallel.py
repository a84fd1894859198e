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
    # The main process takes no job, nor redoes one, so all must come back from helpers.
    script = """
import sys
from dtree import parallel, progress
from dtree.cli.main import main
parallel.cores = lambda: 3
steps, receive, received = progress.steps, parallel._receive, []
progress.steps = lambda *job: steps(*job) if parallel.in_helper() or parallel._free_cores else ()
parallel._receive = lambda inlet: received.append(inlet) or receive(inlet)
sys.exit(main() or not received)
"""
    write_large_table(work)
    name, *options = command.split()
    assert work.python("-c", script, name, "big.arff", *options).returncode == 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize(
    "trouble", ["os.fork = lambda: os.close(-1)", "parallel._help = lambda *_: os._exit(1)"]
)
def test_jobs_are_done_though_helpers_cannot_start_or_die(work, trouble):
    script = f"""
import os
from dtree import parallel
parallel.cores = lambda: 3
parallel.enable()
{trouble}
print(parallel.share("", abs, [-1, -2, -3], 10**9))
"""
    assert work.python("-c", script).stdout == "[1, 2, 3]\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_helpers_work_while_the_main_process_does_not_and_stop_when_it_leaves(work):
    script = """
import os, time
from dtree import parallel
parallel.cores = lambda: 2
parallel.enable()

def job(name):
    open(name, "w").close()
    time.sleep(20)
    print("still running", flush=True)

with parallel.start("", job, ["first", "second"], 10**9):
    deadline = time.monotonic() + 10
    while not os.path.exists("first"):
        assert time.monotonic() < deadline
print(os.path.exists("second"), parallel.job_size(100) < 100)
"""
    assert work.python("-c", script).stdout == "False True\n"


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


@pytest.mark.parametrize("command", ["run", "explain", "explain --prune", "rules"])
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
        result = work.python("-c", script, *command.split(), "t.csv", "--test", "t.csv")
        assert result.returncode == 0
        results.add((result.stdout, command == "run" and work.read("output/t.tree")))
    assert len(results) == 1
