"""The CSV reader: a table as a spreadsheet exports it."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from unicodedata import normalize

from dtree.data import csv_layout, csv_numbers
from dtree.data.dataset import Attribute
from dtree.data.reading import Reading
from dtree.data.sheet import Sheet
from dtree.errors import DtreeError, FileError, plural, shown
from dtree.files import MAX_BYTES

_SAMPLE_ROWS, _MOST_FOOTER_ROWS = 200, 5
_SPACES = str.maketrans("\u00a0\u202f", "  ", "\0\ufeff\u200b")
_TOTALS = re.compile(r"(?i)(grand )?(totals?|sum):?")


class CsvSheet(Sheet):
    """A CSV file. A cell's spelling is its text, with any spaces around it."""

    syntax = '"'
    blanks = dict.fromkeys(csv_numbers.BLANKS, "nan")

    def __init__(
        self, path: str, lines: list[str], reading: Reading, known: Sequence[Attribute]
    ) -> None:
        """Find the table in the `lines` of `path`, by `reading`.

        For rows to test or label, `known` holds the training set's attributes, its class last.
        """
        super().__init__(path, lines)
        csv.field_size_limit(MAX_BYTES)
        self._missing = {"", "?", *reading.missing}
        self._values = {value for attribute in known for value in attribute.values}
        class_name = known[-1].name if known else reading.class_name or "class"
        names = {name.casefold() for name in (class_name, *reading.training_columns)}
        try:
            sample_lines = list(islice(filter(str.strip, lines), _SAMPLE_ROWS))
            self.separator = csv_layout.find_separator(sample_lines, names if known else ())
        except csv.Error as error:
            raise self.error(0, f"this is not a CSV file ({error})") from None
        self._join_broken_cells()
        self._padding = self.separator + ' \t"\x1a'
        # A lone pair of quotes is how a table of one column shows a missing cell.
        gap = None if any(self.separator in line for line in sample_lines) else '""'
        self.rows = [
            at for at, line in enumerate(lines) if line.strip(self._padding) or line == gap
        ]
        if not self.rows:
            raise self.error(0, "the file is empty")
        sample = [list(map(_tidy, cells)) for _, cells in self._parse(self.rows[:_SAMPLE_ROWS])]
        if sample[0][0].casefold().removeprefix("# ") in names:  # As NumPy starts a header.
            sample[0][0] = sample[0][0].removeprefix("# ")
        try:
            top, self.has_header = csv_layout.find_top(sample, names, self._values, reading.header)
            del sample[:top], self.rows[:top]
            self._name_columns(sample, reading.training_columns, class_name)
        except DtreeError as doubt:
            raise FileError(path, self.rows[0] + 1, str(doubt)) from None
        if top:
            self.notes.append(f"{path}: left out {plural(top, 'row')} above the table")
        self.check_names()
        self._drop_footer(sample)
        self._numbers = csv_numbers.NumberStyle(sample, self.separator, reading)
        self.decimal_mark = self._numbers.mark

    def _join_broken_cells(self) -> None:
        """Move the rest of a quoted cell that holds line breaks up to the line where it starts."""
        lines = self.lines
        for row in [row for row, line in enumerate(lines) if '"' in line and line.count('"') % 2]:
            rest = (lines[later] + "\n" for later in range(row, len(lines)))
            reader = csv.reader(rest, delimiter=self.separator, skipinitialspace=True, strict=True)
            try:
                next(reader)
            except csv.Error:
                raise self.error(
                    row, 'a quote is not closed; write one inside a cell as ""'
                ) from None
            end = row + reader.line_num
            lines[row:end] = ["\n".join(lines[row:end])] + [""] * (end - row - 1)

    def _parse(self, rows: Sequence[int]) -> Iterator[tuple[int, list[str]]]:
        """Yield each of `rows` with its cells, however many they are."""
        lines = [self.lines[row] for row in rows]
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        for count, row in enumerate(rows, 1):
            try:
                cells = next(reader)
            except csv.Error as error:
                raise self.error(row, f"this row cannot be read ({error})") from None
            if reader.line_num != count:
                raise self.error(row, 'a quote is not closed; write one inside a cell as ""')
            yield row, cells

    def _name_columns(self, sample: list[list[str]], training: list[str], class_name: str) -> None:
        """Name the columns of the `sample`: by its header, or like `training` and `class_name`."""
        first, first_row = sample[0], self.rows[0]
        width = len(first)
        if not first[-1]:  # Columns at the end that are empty in every row are not columns.
            lines = (self.lines[row] for row in self.rows)
            ends = (line[len(line.rstrip(self._padding)) :] for line in lines)
            width -= min((end.count(self.separator) for end in ends), default=0)
        if self.has_header:
            self.names = [name or f"column {at}" for at, name in enumerate(first[:width], 1)]
            self.unnamed = set(self.names) - set(first)
            header = self.lines[first_row]  # Files that were joined repeat it.
            self.rows = [row for row in self.rows if self.lines[row] != header]
            del sample[0]
        else:
            self.names = csv_layout.names_by_position(width, len(first), training, class_name)
        self.name_rows = [first_row] * len(self.names)

    def _drop_footer(self, sample: list[list[str]]) -> None:
        """Leave out totals and remarks at the end, unless they are values, as in the `sample`."""
        for row in reversed(self.rows[1:][-_MOST_FOOTER_ROWS:]):
            cells = list(map(_tidy, next(self._parse([row]))[1]))
            words = [cell for cell in cells if cell.strip("-") and not csv_numbers.readings(cell)]
            others = sample[: len(self.rows) - 1]
            if len(words) != 1 or any(words[0] in values for values in (self._values, *others)):
                return
            is_remark = len(self.names) > 2 and " " in words[0] and sum(map(bool, cells)) == 1
            if not (is_remark or _TOTALS.fullmatch(words[0])):
                return
            self.notes.append(f"{self.path}:{row + 1}: left out {shown(words[0])}, below the table")
            self.rows.pop()

    def error(self, row: int, cause: str) -> DtreeError:
        """Return the error for `cause` on the line `row`, which may be a header in disguise."""
        if not self.has_header and [row] == self.name_rows[:1]:
            cause += " (if this row is a header, pass --header yes)"
        return super().error(row, cause)

    def split(self, rows: Sequence[int]) -> Iterator[list[str]]:
        """Yield the cells of each of `rows`, one for each column."""
        width = len(self.names)
        for row, cells in self._parse(rows):
            if len(cells) != width:
                if len(cells) < width or "".join(cells[width:]).strip():
                    advice = "add or remove" if len(cells) < width else "quote any cell that has"
                    raise self.error(
                        row,
                        f"{plural(len(cells), 'cell')} where the table has {width};"
                        f" {advice} a {self.separator!r}",
                    )
                del cells[width:]
            yield cells

    def text(self, spelling: str) -> str | None:
        """Return the value that `spelling` stands for, or None if it is missing."""
        text = _tidy(spelling)
        return None if text in self._missing else text

    def floats(self, cells: Sequence[str]) -> list[float]:
        """Return `cells` as numbers if all are plainly written, or raise ValueError."""
        return super().floats(self._numbers.with_points(cells))

    def number(self, text: str) -> float:
        """Return `text` as a number. Raise ValueError if it is none, DtreeError if it is two."""
        return self._numbers.read(text)


def _tidy(spelling: str) -> str:
    """Return `spelling` without the differences that a reader cannot see."""
    if not spelling.isascii() or "\0" in spelling:
        spelling = normalize("NFC", spelling.translate(_SPACES))
    return spelling.strip()
