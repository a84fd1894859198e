"""Sharing work among cores. Each test runs a script, so that pytest itself is never forked."""

import os
import random
import signal

import pytest

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

COMMANDS_THAT_SHARE = ["run", "evaluate --folds 3", "curve --by size", "run --auto"]

RUN_THE_COMMAND = """
from dtree.cli.main import main
sys.exit(main())
"""


def with_cores(count):
    """Return the start of a script in which dtree believes that it has `count` cores."""
    return f"""
import os, signal, sys, time
from dtree import parallel
parallel.cores = lambda: {count}
parallel.enabled = True
"""


def write_large_table(work):
    header, rows = work.read("input/segment.arff").split("@data\n")
    work.write("big.arff", header + "@data\n" + rows * 12)


@pytest.mark.parametrize("command", COMMANDS_THAT_SHARE)
def test_results_are_the_same_without_fork(work, command):
    write_large_table(work)
    name, *options = command.split()
    without_fork = "import os, sys; vars(os).pop('fork', None)" + RUN_THE_COMMAND
    results = []
    for start in (["-m", "dtree"], ["-c", without_fork]):
        result = work.python(*start, name, "big.arff", *options)
        assert result.returncode == 0
        files = work.outputs() if name == "run" else None
        results.append((result.stdout, result.stderr, files))
    assert results[0] == results[1]


@needs_fork
@pytest.mark.parametrize("cores", [2, 5])
def test_the_workers_results_are_used(work, cores):
    # A job waits until every process has begun one, so a worker cannot come too late.
    script = f"""
def job(number):
    open(f"begun{{os.getpid()}}", "w").close()
    deadline = time.monotonic() + 5
    while sum(name.startswith("begun") for name in os.listdir()) < {cores}:
        assert time.monotonic() < deadline
    return number, parallel.in_worker()

numbers, by_worker = zip(*parallel.share("", job, range(20), 10**9))
print(numbers == tuple(range(20)), any(by_worker))
"""
    assert work.python("-c", with_cores(cores) + script).stdout == "True True\n"


@needs_fork
@pytest.mark.parametrize("command", COMMANDS_THAT_SHARE)
def test_no_worker_fails_in_a_real_command(work, command):
    # The main process would hide a worker's failure by doing its jobs again. Here it does none.
    script = """
from dtree.cli.main import main
ordinary_finish = parallel._Team.finish
shared_tasks = []

def finish_by_workers_alone(team):
    if not team._result_pipes:
        return ordinary_finish(team)
    shared_tasks.append(team)
    results = {}
    for pipe_end in team._result_pipes.values():
        results.update(team._receive(pipe_end))
    return [results[index] for index in range(len(team._jobs))]

parallel._Team.finish = finish_by_workers_alone
assert main() == 0
assert shared_tasks
"""
    write_large_table(work)
    name, *options = command.split()
    result = work.python("-c", with_cores(3) + script, name, "big.arff", *options)
    assert result.returncode == 0, result.stderr


@needs_fork
@pytest.mark.parametrize(
    "trouble",
    [
        "os.fork = lambda: os.close(-1)",  # This raises OSError.
        "parallel._Team._be_a_worker = lambda *_: os._exit(1)",
    ],
)
def test_jobs_are_done_though_workers_cannot_start_or_die(work, trouble):
    script = f"""
{trouble}
print(parallel.share("", abs, [-1, -2, -3], 10**9))
"""
    assert work.python("-c", with_cores(3) + script).stdout == "[1, 2, 3]\n"


@needs_fork
def test_the_first_error_in_the_order_of_the_jobs_is_raised(work):
    script = 'parallel.share("", int, ["1", "first", "2", "second"], 10**9)'
    result = work.python("-c", with_cores(3) + script)
    assert result.stderr.count("Traceback") == 1
    assert result.stderr.endswith("'first'\n")


@needs_fork
def test_a_command_works_when_sigchld_is_ignored(work):
    write_large_table(work)
    script = with_cores(3) + RUN_THE_COMMAND
    usual = work.python("-c", script, "run", "big.arff")
    usual_files = work.outputs()

    def ignore_sigchld():
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)

    result = work.python("-c", script, "run", "big.arff", preexec_fn=ignore_sigchld)
    assert (result.returncode, result.stdout, result.stderr) == (0, usual.stdout, usual.stderr)
    assert work.outputs() == usual_files


@needs_fork
def test_workers_work_while_the_main_process_does_not_and_stop_when_it_leaves(work):
    script = """
def job(name):
    open(name, "w").close()
    time.sleep(20)
    print("still running", flush=True)

with parallel.start("", job, ["first", "second"], 10**9):
    deadline = time.monotonic() + 10
    while not os.path.exists("first"):
        assert time.monotonic() < deadline
print(os.path.exists("second"), parallel.spare_cores())
"""
    assert work.python("-c", with_cores(2) + script).stdout == "False 1\n"


@needs_fork
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_parent(work, name):
    # Each worker holds standard output open, so the run below returns only when all have ended.
    script = f"""
def job(number):
    if not parallel.in_worker():
        os.kill(os.getpid(), signal.{name})
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        pass
    print("still running", flush=True)

parallel.share("", job, range(3), 10**9)
"""
    result = work.python("-c", with_cores(3) + script)
    assert (result.returncode, result.stdout) == (-getattr(signal, name), "")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
def test_sigterm_leaves_no_temporary_file(work):
    script = """
import os, signal, sys
os.replace = lambda *paths: os.kill(os.getpid(), signal.SIGTERM)
"""
    assert work.python("-c", script + RUN_THE_COMMAND, "run", "toy").returncode == 143
    assert work.outputs() == {}


@pytest.mark.parametrize("command", ["run", "explain", "explain --prune", "rules"])
def test_results_do_not_depend_on_the_number_of_cores(work, command):
    chance = random.Random(1)
    lines = []
    for _ in range(12_000):
        x, y, z, noise = (chance.gauss(0, 1) for _ in range(4))
        label = int(x + y * z + noise / 3 > 0)
        lines.append(f"{x},{y},{z:.1f},{label}\n")
    work.write("t.csv", "".join(lines))

    results = set()
    for cores in (1, 2, 5):
        script = with_cores(cores) + "parallel.CELLS_PER_WORKER = 1000" + RUN_THE_COMMAND
        result = work.python("-c", script, *command.split(), "t.csv", "--test", "t.csv")
        assert result.returncode == 0
        tree = work.read("output/t.tree") if command == "run" else None
        results.add((result.stdout, tree))
    assert len(results) == 1
