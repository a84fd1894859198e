"""What can be seen in the first rows of a CSV file. The rules for its layout are built on this.

A *name* is a word that does not come again in its column. A header has names above numbers, and a
row of data has a class that comes again. A row is known here by its index among the first rows.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from dtree.data.numbers import amounts, is_blank
from dtree.data.text import name_key
from dtree.readers.csv.splitting import CsvText

SAMPLE_ROWS = 200
MOST_TITLE_ROWS = 30
ENOUGH_ROWS = 20  # Among fewer, it says little that a value does not come again.


class FirstRows:
    """The first `rows` of a file as tidied cells, with the table's usual `width`."""

    def __init__(self, text: CsvText, lines: list[int], missing: Iterable[str]) -> None:
        """Survey the first of the `lines` of `text` that are not empty, given `missing` words."""
        self.text = text
        self.lines = lines  # All of them, and not only the first.
        self.rows = [text.cells(line) for line in lines[:SAMPLE_ROWS]]
        self._missing = {"", "?", *missing}
        self._amounts = cache(amounts)
        # On a tie the lower rows decide, since titles are at the top.
        rows_by_width = Counter(len(row) for row in reversed(self.rows))
        self.width, _ = rows_by_width.most_common(1)[0]
        self._even_rows = [(row + [""] * self.width)[: self.width] for row in self.rows]
        full_rows = [row for row in self.rows if len(row) == self.width]
        self.numeric_columns = [
            column for column, cells in enumerate(zip(*full_rows)) if self._are_numbers(cells)
        ]

    def _are_numbers(self, cells: Sequence[str]) -> bool:
        """Return whether most of a column's `cells`, from its first number on, are numbers."""
        filled = [cell for cell in cells[: 2 * MOST_TITLE_ROWS] if cell not in self._missing]
        are_numbers = [not self.is_word(cell) for cell in filled]
        if True not in are_numbers:
            return False
        from_first_number = are_numbers[are_numbers.index(True) :]
        return 2 * sum(from_first_number) > len(from_first_number)

    def is_word(self, cell: str) -> bool:
        """Return whether `cell` is neither a number nor missing."""
        return cell not in self._missing and not self._amounts(cell)

    def is_missing(self, cell: str) -> bool:
        """Return whether `cell` is one of the ways to write a missing number."""
        return cell in self._missing or is_blank(cell)

    def cells(self, index: int) -> list[str]:
        """Return the row at `index`, cut or padded to the table's width."""
        return self._even_rows[index]

    def comes_again(self, index: int, column: int) -> bool:
        """Return whether the cell at `index` and `column` is found below it in that column."""
        row = self.rows[index]
        cell = self.cells(index)[column]
        if not cell:
            return False
        below = self.rows[index + 1 :]
        matches = [other for other in below if column < len(other) and other[column] == cell]
        if any(other != row for other in matches):
            return True
        if not matches:
            return False
        # Only exact copies of the row have it. Joined files repeat their header in just that way.
        may_be_header = self.numeric_columns and all(map(self.is_word, filter(None, row)))
        return not may_be_header

    def comes_again_in_file(self, index: int, column: int) -> bool:
        """Return what `comes_again` does for `index` and `column`, looking to the file's end."""
        cell = self.cells(index)[column]
        if not cell:
            return False
        lines = self.text.lines
        own_text = lines[self.lines[index]]
        may_be_header = not any(map(self._amounts, self.rows[index]))
        start_of_cell = cell.split('"')[0]  # A quote inside it is doubled in the file.
        for line in self.lines[index + 1 :]:
            if start_of_cell not in lines[line]:  # Most lines need not be split.
                continue
            if may_be_header and lines[line] == own_text:
                continue
            other = self.text.cells(line)
            if column < len(other) and other[column] == cell:
                return True
        return False

    def word_columns(self, index: int) -> list[int]:
        """Return the columns in which the row at `index` has a word."""
        return [column for column, cell in enumerate(self.cells(index)) if self.is_word(cell)]

    def words_come_again(self, index: int) -> bool:
        """Return whether any word of the row at `index` comes again in its column."""
        return any(self.comes_again(index, column) for column in self.word_columns(index))

    def names_above_numbers(self, index: int) -> int:
        """Return above how many columns of numbers the row at `index` has a name."""
        cells = self.cells(index)
        # A dash on its own may be a missing number, or a zero.
        worded = [
            column for column in self.numeric_columns if self.is_word(cells[column].strip("-–"))
        ]
        return sum(not self.comes_again(index, column) for column in worded)

    def has_numbers(self, index: int) -> bool:
        """Return whether the row at `index` has anything but a word in a column of numbers."""
        cells = self.cells(index)
        return any(
            cells[column] and not self.is_word(cells[column]) for column in self.numeric_columns
        )

    def is_all_names(self, index: int) -> bool:
        """Return whether nothing in the row at `index` looks like data."""
        if self.has_numbers(index) or self.words_come_again(index):
            return False
        return self.names_above_numbers(index) > 0 or not self.numeric_columns

    def fullness(self, index: int) -> int:
        """Return how many different cells the row at `index` has, besides dashes."""
        row = self.rows[index]
        different = len(set(row) - {"", "-"})
        if not row[0]:  # A header is full even though its index column has no name.
            different += 1
        return different

    def class_column(self, index: int, class_name: str | None) -> int:
        """Return the class's column, if the table starts at `index` and has this `class_name`."""
        if class_name:
            own_names = [name_key(cell) for cell in self.cells(index)]
            numbered_names = [f"x{number}" for number in range(1, self.width + 1)]
            for names in (own_names, numbered_names):
                if name_key(class_name) in names:
                    return names.index(name_key(class_name))
        # Otherwise the class is the last column that has anything in it.
        last_used = 0
        for row in self.rows:
            for column, cell in enumerate(row[: self.width]):
                if cell and column > last_used:
                    last_used = column
        return last_used
