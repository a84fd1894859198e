"""Whether a CSV table writes decimals with a point or with a comma."""

import re
from collections.abc import Callable, Container, Sequence
from contextlib import suppress

from dtree.data.numbers import NumberStyle, doubt, proved_mark
from dtree.errors import shown
from dtree.readers.blocks import PlainNumbers
from dtree.readers.table import LineError, Table

_SAMPLE_CELLS, _SAMPLE_ROWS = 5000, 200
_THOUSANDS = re.compile(r"[-€ ]*[1-9]\d?\d?[.,]\d{3}[ €]*")
_UNITS = re.compile(r"[-€ ]*\d{1,3}[ €]*")
_ZERO_LED = re.compile("\0" + r"0\d")


def find_mark(
    table: Table, rows: Sequence[int], decimal: str | None, doubted: bool, used: Container[str]
) -> str | None:
    """Return the mark that --decimal gives, or that the first of these rows of a table prove.

    A point needs no proof, unless it is doubted or the table has semicolons or commas in cells.
    With no proof, a column that is used must not look like grouped whole numbers.
    """
    if decimal:
        return "." if decimal == "point" else ","
    sample: dict[int, list[str]] = {}
    for row in rows[: min(_SAMPLE_ROWS, _SAMPLE_CELLS // len(table.headings) + 1)]:
        with suppress(LineError):
            sample[row] = list(map(str.strip, table.syntax.split_row(table.lines[row])))
    texts = [text for cells in sample.values() for text in cells]
    grouped = [
        (heading.name, cells)
        for heading, cells in zip(table.headings, zip(*sample.values()))
        if heading.name in used and _look_grouped(cells)
    ]
    if not (doubted or grouped or table.syntax.separator == ";" or "," in "".join(texts)):
        return None
    mark = proved_mark(texts)
    if grouped and mark is None:
        name, cells = grouped[0]
        row, text = next(pair for pair in zip(sample, cells) if _THOUSANDS.fullmatch(pair[1]))
        raise table.error(row, f"{shown(text)} in column {shown(name)} {doubt(text)}")
    return mark


def _look_grouped(cells: Sequence[str]) -> bool:
    """Return whether a column's marks may all group thousands, as in 972 and 1.806, or 1.806 €."""
    if not all(_THOUSANDS.fullmatch(each) or _UNITS.fullmatch(each) for each in cells if each):
        return False
    marked = set(filter(_THOUSANDS.fullmatch, cells))
    return len(marked) >= 5 and any("€" in each or _UNITS.fullmatch(each) for each in cells)


def number_readers(
    table: Table, mark: str | None, training_mark: str | None
) -> tuple[Callable[[str], float], PlainNumbers]:
    """Return how to read one number of a table, and many plain ones, given the known marks."""
    # Without proof, trust only the mark that goes with the separator, if training agrees.
    usual = "," if table.syntax.separator == ";" else "."
    style = NumberStyle(mark, usual if training_mark in (None, usual) else None)

    def with_points(cells: Sequence[str]) -> Sequence[str]:
        """Return cells for `float` to read, or raise ValueError if they need more care."""
        joined = "\0".join(cells)
        if _ZERO_LED.search("\0" + joined.replace(" ", "")):
            raise ValueError  # A code, such as 0450.
        if (style.mark or style.usual) == ".":
            return cells
        if "." in joined or not (style.mark or style.usual) or joined.count("\0") >= len(cells):
            raise ValueError
        return joined.replace(",", ".").split("\0")

    return style.parse, with_points
