"""Sharing a list of jobs among the cores.

A *worker* is a fork of this process: a copy that starts with all the same data. The main process
and its workers each take the next job that nobody has taken, and the workers send their results
back through pipes. Where there is no fork, as on Windows, the jobs run one after another.

>>> share("squaring", lambda number: number * number, [1, 2, 3], cells=3)
[1, 4, 9]
"""

from __future__ import annotations

import marshal
import os
from _thread import start_new_thread  # Importing `threading` would slow every command's start.
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Generic, NoReturn, TypeVar

from dtree import progress

Job = TypeVar("Job")
Result = TypeVar("Result")

enabled = False  # The command line sets this. Programs that import dtree are never forked.

CELLS_PER_WORKER = 40_000  # A smaller task is over before a worker could help with it.

_cores_are_busy = False  # While workers run, a job that shares jobs of its own starts no more.
_is_worker = False


def cores() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spare_cores() -> int:
    """Return how many workers could be started now."""
    if not enabled or _cores_are_busy or not hasattr(os, "fork"):
        return 0
    return cores() - 1


def in_worker() -> bool:
    """Return whether this is a worker, whose changes to objects the main process never sees."""
    return _is_worker


def job_size(total: int) -> int:
    """Return the size of the largest job that lets the cores share a `total` evenly."""
    if spare_cores() == 0:
        return total
    # With over two jobs for each core, one that finishes early has another to take.
    return total // (2 * cores() + 1)


def share(
    title: str, work: Callable[[Job], Result], jobs: Sequence[Job], cells: int
) -> list[Result]:
    """Do some jobs on all the cores.

    Args:
        title: What the progress line calls the task.
        work: Does one job. Its result may hold only built-in types, such as tuples and numbers.
        jobs: The argument for each call of `work`.
        cells: The size of the whole task, in cells of a table. It decides how many workers start.

    Returns:
        The result of each job, in the order of the jobs.
    """
    with start(title, work, jobs, cells) as finish:
        return finish()


@contextmanager
def start(
    title: str, work: Callable[[Job], Result], jobs: Sequence[Job], cells: int
) -> Iterator[Callable[[], list[Result]]]:
    """Start workers on some jobs, and leave this process free for other things meanwhile.

    Leaving the `with` block stops the workers, whether or not they have finished.

    Args:
        title: What the progress line calls the task.
        work: Does one job, as for `share`.
        jobs: The argument for each call of `work`.
        cells: The size of the whole task, as for `share`.

    Yields:
        A function that finishes the jobs, and returns their results in order.
    """
    global _cores_are_busy
    team = _Team(title, work, jobs)
    worker_count = min(spare_cores(), len(jobs) - 1, cells // CELLS_PER_WORKER)
    if worker_count <= 0:
        yield team.finish
        return

    _cores_are_busy = True
    try:
        with suppress(OSError):  # If a worker cannot start, go on with those that have.
            team.start_workers(worker_count)
        yield team.finish
    finally:
        _cores_are_busy = False
        team.stop_workers()


class _Team(Generic[Job, Result]):
    """Some jobs, and the workers that help the main process with them."""

    def __init__(self, title: str, work: Callable[[Job], Result], jobs: Sequence[Job]) -> None:
        """Prepare to call `work` on each of the `jobs`, showing progress under `title`."""
        self._title = title
        self._work = work
        self._jobs = jobs
        self._result_pipes: dict[int, int] = {}  # For each worker's process id, the end to read.
        self._open_pipe_ends: list[int] = []

    def start_workers(self, count: int) -> None:
        """Fork `count` workers, which start on the jobs at once."""
        from mmap import mmap

        # A flag for each job. Unlike ordinary memory, a fork shares it and does not copy it.
        self._taken = mmap(-1, len(self._jobs))

        # Nothing is ever written to the lifeline, and only the main process keeps its writing
        # end. So it closes when that process says so or dies, which tells the workers to stop.
        lifeline_reader, lifeline_writer = self._open_pipe()
        for _ in range(count):
            result_reader, result_writer = self._open_pipe()
            process_id = os.fork()
            if process_id == 0:  # From here on there are two processes, and this is the new one.
                os.close(lifeline_writer)
                self._be_a_worker(result_writer, lifeline_reader)
            self._result_pipes[process_id] = result_reader
            # Reading a pipe ends only when every process has closed its writing end.
            self._open_pipe_ends.remove(result_writer)
            os.close(result_writer)

    def finish(self) -> list[Result]:
        """Return every job's result, in order. The main process joins in, then collects."""
        results: dict[int, Result] = {}
        if self._result_pipes:
            results = self._take_jobs()
            for pipe_end in self._result_pipes.values():
                # Two processes may take a job at the same instant. The result made here is kept.
                results = self._receive(pipe_end) | results

        # A job is left if there were no workers, if one died, or if a job raised an error. Going
        # in order means that the error which is reported does not depend on who was quickest.
        if len(results) < len(self._jobs):
            for index in progress.steps(self._title, len(self._jobs)):
                if index not in results:
                    results[index] = self._work(self._jobs[index])
        return [results[index] for index in range(len(self._jobs))]

    def stop_workers(self) -> None:
        """Close the pipes, the lifeline among them, and wait until the workers have ended."""
        for pipe_end in self._open_pipe_ends:
            os.close(pipe_end)
        for process_id in self._result_pipes:
            # If SIGCHLD is ignored, the system forgets a worker as soon as it ends.
            with suppress(ChildProcessError):
                os.waitpid(process_id, 0)

    def _open_pipe(self) -> tuple[int, int]:
        """Return the reading and writing ends of a new pipe, which `stop_workers` will close."""
        ends = os.pipe()
        self._open_pipe_ends += ends
        return ends

    def _take_jobs(self) -> dict[int, Result]:
        """Do each job that no other process has taken. Return the results by the job's index."""
        results = {}
        for index in progress.steps(self._title, len(self._jobs)):
            if self._taken[index]:
                continue
            self._taken[index] = True
            try:
                results[index] = self._work(self._jobs[index])
            except Exception:  # Stop everyone. `finish` does this job again, and meets the error.
                self._taken[:] = b"\1" * len(self._jobs)
        return results

    def _be_a_worker(self, result_writer: int, lifeline_reader: int) -> NoReturn:
        """Do jobs, write their results to the pipe `result_writer`, and end this process.

        A second thread watches the pipe `lifeline_reader`, and ends the process early if it closes.
        """
        global _is_worker
        try:
            _is_worker = True
            progress.enabled = False
            start_new_thread(_exit_when_closed, (lifeline_reader,))
            results = self._take_jobs()
            with open(result_writer, "wb") as pipe:
                pipe.write(marshal.dumps(results))
        finally:
            os._exit(0)  # Never go back to the caller's code, which only the main process runs.

    def _receive(self, result_reader: int) -> dict[int, Result]:
        """Return the results that a worker sends to `result_reader`, or none if it dies first."""
        with open(result_reader, "rb", closefd=False) as pipe:
            message = pipe.read()
        try:
            results: dict[int, Result] = marshal.loads(message)
        except EOFError:
            return {}
        return results


def _exit_when_closed(pipe_end: int) -> NoReturn:
    """Wait until the pipe that is read at `pipe_end` closes, and then end this process."""
    os.read(pipe_end, 1)
    os._exit(0)
