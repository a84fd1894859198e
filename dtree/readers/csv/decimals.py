"""Whether a CSV table writes decimals with a point or with a comma."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from dtree.data.numbers import NumberStyle, proved_mark
from dtree.readers.blocks import PlainNumbers
from dtree.readers.table import LineError, Table

_SAMPLE_CELLS, _SAMPLE_ROWS = 5000, 200
_ZERO_LED = re.compile("\0" + r"0\d")


def find_mark(table: Table, rows: Sequence[int], decimal: str | None, doubted: bool) -> str | None:
    """Return the mark that --decimal gives, or that the first of these rows of a table prove.

    A point needs no proof, unless it is doubted or the table has semicolons or commas in cells.
    """
    if decimal:
        return "." if decimal == "point" else ","
    texts: list[str] = []
    for row in rows[: min(_SAMPLE_ROWS, _SAMPLE_CELLS // len(table.headings) + 1)]:
        with suppress(LineError):
            texts += map(str.strip, table.syntax.split_row(table.lines[row]))
    if doubted or table.syntax.separator == ";" or "," in "".join(texts):
        return proved_mark(texts)
    return None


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
