"""Grading one submission on all the cases."""

from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from dtree.grading.marking.cases import COMMAND_LINE, Case
from dtree.grading.marking.command_line import BAD_ARGUMENTS, mark_command_line
from dtree.grading.marking.marks import UNREADABLE, Mark, mark_case
from dtree.grading.programs.failure_report import failure_lines
from dtree.grading.programs.folders import scratch_folder
from dtree.grading.programs.process import TIMED_OUT
from dtree.grading.programs.program import Program, RunSettings, Work, read_work
from dtree.grading.programs.smallest import smallest_failure
from dtree.grading.programs.submission import (
    PROGRAM,
    SubmissionError,
    Version,
    find_work,
    program_folder,
    results_folder,
)
from dtree.grading.tables.header import Header
from dtree.grading.tables.series import small_tables
from dtree.grading.tables.small_table import SmallTable

SEVERAL_CANDIDATES = "several candidates"
NO_PROGRAM = "no program"

_MOST_EMPTY_TIME_OUTS = 4


class TryAlone(Exception):
    """A program ran out of time, which may be the fault of others that ran beside it."""


class Result(NamedTuple):
    """All that was found for one submission.

    Attributes:
        marks: The mark under each title of the gradebook.
        review: Reasons for a person to look that belong to no one case.
        remarks: Lines for the student that belong to no one case.
        smallest: The report on the smallest table that the program fails, if one was found.
    """

    marks: dict[str, Mark]
    review: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    smallest: tuple[str, ...] = ()

    @property
    def score(self) -> float:
        """Return the sum of the marks."""
        return round(sum(mark.score for mark in self.marks.values()), 2)

    def reasons_for_review(self) -> list[str]:
        """Return every reason for a person to look, each once."""
        of_cases = [reason for mark in self.marks.values() for reason in mark.review]
        return list(dict.fromkeys([*self.review, *of_cases]))


class Grader:
    """Grades any number of submissions in the same way. Several threads may use it at once."""

    def __init__(
        self,
        cases: list[Case],
        settings: RunSettings | None,
        header: Header | None,
        whole_lab: bool,
    ) -> None:
        """Prepare to grade.

        Args:
            cases: The runs to grade.
            settings: How programs are run. With None, the files that they left are graded.
            header: The header for small tables, if those are to be tried.
            whole_lab: Whether the rules about the command line are graded too.
        """
        self.cases = cases
        self.settings = settings
        self.titles = [case.title for case in cases]
        if whole_lab:
            self.titles.append(COMMAND_LINE)
        self.secret_titles = [case.title for case in cases if case.is_secret]
        self._header = header
        self._judging = Lock()  # A checker remembers its work, so only one thread may use it.

    def grade(self, source: Path, is_alone: bool = True) -> Result:
        """Return the result for the submission at `source`.

        `is_alone` says that no other program is running. If it is false, a time-out may be the
        fault of the others, and so it raises TryAlone.
        """
        try:
            with scratch_folder() as scratch:
                work_folder = program_folder if self.settings else results_folder
                found = find_work(source, work_folder, scratch)
                if self.settings and not found.likely:
                    return self._nothing(f"{PROGRAM} is missing", NO_PROGRAM)
                # With no output files anywhere, grading the top folder reports them as missing.
                versions = found.likely or [Version(source, source)]
                results = {version: self._grade_version(version, is_alone) for version in versions}
        except (SubmissionError, OSError) as error:
            return self._nothing(f"The submission cannot be graded: {error}", UNREADABLE)
        return _best(results, found.total)

    def _nothing(self, explanation: str, reason: str) -> Result:
        """Return a result of 0, with this `explanation` and this `reason` for review."""
        mark = Mark(0, [explanation], (reason,), reason)
        return Result(dict.fromkeys(self.titles, mark))

    def _grade_version(self, version: Version, is_alone: bool) -> Result:
        """Return the result for one `version` of a submission. `is_alone` is as for `grade`."""
        if self.settings is None:
            works = [read_work([version.folder], case.name) for case in self.cases]
            return Result(self._marks(works))

        with scratch_folder() as scratch:
            program = Program(version, scratch, self.settings)
            runs = [(case.arguments, case.data) for case in self.cases]
            if COMMAND_LINE in self.titles:
                runs += [(arguments, self.cases[0].data) for arguments in BAD_ARGUMENTS]
            works = _run_all(program, runs, is_alone)
            marks = self._marks(works)

            # Small tables help only a program that ends, and that has learned something wrong.
            if any(mark.not_learned and TIMED_OUT not in mark.review for mark in marks.values()):
                return Result(marks, smallest=self._smallest(program))
            return Result(marks)

    def _marks(self, works: list[Work]) -> dict[str, Mark]:
        """Return the marks by title. `works` has a run for each case, then any of BAD_ARGUMENTS."""
        with self._judging:
            marks = {case.title: mark_case(case, work) for case, work in zip(self.cases, works)}
        if COMMAND_LINE in self.titles:
            case_count = len(self.cases)
            marks[COMMAND_LINE] = mark_command_line(works[case_count:], works[:case_count])
        return marks

    def _smallest(self, program: Program) -> tuple[str, ...]:
        """Return the report on the smallest table that `program` fails, or nothing."""
        if self._header is None:
            return ()
        with self._judging:
            tables = self._small_tables
        try:
            failure = smallest_failure(program, self._header, tables)
        except OSError:  # The program has spoilt its own folder. That must not change a mark.
            return ()
        return tuple(failure_lines(self._header, failure)) if failure else ()

    @cached_property
    def _small_tables(self) -> list[SmallTable]:
        """Return the series of small tables, which is made once for the whole class."""
        assert self._header
        return small_tables(self._header)


def _run_all(
    program: Program, runs: list[tuple[list[str], dict[str, bytes]]], is_alone: bool
) -> list[Work]:
    """Run `program` with the arguments and data of each of the `runs`, and return its work.

    `is_alone` says that no other program is running. If it is false, a time-out may be the fault of
    the others, and so it raises TryAlone.
    """
    works: list[Work] = []
    for arguments, data in runs:
        hangs = all(work.trouble == TIMED_OUT and not work.tree for work in works)
        if hangs and len(works) >= _MOST_EMPTY_TIME_OUTS:
            works.append(works[-1])  # It has never ended, and more waiting would be in vain.
            continue
        works.append(program.run(arguments, data))
        if works[-1].trouble == TIMED_OUT and not is_alone:
            raise TryAlone
    return works


def _best(results: dict[Version, Result], version_count: int) -> Result:
    """Return the highest-scoring of the `results` for the versions of one submission.

    `version_count` includes old copies that were not graded. If it is over 1, the result says which
    version counted, and asks for review.
    """
    best = max(results, key=lambda version: results[version].score)
    if version_count <= 1:
        return results[best]
    remark = f"The submission holds more than one version of the work. This is for {best.name}."
    return results[best]._replace(review=(SEVERAL_CANDIDATES,), remarks=(remark,))
