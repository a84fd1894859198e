"""Sharing a list of jobs with a second core.

The helper is a fork of this process, so it sees the data without a copy. Where there is no fork,
and in programs that only import dtree, the same jobs run one after another.
"""

from __future__ import annotations

import marshal
import os
from collections.abc import Callable, Sequence

from dtree import progress

TYPE_CHECKING = False  # Importing `typing` would add a tenth to a small run.
if TYPE_CHECKING:
    from mmap import mmap
    from typing import TypeVar

    Job = TypeVar("Job")
    Result = TypeVar("Result")

WORTH_A_FORK = 40_000  # Cells of a table. Less work than this is done before a helper could help.
_core_is_free = False
_in_helper = False


def enable() -> None:
    """Let `share` use a second core, if this machine has one and can fork."""
    global _core_is_free
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    _core_is_free = hasattr(os, "fork") and cores != 1


def in_helper() -> bool:
    """Return whether this is the helper, whose changes to objects the main process never sees."""
    return _in_helper


def share(
    title: str, work: Callable[[Job], Result], jobs: Sequence[Job], cells: int
) -> list[Result]:
    """Return the result of `work` on each of `jobs`, showing progress under `title`.

    `cells` is the size of the whole task. Results may hold only built-in values.
    """
    global _core_is_free
    done: dict[int, Result] = {}
    if _core_is_free and cells >= WORTH_A_FORK and len(jobs) > 1:
        _core_is_free = False
        try:
            done = _work_with_helper(title, work, jobs)
        except (OSError, EOFError):  # The helper could not start, or died: work alone.
            pass
        finally:
            _core_is_free = True
    for number in progress.steps(title, len(jobs)) if len(done) < len(jobs) else ():
        if number not in done:
            done[number] = work(jobs[number])
    return [done[number] for number in range(len(jobs))]


def _work_with_helper(
    title: str, work: Callable[[Job], Result], jobs: Sequence[Job]
) -> dict[int, Result]:
    """Return by number the results of `work` on `jobs` in two processes; show `title`."""
    from mmap import mmap

    global _in_helper
    taken = mmap(-1, len(jobs))  # A flag for each job, which both processes see.
    inlet, outlet = os.pipe()
    with open(inlet, "rb") as receiver, open(outlet, "wb") as sender:
        helper = os.fork()
        if helper == 0:
            try:
                _in_helper = True
                receiver.close()
                progress.enable(False)
                sender.write(marshal.dumps(_take_jobs(title, work, jobs, taken)))
                sender.close()
            finally:
                os._exit(0)
        try:
            sender.close()
            done = _take_jobs(title, work, jobs, taken)
            done.update(marshal.loads(receiver.read()))
            return done
        finally:
            os.kill(helper, 9)
            os.waitpid(helper, 0)


def _take_jobs(
    title: str, work: Callable[[Job], Result], jobs: Sequence[Job], taken: mmap
) -> dict[int, Result]:
    """Return by number the results of `work` on the `jobs` not yet `taken`; show `title`."""
    done = {}
    for number in progress.steps(title, len(jobs)):
        if not taken[number]:
            taken[number] = 1
            try:
                done[number] = work(jobs[number])
            except Exception:  # Both stop. `share` then meets the first error in job order.
                taken[:] = b"\1" * len(jobs)
    return done
