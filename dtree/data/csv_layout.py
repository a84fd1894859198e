"""Finding the table in a CSV file, from its first rows: the separator, the header, the width."""

import csv
from collections import Counter
from collections.abc import Container, Iterable, Sequence

from dtree.data.csv_numbers import readings
from dtree.errors import DtreeError

Row = Sequence[str]

_MOST_TITLE_ROWS = 30


def find_separator(lines: Sequence[str]) -> str:
    """Return the separator that gives most of `lines` one and the same number of cells."""

    def agreement(separator: str) -> int:
        """Return how many lines `separator` splits into the usual number of cells, if over one."""
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(map(len, rows)).most_common(1)
        return widths[0][1] if widths and widths[0][0] > 1 else 0

    # A comma comes last because it is also a decimal mark, and titles rarely hold the others.
    votes = {separator: agreement(separator) for separator in "\t;,"}
    most = max(votes.values())
    return next((each for each, count in votes.items() if count > 0.8 * most), ",")


def filled_width(row: Row) -> int:
    """Return the length of `row` without its empty cells at the end."""
    return max((place + 1 for place, cell in enumerate(row) if cell), default=0)


def find_top(rows: Sequence[Row], expected: Container[str], header: str | None) -> tuple[int, bool]:
    """Return which of `rows` starts the table, and whether it is a header.

    `expected` holds likely column names, case-folded. `header` is "yes" or "no" if the user said.
    """
    filled = [sum(map(bool, row)) for row in rows]
    usual_length = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    fullest = max(count for count, row in zip(filled, rows) if len(row) == usual_length)
    first_full = next(place for place, count in enumerate(filled) if count >= fullest)
    # A title is a row of one cell. Export details and group names fill only part of a row.
    start = next(place for place, row in enumerate(rows) if fullest < 2 or not is_title(row))
    if header == "no":
        return start, False
    body = [row for row in rows[first_full + 1 :] if len(row) == usual_length]
    if not _has_number(rows[first_full]) and any(map(_has_number, body[:7])):
        body = [row for row in body if row != rows[first_full]]  # Joined files repeat the header.
    places = range(min(first_full, _MOST_TITLE_ROWS) + 1)
    scores = {
        place: sum(_votes(rows[place], body, expected))
        for place in places
        if filled[place] * 2 >= fullest
    }
    best = max(scores, key=lambda place: (scores[place], filled[place]), default=start)
    score = scores.get(best, -1)
    if score > 0 or score == 0 and not _has_number(rows[best]):
        return best, True
    if header == "yes":
        return start, True
    if _may_be_numbered_header(rows[start], body):
        raise DtreeError("this row could be a header or data; pass --header yes or --header no")
    return start, False


def _has_number(row: Row) -> bool:
    """Return whether any cell of `row` is a number."""
    return any(cell and readings(cell) for cell in row)


def is_title(row: Row) -> bool:
    """Return whether `row` holds a single cell, and that no number."""
    cells = [cell for cell in row if cell]
    return len(cells) == 1 and not readings(cells[0])


def _votes(row: Row, body: Sequence[Row], expected: Container[str]) -> Iterable[int]:
    """Yield for each cell how much it suggests that `row` names the columns of `body`.

    A cell in `expected` settles it. Otherwise a name is unlike the cells below it.
    """
    for place, cell in enumerate(row):
        below = [other[place] for other in body if place < len(other) and other[place]]
        if not cell:
            continue
        if cell.casefold() in expected and cell not in below:
            yield 2 * len(row)
        elif 2 * sum(bool(readings(other)) for other in below[:7]) > len(below[:7]):
            yield -2 if readings(cell) else 2
        elif cell in below:
            yield -2
        elif len(set(below)) < len(below):
            yield 1


def _may_be_numbered_header(row: Row, body: Sequence[Row]) -> bool:
    """Return whether `row`, above `body`, could be names such as 0,1,2 or 2019,2020,grade."""
    if len(body) < 20:
        return False
    if len(row) > 2 and list(row) == list(map(str, range(len(row)))):
        return True
    labels = {other[-1] for other in body}
    return not readings(row[-1]) and row[-1] not in labels and len(labels) * 10 <= len(body)
