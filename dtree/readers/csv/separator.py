"""Finding the separator of a CSV file: the one under which its first lines are a table."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from dtree.data.numbers import amounts
from dtree.data.read_options import SEPARATORS
from dtree.readers.table import LineError

SPACES = SEPARATORS["spaces"]


class _Fit(NamedTuple):
    """The longest run of rows that a separator divides."""

    separator: str
    top: int  # The line where the run starts.
    rows: list[list[str]]
    even: int  # How many of the rows have the usual number of cells.


def split_lines(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Return the cells of each row in some lines, by a separator. A space is any run of spaces."""
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip(" ") for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def find_separator(lines: Sequence[str]) -> str:
    """Return the separator of some lines, or raise LineError if two would do.

    >>> find_separator(["age,browser", "26,Mozilla (X11; Linux)", "69,Mozilla (Mac; Intel)"])
    ','
    >>> find_separator(["1,5;a", "2,5;b"])
    ';'
    """
    fits = [fit for each in SEPARATORS.values() if (fit := _fit(lines, each))]
    most = max((fit.even for fit in fits), default=0)
    fits = [fit for fit in fits if 2 * fit.even > most and _is_table(fit)]
    if any(fit.separator != "," and _has_decimal_commas(fit) for fit in fits):
        fits = [fit for fit in fits if fit.separator != ","]

    def rank(fit: _Fit) -> tuple[int, bool, bool]:
        """Return what is least for the best fit: a separator that the header lacks starts late."""
        return fit.top, fit.even < len(fit.rows), fit.separator == SPACES

    best = [fit.separator for fit in fits if rank(fit) == min(map(rank, fits))]
    if len(best) > 1:
        options = (f"--separator {name}" for name, each in SEPARATORS.items() if each in best)
        raise LineError(
            f"the cells can be divided in more than one way; pass {' or '.join(options)}"
        )
    return best[0] if best else ","


def _fit(lines: Sequence[str], separator: str) -> _Fit | None:
    """Return how a separator fits some lines, or None if it divides none of them."""
    taken: list[str] = []
    rows, start = [], 0
    for cells in split_lines((taken.append(line) or line for line in lines), separator):  # type: ignore[func-returns-value]
        rows.append((start, cells))
        start = len(taken)
    runs = [list(run) for divided, run in groupby(rows, lambda row: len(row[1]) > 1) if divided]
    if not runs:
        return None
    starts, run = zip(*max(runs, key=len))
    return _Fit(separator, starts[0], list(run), max(Counter(map(len, run)).values()))


def _is_table(fit: _Fit) -> bool:
    """Return whether most rows are even. Text is full of spaces, so those must leave no doubt."""
    if fit.separator != SPACES:
        return 2 * fit.even >= len(fit.rows)
    after_another = any(cell[-1:] in (",", ";", "|") for row in fit.rows[-2:] for cell in row)
    return (
        fit.even >= len(fit.rows) * 0.9 - 1
        and len(fit.rows[0]) + 1 >= len(fit.rows[-1])
        and not after_another
    )


def _has_decimal_commas(fit: _Fit) -> bool:
    """Return whether, below a fit's first row, there are commas and all are inside numbers."""
    cells = [cell.strip() for row in fit.rows[1:] or fit.rows for cell in row if "," in cell]
    return bool(cells) and all(map(amounts, cells))
