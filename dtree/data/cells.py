"""One column of a table as it was written, before its cells have become values.

Every source of rows gives its columns in this form: an ARFF file, a CSV file, a list of dicts or a
data frame. A long column has few different texts, so each is kept, and later understood, once.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from math import isnan
from typing import NamedTuple

from dtree.data.attribute import Column, index_cells, number_text, pick, recode
from dtree.data.text import without_padding
from dtree.errors import DtreeError, shown


class Origin(NamedTuple):
    """What cells need to know of the table that they came from."""

    rows: Sequence[int]  # Where each cell's row lies in the table.
    error: Callable[[int, str], DtreeError]  # Makes the error for one of those rows and a cause.
    parse_number: Callable[[str], float]  # Raises ValueError, or DtreeError if it is ambiguous.
    decimal_mark: str = "."  # The one that its plain numbers have.
    replacements: Sequence[tuple[str, str]] = ()  # Those made before cells were read as numbers.
    declared: bool = False  # Whether the texts are declared values, and so are exact.


class Cells(NamedTuple):
    """The cells of the column called `name`, which are either texts or plain numbers.

    For texts, `texts` lists the different ones, and `column` has each cell's position in that
    list. The position just past the end is a missing cell. For numbers, `column` has the numbers.
    """

    name: str
    texts: Sequence[str]
    column: Column
    origin: Origin
    are_numbers: bool = False

    def tally(self) -> Counter[str]:
        """Return how many cells hold each text."""
        counts = Counter(self.column)
        return Counter({text: counts[position] for position, text in enumerate(self.texts)})

    def number(self, text: str) -> float | None:
        """Return `text` as a number in this table, or None if it is not clearly one."""
        try:
            return self.origin.parse_number(text)
        except (ValueError, DtreeError):
            return None

    def as_text(self) -> "Cells":
        """Return these cells as texts, if they are numbers."""
        if not self.are_numbers:
            return self
        texts = [None if isnan(number) else number_text(number) for number in self.column]
        return text_cells(self.name, texts, self.origin._replace(declared=False))

    def rewritten(self, new_texts: Sequence[str | None]) -> "Cells":
        """Return these cells with each text replaced by its entry in `new_texts`.

        None makes a cell missing, and texts that become equal are merged.
        """
        different = list(dict.fromkeys(text for text in new_texts if text is not None))
        missing = len(different)
        position_of: dict[str | None, int] = dict(zip(different, range(missing)))
        position_of[None] = missing
        new_positions = [position_of[text] for text in new_texts]
        new_positions.append(missing)  # A cell that was missing stays so.
        column = recode(self.column, new_positions, missing)
        return self._replace(texts=different, column=column)

    def without_unused_texts(self) -> "Cells":
        """Return these cells without the texts that none of them holds."""
        if self.are_numbers:
            return self
        counts = self.tally()
        return self.rewritten([text if counts[text] else None for text in self.texts])

    def subset(self, positions: Sequence[int]) -> "Cells":
        """Return the cells at these `positions`."""
        origin = self.origin._replace(rows=pick(self.origin.rows, positions))
        cells = self._replace(column=pick(self.column, positions), origin=origin)
        return cells.without_unused_texts()

    def error(self, text: str, complaint: str) -> DtreeError:
        """Return the error that makes a `complaint` about the first cell that holds `text`."""
        position = self.column.index(self.texts.index(text))
        if not self.origin.declared:
            text = without_padding(text)
        cause = f"{shown(text)} in column {shown(self.name)} {complaint}"
        return self.origin.error(self.origin.rows[position], cause)


def text_cells(name: str, texts: Sequence[str | None], origin: Origin) -> Cells:
    """Return the column called `name` that has `texts` from an `origin`. None is a missing one."""
    different, positions = index_cells(texts)
    # None may be among the different texts. `rewritten` takes it out, and makes its cells missing.
    return Cells(name, (), positions, origin).rewritten(different)
