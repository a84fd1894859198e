"""Finding the smallest table on which a program goes wrong.

Only its labels are judged, so this works for any format of tree and for any bug. The program is
tried on a series of small tables. The first that it fails is then shrunk: rows are taken out and
attributes made constant, for as long as it still fails in the same way.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dtree import progress
from dtree.grading.programs.process import TIMED_OUT
from dtree.grading.programs.program import Program, Work
from dtree.grading.tables.header import Header, Row
from dtree.grading.tables.series import constant_cell
from dtree.grading.tables.small_table import SmallTable, small_table
from dtree.grading.trees.labels import label_codes, label_lines

NAME = "small"  # What the data set is called.
WRONG_LABELS = "wrong labels"
NO_LABELS = "no labels"  # Or too few, or too many.

_MOST_SHRINKING_RUNS = 80
_LEAST_SECONDS = 4  # A run is stopped after this, and ten times the slowest run before it.


class Failure(NamedTuple):
    """A table that a program fails.

    Attributes:
        table: The table.
        work: What the program made of it.
        kind: WRONG_LABELS, NO_LABELS or TIMED_OUT.
        wrong_rows: The numbers of the test rows that it labelled wrongly.
    """

    table: SmallTable
    work: Work
    kind: str
    wrong_rows: list[int]


def arguments_for(table: SmallTable) -> list[str]:
    """Return the command line on which a program learns `table`."""
    return [NAME] if table.depth is None else [NAME, str(table.depth)]


def smallest_failure(
    program: Program, header: Header, tables: Sequence[SmallTable]
) -> Failure | None:
    """Find a small table that a program gets wrong.

    Args:
        program: The student's program.
        header: The attributes and the class of the tables.
        tables: The tables to try, smallest first.

    Returns:
        Its failure on the first such table, made as simple as possible, or None if it passes all.
    """
    trials = _Trials(program, header)
    for table in tables:
        failure = trials.failure_on(table)
        if failure and failure.kind == TIMED_OUT:
            # The machine may have been busy, so it is tried again. Shrinking would take too long.
            failure = trials.failure_on(table)
            if failure and failure.kind == TIMED_OUT:
                return failure
        if failure:
            return _with_fewer_test_rows(trials, _shrunk(trials, failure))
    return None


class _Trials:
    """Runs one program on tables under one `header`, and counts the `runs`."""

    def __init__(self, program: Program, header: Header) -> None:
        """Prepare to run `program` on files that start with `header`."""
        self.header = header
        self.runs = 0
        self._program = program
        self._slowest_seconds: float | None = None

    def failure_on(self, table: SmallTable) -> Failure | None:
        """Run the program on `table`, and return its failure, or None if its labels are right."""
        progress.show("running the program on small tables")
        seconds = self._program.settings.seconds
        if self._slowest_seconds is not None:
            seconds = min(seconds, _LEAST_SECONDS + 10 * self._slowest_seconds)
        files = self.header.files(NAME, table.train, table.test)
        work = self._program.run(arguments_for(table), files, seconds)
        self.runs += 1
        if work.ending and work.trouble != TIMED_OUT:
            self._slowest_seconds = max(self._slowest_seconds or 0, work.ending.seconds)

        lines = label_lines(work.labels, len(table.test)) if isinstance(work.labels, str) else []
        if len(lines) != len(table.test):
            return Failure(table, work, TIMED_OUT if work.trouble == TIMED_OUT else NO_LABELS, [])
        target = self.header.target
        wrong_rows = [
            number
            for number, code in enumerate(label_codes(lines, target))
            if code != target.codes[table.labels[number]]
        ]
        return Failure(table, work, WRONG_LABELS, wrong_rows) if wrong_rows else None


def _shrunk(trials: _Trials, failure: Failure) -> Failure:
    """Simplify the table of `failure` for as long as the program fails it in the same way.

    `trials` runs the program. Return the failure on the simplest table that was reached.
    """
    last_run = trials.runs + _MOST_SHRINKING_RUNS
    tried = set()
    simpler_tables = _simpler_tables(trials.header, failure.table)
    while trials.runs < last_run:
        simpler = next(simpler_tables, None)
        if simpler is None:
            break
        if repr(simpler) in tried:
            continue
        tried.add(repr(simpler))
        rows, depth = simpler
        table = small_table(trials.header, rows, depth)
        found = trials.failure_on(table) if table else None
        if found and found.kind == failure.kind:
            failure = found
            simpler_tables = _simpler_tables(trials.header, failure.table)
    return failure


def _simpler_tables(header: Header, table: SmallTable) -> Iterator[tuple[list[Row], int | None]]:
    """Yield rows and a depth one step simpler than `table`, whose attributes `header` has.

    The boldest steps come first: half of the rows go, then a quarter, and so on.
    """
    rows = table.train
    length = len(rows) // 2
    while length > 0:
        for start in range(0, len(rows), length):
            yield rows[:start] + rows[start + length :], table.depth
        length //= 2

    for column, attribute in enumerate(header.attributes):
        if len({row[column] for row in rows}) > 1:
            cell = constant_cell(attribute)
            yield [[*row[:column], cell, *row[column + 1 :]] for row in rows], table.depth

    if table.depth is not None:  # A limit that plays no part would mislead the student.
        yield rows, None
        if table.depth > 1:
            yield rows, table.depth - 1


def _with_fewer_test_rows(trials: _Trials, failure: Failure) -> Failure:
    """Return `failure` with only its first wrong test row, or else with only the wrong ones.

    `trials` runs the program again. If it no longer fails in the same way, all the rows are kept.
    """
    wrong_rows = failure.wrong_rows or [0]
    for row_numbers in (wrong_rows[:1], wrong_rows):
        found = trials.failure_on(failure.table.with_test_rows(row_numbers))
        if found and found.kind == failure.kind:
            return found
    return failure
