"""One column of a table as it was written, on its way to numbers or codes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from math import isnan
from typing import NamedTuple

from dtree.data.attribute import Attribute, Codes, Column, Item, look_up, number_text, pick, recode
from dtree.errors import DtreeError, shown

_INVISIBLE = str.maketrans("\u00a0\u202f", "  ", "\0\ufeff\u200b")


class Origin(NamedTuple):
    """What cells need to know of the table that they came from."""

    parse_number: Callable[[str], float]  # Raises ValueError, or DtreeError if it is ambiguous.
    error: Callable[[int, str], DtreeError]  # Words a cause for the row at a position.
    declared: bool = False  # Whether types and values were declared, and so are exact.


class Cells(NamedTuple):
    """Plain numbers, or codes for an attribute whose values are the different texts."""

    attribute: Attribute
    column: Column
    origin: Origin

    @property
    def name(self) -> str:
        """Return the column's name."""
        return self.attribute.name

    @property
    def texts(self) -> tuple[str, ...]:
        """Return the different texts, in order of appearance unless they were declared."""
        return self.attribute.values

    def tally(self) -> Counter[str]:
        """Return how many cells hold each text that occurs."""
        counts = Counter(self.column)
        return Counter({text: counts[at] for at, text in enumerate(self.texts) if at in counts})

    def number(self, text: str) -> float | None:
        """Return a text as a number in this table, or None if it is not clearly one."""
        try:
            return self.origin.parse_number(text)
        except (ValueError, DtreeError):
            return None

    def as_text(self) -> "Cells":
        """Return these cells as text, if they are plain numbers."""
        if not self.attribute.numeric:
            return self
        texts = (None if isnan(number) else number_text(number) for number in self.column)
        return text_cells(self.name, texts, self.origin._replace(declared=False))

    def rewritten(self, texts: Sequence[str | None]) -> "Cells":
        """Return these cells with a new text for each of theirs. None makes a cell missing."""
        attribute = Attribute(self.name, dict.fromkeys(text for text in texts if text is not None))
        return Cells(attribute, self.codes(attribute, texts), self.origin)

    def codes(self, attribute: Attribute, values: Iterable[str | None]) -> Codes:
        """Return the column in an attribute's codes, given the value that each text stands for."""
        table = [*map(attribute.code, values), attribute.missing]
        return recode(self.column, table, attribute.missing)

    def subset(self, rows: Sequence[int]) -> "Cells":
        """Return the cells of these rows. Unless declared, texts that they lack are forgotten."""
        origin = self.origin._replace(error=lambda at, cause: self.origin.error(rows[at], cause))
        cells = Cells(self.attribute, pick(self.column, rows), origin)
        if self.attribute.numeric or origin.declared:
            return cells
        present = cells.tally()
        return cells.rewritten([text if text in present else None for text in self.texts])

    def error(self, text: str, complaint: str) -> DtreeError:
        """Return the error that makes a complaint about the first cell with this text."""
        row = self.column.index(self.attribute.codes[text])
        return self.origin.error(row, f"{shown(text)} in column {shown(self.name)} {complaint}")


def index_cells(cells: Sequence[Item]) -> tuple[list[Item], Sequence[int]]:
    """Return the different cells in order of appearance, and each cell's position among them."""
    positions: dict[Item, int] = defaultdict(count().__next__)
    codes = look_up(positions, cells)
    return list(positions), codes


def text_cells(name: str, texts: Iterable[str | None], origin: Origin) -> Cells:
    """Return the named column of these texts, of which None is a missing one, from an origin."""
    different, codes = index_cells(list(texts))
    return Cells(Attribute(name, []), codes, origin).rewritten(different)


def tidy(text: str) -> str:
    """Return a text without the differences that a reader cannot see."""
    if not text.isascii() or "\0" in text:
        from unicodedata import normalize

        text = normalize("NFC", text.translate(_INVISIBLE))
    return text.strip()


def unwrap(text: str) -> str:
    """Return a text without any quotes around it."""
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] in "'\"" else text
