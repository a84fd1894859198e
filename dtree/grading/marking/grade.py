"""Grading submissions on several cases: half of each for the tree, and half for its labels."""

import os
import re
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple

from dtree import parallel
from dtree.errors import shown
from dtree.grading.programs.process import (
    PROGRAM,
    RunError,
    copy_submission,
    last_lines,
    run_program,
)
from dtree.grading.trees.checker import Checker
from dtree.grading.trees.faults import Fault, read_submitted
from dtree.grading.trees.labels import label_codes, label_lines

_MOST_LEVELS = 3
_ACCURACY = re.compile(
    r"(?i)accuracy ?:? ?(\d{0,3}\.?(\d{0,20})) ?(%?) ?"
    r"\( ?(\d{1,9})(?:\.0)? out of (\d{1,9})(?:\.0)? correct ?\)"
)


class Case(NamedTuple):
    """One run of the lab's command that is graded."""

    title: str  # As the grader gave it: heart:5.
    arguments: list[str]  # The data set's name, and any depth.
    data: dict[str, bytes]  # Its files by name, if programs are run.
    checker: Checker

    def output(self, kind: str) -> str:
        """Return where a submission has this case's file of a kind: tree or labels."""
        return f"output/{self.arguments[0]}.{kind}"


class Work(NamedTuple):
    """What a submission has for one case. A file that is absent is None."""

    tree: str | Fault | None = None
    labels: str | Fault | None = None
    printed: str | None = None  # If the program was run.
    failure: str = ""  # Why that gave nothing.


class Mark(NamedTuple):
    """The score on one case, from 0 to 1, and why."""

    score: float
    feedback: list[str]


def grade(
    folders: Sequence[Path], cases: Sequence[Case], seconds: float | None
) -> Generator[list[Mark], None, None]:
    """Yield the marks of each folder on the cases. Given a limit in seconds, run their programs."""
    if seconds is None:
        for folder in map(_top, folders):
            yield [_mark(case, _collect(folder, case)) for case in cases]
        return
    cancelled = Event()
    with ThreadPoolExecutor(parallel.cores()) as pool:
        try:
            runs = [
                [pool.submit(_run, _top(each), case, seconds, cancelled) for case in cases]
                for each in folders
            ]
            while runs:
                yield [_mark(case, run.result()) for case, run in zip(cases, runs.pop(0))]
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)


def _top(folder: Path) -> Path:
    """Return a submission's folder, or the one inside it that an unpacked archive has made."""
    for levels, name in product(range(_MOST_LEVELS + 1), (PROGRAM, "output")):
        found = [each for each in folder.glob("*/" * levels + name) if "__MACOSX" not in each.parts]
        if len(found) == 1:
            return found[0].parent
    return folder


def _collect(folder: Path, case: Case) -> Work:
    """Return the files that a folder has for a case."""
    paths = folder / case.output("tree"), folder / case.output("labels")
    tree, labels = (read_submitted(str(path)) if os.path.exists(path) else None for path in paths)
    return Work(tree, labels)


def _run(folder: Path, case: Case, seconds: float, cancelled: Event) -> Work:
    """Return what a folder's program makes for a case in so many seconds, unless cancelled."""
    if not os.path.isfile(folder / PROGRAM):
        return Work(failure=f"{PROGRAM} is missing")
    with TemporaryDirectory(prefix="dtree-", ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary, "submission")
        try:
            copy_submission(folder, scratch, case.data)
            printed = run_program(scratch, case.arguments, seconds, cancelled)
        except (RunError, OSError) as error:
            return Work(failure=f"python {PROGRAM} {' '.join(case.arguments)}: {error}")
        return _collect(scratch, case)._replace(printed=printed)


def _mark(case: Case, work: Work) -> Mark:
    """Return the mark for some work on a case. Labels can be judged only by a right tree."""
    tree, labels = case.output("tree"), case.output("labels")
    if work.tree is None:
        failure = work.failure or "\n  ".join(
            [f"{tree} is missing", *last_lines(work.printed or "")]
        )
        return Mark(0, failure.split("\n"))
    verdict = case.checker.judge(work.tree, work.labels)
    feedback = verdict.lines(tree, labels)
    if verdict.faults:
        return Mark(0.5 * verdict.labels_checked, feedback)
    if not isinstance(work.labels, str):
        return Mark(0.5, [*feedback, f"{labels} is missing"])
    if work.printed is not None and (
        fault := _check_accuracy(work.printed, work.labels, case.checker)
    ):
        return Mark(0.5, [*feedback, fault])
    return Mark(1, feedback)


def _check_accuracy(printed: str, labels: str, checker: Checker) -> str | None:
    """Return any fault in a printed accuracy, given right labels for a checker's test rows."""
    truth = checker.test_set().classes()
    correct = sum(
        code == true
        for code, true in zip(
            label_codes(label_lines(labels, len(truth)), checker.train.target),
            checker.test_set().labels,
        )
    )
    total = len(truth) - truth.count(None)
    exact = correct / (total or 1)
    for share, decimals, percent, *counts in _ACCURACY.findall(" ".join(printed.split()))[-1:]:
        error = abs(float(f"0{share}") - exact * (100 if percent else 1))
        if list(map(int, counts)) == [correct, total] and error < 10 ** -min(
            max(len(decimals), 0 if percent else 1), 9
        ):
            return None
    last = printed.strip().rpartition("\n")[2]
    expected = f"Accuracy: {exact:.2f} ({correct} out of {total} correct)"
    return f"for its labels the program should print {expected!r}, not {shown(last)}"
