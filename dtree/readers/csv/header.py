"""Finding the header among the first rows of a CSV file.

A *name* is a word that does not come again in its column. A header has names above numbers, and a
row of data has a class that comes again.
"""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from functools import cache

from dtree.data.numbers import amounts

Row = Sequence[str]

MOST_TITLE_ROWS = 30
_ENOUGH_ROWS = 20  # Among fewer, it says little that a value does not come again.


class FirstRows:
    """The first rows of a file, as tidied cells."""

    def __init__(self, rows: Sequence[Row], missing: Iterable[str]) -> None:
        """Survey the rows, given the user's words for a missing cell."""
        self.rows, self._gaps = rows, {"", "?", *missing}
        self.width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
        # A missing cell passes for a number.
        self.is_number = cache(lambda cell: cell in self._gaps or bool(amounts(cell)))
        body = [row for row in rows if len(row) == self.width]
        self.numeric = [at for at, cells in enumerate(zip(*body)) if self._are_numbers(cells)]

    def _are_numbers(self, cells: Row) -> bool:
        """Return whether most of a column's cells, from its first number on, are numbers."""
        filled = (cell for cell in cells[: 2 * MOST_TITLE_ROWS] if cell not in self._gaps)
        kinds = list(map(self.is_number, filled))
        return True in kinds and 2 * sum(kinds) > len(kinds) - kinds.index(True)

    def cells(self, at: int) -> Row:
        """Return the row at a position, made as wide as the table."""
        return [*self.rows[at], *[""] * self.width][: self.width]

    def comes_again(self, at: int, column: int) -> bool:
        """Return whether a cell is found below in its column, other than in a copy of a header."""
        row, cell = self.rows[at], self.cells(at)[column]
        may_be_copied = self.numeric and not any(self.is_number(each) for each in row if each)
        below = (other for other in self.rows[at + 1 :] if other != row or not may_be_copied)
        return bool(cell) and any(other[column : column + 1] == [cell] for other in below)

    def words_come_again(self, at: int) -> bool:
        """Return whether any word of the row at a position comes again in its column."""
        cells = enumerate(self.cells(at))
        return any(
            not self.is_number(cell) and self.comes_again(at, place) for place, cell in cells
        )

    def names_above_numbers(self, at: int) -> int:
        """Return above how many columns of numbers the row at a position has a name."""
        cells = self.cells(at)
        words = (each for each in self.numeric if not self.is_number(cells[each].strip("-–")))
        return sum(not self.comes_again(at, each) for each in words)

    def has_numbers(self, at: int) -> bool:
        """Return whether the row at a position has a number in a column of numbers."""
        cells = self.cells(at)
        return any(cells[each] and self.is_number(cells[each]) for each in self.numeric)

    def fullness(self, at: int) -> int:
        """Return how many different cells the row at a position has, besides dashes."""
        first, *rest = self.rows[at]
        return len({first, *rest} - {"", "-"}) + (not first)  # An index column has no name.

    def is_title(self, at: int) -> bool:
        """Return whether the row at a position is a comment, or a single name in a wider table."""
        row = self.rows[at]
        if row[0].startswith("#") and (row[0][1:2] in (" ", "#") or len(row) != self.width):
            return True
        filled = [place for place, cell in enumerate(row[: self.width]) if cell]
        if self.width < 2 or len(filled) != 1:
            return False
        return not (
            len(row) == self.width
            and (self.is_number(row[filled[0]]) or self.comes_again(at, filled[0]))
        )

    def is_all_names(self, at: int) -> bool:
        """Return whether nothing in the row at a position looks like data."""
        if self.has_numbers(at) or self.words_come_again(at):
            return False
        return self.names_above_numbers(at) > 0 or not self.numeric

    def top(self) -> int:
        """Return the position where the table starts, below titles and details of an export."""
        first = range(min(len(self.rows), MOST_TITLE_ROWS))
        top = next((at for at in first if not self.is_title(at)), 0)
        fullest = self.fullness(top)
        for at in first[top + 1 :]:
            if fullest >= self.width or not self.numeric and self.words_come_again(at - 1):
                break
            if self.fullness(at) > fullest or len(self.rows[top]) > self.width:
                if len(self.rows[at]) <= self.width and self.is_all_names(at):
                    top = at
                fullest = self.fullness(at)
        return top

    def is_header(
        self, at: int, known: Container[str], class_at: int, class_again: bool
    ) -> bool | None:
        """Return whether the row at a position is a header, or None if it could be data too.

        `known` holds names that the user gave, case-folded. The row's class is in the column
        `class_at`, and may or may not be found again in the file.
        """
        cells, names = self.cells(at), self.names_above_numbers(at)
        if any(
            cell.casefold() in known and not self.comes_again(at, place)
            for place, cell in enumerate(cells)
        ):
            return True
        if names:
            if (
                not (class_again or self.words_come_again(at))
                or names > 1
                and not self.has_numbers(at)
            ):
                return True
            return None
        numbered = [cell for cell in cells if cell]
        if len(numbered) > 2 and numbered == list(map(str, range(len(numbered)))):
            fractions = any("." in cell for row in self.rows for cell in row)
            if fractions or len(self.rows) > _ENOUGH_ROWS:
                return None  # As pandas names columns that have no names.
        if not self.numeric:
            again = [self.comes_again(at, place) for place, cell in enumerate(cells) if cell]
            if not (class_again or any(again)):
                return True
            if (
                not class_again
                or sum(again) < 2
                and self.width > 1
                and len(self.rows) > _ENOUGH_ROWS
            ):
                return None
        classes = [row[class_at] for row in self.rows[at + 1 :] if len(row) == self.width]
        is_data = class_again or not cells[class_at] or len(set(classes)) == len(classes)
        return False if is_data else None

    def is_units(self, at: int, header: int) -> bool | None:
        """Return whether a row gives the units of the header above, or None if it may be one."""
        if at >= len(self.rows) - 1 or not self.numeric or not self.is_all_names(at):
            return False
        cells = [cell for cell in self.rows[at] if cell]
        if all(cell[0] in "([" for cell in cells) or self.fullness(at) < self.fullness(header):
            return True
        return None

    def lacks_row_names(self, at: int) -> bool:
        """Return whether the header at a position is one cell short, as R writes it."""
        body = [row for row in self.rows[at + 1 :] if len(row) == self.width]
        names = {row[0] for row in body if "." not in row[0] or not self.is_number(row[0])}
        short = len(self.rows[at]) + 1 == self.width > 2
        return short and len(names) == len(body) and any(row[-1] for row in body)
