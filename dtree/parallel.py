"""Sharing a list of jobs among the cores.

A *helper* is a fork of this process, so it sees the data without a copy. Where there is no fork,
and in programs that only import dtree, the same jobs run one after another.
"""

from __future__ import annotations

import marshal
import os
from _thread import start_new_thread
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NoReturn, TypeVar

from dtree import progress

Job = TypeVar("Job")
Result = TypeVar("Result")

WORTH_A_HELPER = 40_000  # Cells of a table. Less work is done before a helper could help.
_free_cores = 0
_in_helper = False


def cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def enable() -> None:
    """Let `share` use the other cores, if this system can fork."""
    global _free_cores
    _free_cores = cores() - 1 if hasattr(os, "fork") else 0


def in_helper() -> bool:
    """Return whether this is a helper, whose changes to objects the main process never sees."""
    return _in_helper


def job_size(whole: int) -> int:
    """Return the size of the largest job that lets the cores share a whole evenly."""
    return whole // (2 * _free_cores + 3) if _free_cores else whole


def share(
    title: str, work: Callable[[Job], Result], jobs: Sequence[Job], cells: int
) -> list[Result]:
    """Return the result of some work on each of the jobs, showing progress under a title.

    `cells` is the size of the whole task. Results may hold only built-in types.
    """
    with start(title, work, jobs, cells) as finish:
        return finish()


@contextmanager
def start(
    title: str, work: Callable[[Job], Result], jobs: Sequence[Job], cells: int
) -> Iterator[Callable[[], list[Result]]]:
    """Set helpers to what `share` does with these arguments. Yield a way to finish the jobs.

    Until then this process is free for other work. Leaving without finishing stops the helpers.
    """
    global _free_cores
    helpers: dict[int, int] = {}  # Each one's process, and the pipe for its results.

    def take_jobs() -> Iterator[tuple[int, Result]]:
        """Yield the number and result of each job that no other process has taken."""
        for number in progress.steps(title, len(jobs)):
            if not taken[number]:
                taken[number] = 1
                try:
                    yield number, work(jobs[number])
                except Exception:  # All stop. `finish` then meets the first error in job order.
                    taken[:] = b"\1" * len(jobs)

    def finish() -> list[Result]:
        """Return every job's result, doing here any that no helper has done."""
        done = dict(take_jobs() if helpers else ())
        for inlet in helpers.values():
            done.update(_receive(inlet))
        for number in progress.steps(title, len(jobs)) if len(done) < len(jobs) else ():
            if number not in done:
                done[number] = work(jobs[number])
        return [done[number] for number in range(len(jobs))]

    spare, ends = _free_cores, list[int]()
    try:
        if (count := min(spare, len(jobs) - 1, cells // WORTH_A_HELPER)) > 0:
            from mmap import mmap

            _free_cores = 0
            with suppress(OSError):  # If a helper cannot start, go on with those that have.
                taken = memoryview(mmap(-1, len(jobs)))  # A flag for each job, which all see.
                ends += os.pipe()  # Only this process holds it open, so it closes with this one.
                watched, held = ends
                for _ in range(count):
                    inlet, outlet = os.pipe()
                    ends += inlet, outlet
                    if (helper := os.fork()) == 0:
                        os.close(held)
                        _help(take_jobs(), outlet, watched)
                    helpers[helper] = inlet
                    os.close(ends.pop())
        yield finish
    finally:
        _free_cores = spare
        for end in ends:
            os.close(end)
        for helper in helpers:
            os.kill(helper, 9)
            os.waitpid(helper, 0)


def _receive(inlet: int) -> Iterator[tuple[int, Any]]:
    """Yield the number and result of each job that a helper sends to an inlet before it ends."""
    with open(inlet, "rb", closefd=False) as pipe, suppress(EOFError):
        while True:
            yield marshal.loads(marshal.load(pipe))


def _help(results: Iterator[Any], outlet: int, watched: int) -> NoReturn:
    """Be a helper: work out results and send them to an outlet, until a watched pipe closes."""
    global _in_helper
    try:
        _in_helper = True
        progress.enable(False)
        start_new_thread(lambda: os.read(watched, 1) or os._exit(0), ())
        with open(outlet, "wb") as pipe:
            for message in list(map(marshal.dumps, results)):  # All first, as writing may block.
                marshal.dump(message, pipe)
    finally:
        os._exit(0)
