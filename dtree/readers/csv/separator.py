"""Finding the separator of a CSV file: the one under which its first lines are a table."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from dtree.data.numbers import amounts
from dtree.data.read_options import SEPARATORS
from dtree.readers.csv.splitting import SPACES, split_lines
from dtree.readers.table import LineError


class Fit(NamedTuple):
    """The longest run of rows that a separator divides."""

    separator: str
    start: int  # The line where the run starts.
    rows: list[list[str]]
    even_rows: int  # How many of the rows have the usual number of cells.


def find_separator(lines: Sequence[str]) -> str:
    """Return the separator of some `lines`, or raise LineError if two would do."""
    fits = []
    for separator in SEPARATORS.values():
        fit = _fit(lines, separator)
        if fit is not None:
            fits.append(fit)
    for rule in (even_rows, decimal_commas, earliest_start):  # Each rules some of them out.
        if fits:
            fits = rule(fits)
    if len(fits) > 1:
        left = {fit.separator for fit in fits}
        names = [name for name, separator in SEPARATORS.items() if separator in left]
        options = " or ".join(f"--separator {name}" for name in names)
        raise LineError(f"the cells can be divided in more than one way; pass {options}")
    return fits[0].separator if fits else ","


def even_rows(fits: list[Fit]) -> list[Fit]:
    """Even rows: keep the `fits` that give most rows the same number of cells.

    >>> find_separator(["name|note", "Ann|late, again", "Bo|none", "Cy|none"])
    '|'
    """
    most = max(fit.even_rows for fit in fits)
    return [fit for fit in fits if 2 * fit.even_rows > most and _is_table(fit)]


def decimal_commas(fits: list[Fit]) -> list[Fit]:
    """Decimal commas: drop the comma if another of the `fits` leaves commas only inside numbers.

    >>> find_separator(["1,5;a", "2,5;b"])
    ';'
    """
    others = [fit for fit in fits if fit.separator != ","]
    for fit in others:
        below_header = fit.rows[1:] or fit.rows
        with_commas = [cell.strip() for row in below_header for cell in row if "," in cell]
        if with_commas and all(map(amounts, with_commas)):
            return others
    return fits


def earliest_start(fits: list[Fit]) -> list[Fit]:
    """Earliest start: keep the `fits` that start first, as the header has the true separator.

    Of those, one with no uneven row is better, and spaces are the last choice.

    >>> find_separator(["age,browser", "26,Mozilla (X11; Linux)", "69,Mozilla (Mac; Intel)"])
    ','
    """
    ranks = [(fit.start, fit.even_rows < len(fit.rows), fit.separator == SPACES) for fit in fits]
    return [fit for fit, rank in zip(fits, ranks) if rank == min(ranks)]


def _fit(lines: Sequence[str], separator: str) -> Fit | None:
    """Return how `separator` fits some `lines`, or None if it divides none of them."""
    numbered_rows = split_lines(lines, separator)
    # A run is some rows, one after another, that each have more than one cell.
    groups = groupby(numbered_rows, key=lambda numbered: len(numbered[1]) > 1)
    runs = [list(run) for is_divided, run in groups if is_divided]
    if not runs:
        return None
    longest = max(runs, key=len)
    start, _ = longest[0]
    rows = [cells for _, cells in longest]
    rows_by_width = Counter(map(len, rows))
    return Fit(separator, start, rows, max(rows_by_width.values()))


def _is_table(fit: Fit) -> bool:
    """Return whether enough of the rows of a `fit` are even."""
    if fit.separator != SPACES:
        return 2 * fit.even_rows >= len(fit.rows)
    # Ordinary text is full of spaces, so they must leave no doubt.
    almost_all_even = fit.even_rows >= 0.9 * len(fit.rows) - 1
    header_fits = len(fit.rows[0]) + 1 >= len(fit.rows[-1])
    # In "1, 2, 3" the spaces only follow the true separator.
    are_padding = any(cell.endswith((",", ";", "|")) for row in fit.rows[-2:] for cell in row)
    return almost_all_even and header_fits and not are_padding
