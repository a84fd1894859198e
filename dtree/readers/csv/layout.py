"""Finding the table in a CSV file, from its first rows: the separator, the header, the width."""

import csv
from collections import Counter
from collections.abc import Container, Iterable, Sequence

from dtree.data.numbers import amounts
from dtree.errors import DtreeError, plural

Row = Sequence[str]

_MOST_TITLE_ROWS = 30
_ENOUGH_ROWS = 20  # Among fewer, it says little that a value does not come again.


def find_separator(lines: Sequence[str], names: Container[str]) -> str:
    """Return the separator that splits most `lines` alike; `names` are likely column names."""
    if lines and lines[0].strip().casefold() in names:
        return ";"  # There is one column, so any comma is a decimal mark.

    def agreement(separator: str) -> int:
        """Return how many lines `separator` splits into the usual number of cells, if over one."""
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(map(len, rows)).most_common(1)
        return widths[0][1] if widths and widths[0][0] > 1 else 0

    # A comma comes last because it is also a decimal mark, and titles rarely hold the others.
    votes = {separator: agreement(separator) for separator in "\t;,"}
    most = max(votes.values())
    return next((each for each, count in votes.items() if count > 0.8 * most), ",")


def find_top(
    rows: Sequence[Row], names: Container[str], values: Container[str], header: str | None
) -> tuple[int, bool]:
    """Return which of `rows` starts the table, and whether it is a header.

    `names` holds likely column names, case-folded, and `values` known nominal values. `header` is
    "yes" or "no" if the user said.
    """
    filled = [sum(map(bool, row)) for row in rows]
    usual_length = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    fullest = max(count for count, row in zip(filled, rows) if len(row) == usual_length)
    first_full = next(place for place, count in enumerate(filled) if count >= fullest)
    start = next(at for at, row in enumerate(rows) if fullest < 2 or not _is_title(row, values))
    if header == "no":
        return start, False
    body = [row for row in rows[first_full + 1 :] if len(row) == usual_length]
    if not _has_number(rows[first_full]) and any(map(_has_number, body[:7])):
        body = [row for row in body if row != rows[first_full]]  # Joined files repeat the header.
    # Export details and names of groups of columns fill only part of a row.
    scores = {
        place: sum(_votes(rows[place], body, names, values))
        for place in range(min(first_full, _MOST_TITLE_ROWS) + 1)
        if filled[place] * 2 >= fullest
    }
    best = max(scores, key=lambda place: (scores[place], filled[place]), default=start)
    score = scores.get(best, -1)
    if score > 0 or score == 0 and not _has_number(rows[best]):
        return best, True
    if header == "yes":
        return next((at for at in scores if len(rows[at]) == usual_length), start), True
    if _may_be_numbered_header(rows[start], body):
        raise DtreeError("this row could be a header or data; pass --header yes or --header no")
    return start, False


def names_by_position(width: int, length: int, training: Row, class_name: str) -> list[str]:
    """Return names for headerless rows of `length` cells, of which the first `width` are used.

    They must fit any `training` columns, with or without the one named `class_name`.
    """
    if not training:
        return [*(f"x{place}" for place in range(1, width)), "class"]
    if any(name not in (f"x{at}", "class", class_name) for at, name in enumerate(training, 1)):
        raise DtreeError("there is no header, but columns are matched by name; add one")
    for names in (training, [name for name in training if name != class_name]):
        if width <= len(names) <= length:
            return list(names)
    raise DtreeError(f"{plural(width, 'column')} and no header, but training had {len(training)}")


def _has_number(row: Row) -> bool:
    """Return whether any cell of `row` is a number."""
    return any(cell and amounts(cell) for cell in row)


def _is_title(row: Row, values: Container[str]) -> bool:
    """Return whether `row` holds a single cell, which is no number and none of `values`."""
    cells = [cell for cell in row if cell]
    return len(cells) == 1 and not amounts(cells[0]) and cells[0] not in values


def _votes(
    row: Row, body: Sequence[Row], names: Container[str], values: Container[str]
) -> Iterable[float]:
    """Yield for each cell how much it suggests that `row` names the columns of `body`.

    One of the likely `names` settles it. Otherwise a name is unlike `values` and the cells below.
    """
    for place, cell in enumerate(row):
        below = [other[place] for other in body if place < len(other) and other[place]]
        if not cell:
            continue
        if cell.casefold() in names and cell not in below:
            yield 2 * len(row)
        elif 2 * sum(bool(amounts(other)) for other in below[:7]) > len(below[:7]):
            yield -2 if amounts(cell) else 2
        elif cell in below or cell in values:
            yield -2
        elif len(set(below)) < len(below):
            yield 1 if len(below) >= _ENOUGH_ROWS else 0.25


def _may_be_numbered_header(row: Row, body: Sequence[Row]) -> bool:
    """Return whether `row`, above `body`, could be names such as 0,1,2 or 2019,2020,grade."""
    numbered = [cell for cell in row if cell]
    if len(numbered) > 2 and numbered == list(map(str, range(len(numbered)))):
        return len(body) >= _ENOUGH_ROWS or any("." in cell for other in body for cell in other)
    labels = {other[-1] for other in body}
    is_new_label = not amounts(row[-1]) and row[-1] not in labels
    return is_new_label and len(body) >= max(_ENOUGH_ROWS, 10 * len(labels))
