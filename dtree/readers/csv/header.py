"""Whether the row at the top of a CSV file's table is a header.

Each rule gives a verdict, or None if it does not apply. `RULES`, at the end, has their order.
"""

from collections.abc import Callable, Container
from enum import Enum, auto
from typing import NamedTuple

from dtree.data.text import name_key
from dtree.readers.csv.first_rows import ENOUGH_ROWS, FirstRows


class Verdict(Enum):
    """What a row is."""

    HEADER = auto()
    DATA = auto()
    DOUBT = auto()  # It could be either, so the user must say.


class TopRow(NamedTuple):
    """The row at the top of the table, and what is known about it."""

    first: FirstRows
    position: int  # Its index among the first rows.
    known_names: Container[str]  # The `name_key` of each column that the user or the tree names.
    class_column: int
    class_comes_again: bool  # Anywhere in the file.


def judge_top_row(top: TopRow) -> Verdict:
    """Return the verdict of the first rule that applies to the `top` row."""
    for rule in RULES:
        if verdict := rule(top):
            return verdict
    return Verdict.DOUBT


def known_name(top: TopRow) -> Verdict | None:
    """Known name: the `top` row is a header if it has "class", or a name that the user gave.

    Example: "2019,2020,grade" with --class grade.
    """
    for column, cell in enumerate(top.first.cells(top.position)):
        if name_key(cell) in top.known_names and not top.first.comes_again(top.position, column):
            return Verdict.HEADER
    return None


def names_above_numbers(top: TopRow) -> Verdict | None:
    """Names above numbers: the `top` row is a header if it has them, and no sign of being data.

    Example: "size,kind" above "1.5,fern". But "unknown,fern" may be a row with a stray word.
    """
    names = top.first.names_above_numbers(top.position)
    if not names:
        return None
    if not top.class_comes_again and not top.first.words_come_again(top.position):
        return Verdict.HEADER
    if names > 1 and not top.first.has_numbers(top.position):
        return Verdict.HEADER
    return Verdict.DOUBT


def numbered_columns(top: TopRow) -> Verdict | None:
    """Numbered columns: a `top` row that counts from 0 is in doubt, as pandas writes such headers.

    Example: "0,1,2" above "1.5,2.5,1". In a small table of whole numbers it is likely data.
    """
    rows = top.first.rows
    filled = [cell for cell in top.first.cells(top.position) if cell]
    if len(filled) <= 2 or filled != [str(number) for number in range(len(filled))]:
        return None
    has_fractions = any("." in cell for row in rows for cell in row)
    if has_fractions or len(rows) > ENOUGH_ROWS:
        return Verdict.DOUBT
    return None


def only_words(top: TopRow) -> Verdict | None:
    """Only words: with no numbers to go by, the `top` row is a header if none of it comes again.

    Example: "sky,plan" above "sun,go" and "rain,stay". If only a little does, it is in doubt.
    """
    first = top.first
    if first.numeric_columns:
        return None
    repeated = sum(first.comes_again(top.position, column) for column in range(first.width))
    if not top.class_comes_again:
        return Verdict.DOUBT if repeated else Verdict.HEADER
    if repeated < 2 and first.width > 1 and len(first.rows) > ENOUGH_ROWS:
        return Verdict.DOUBT
    return None


def usual_class(top: TopRow) -> Verdict | None:
    """Usual class: the `top` row is data if its class comes again or is empty, or none repeats.

    Example: "1,2,a" above "3,4,b" and "5,6,a".
    """
    first = top.first
    if top.class_comes_again or not first.cells(top.position)[top.class_column]:
        return Verdict.DATA
    below = first.rows[top.position + 1 :]
    classes = [row[top.class_column] for row in below if len(row) == first.width]
    if len(set(classes)) == len(classes):
        return Verdict.DATA
    return None


RULES: list[Callable[[TopRow], Verdict | None]] = [
    known_name,
    names_above_numbers,
    numbered_columns,
    only_words,
    usual_class,
]
