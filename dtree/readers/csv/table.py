"""The CSV reader: a table as a spreadsheet exports it."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from dtree.data.cells import tidy
from dtree.data.numbers import BLANKS, amounts
from dtree.data.read_options import ReadOptions
from dtree.data.schema import Schema
from dtree.errors import DtreeError, FileError, plural, shown
from dtree.files import MAX_BYTES
from dtree.readers.csv import layout
from dtree.readers.table import Heading, LineError, Syntax, Table

_SAMPLE_ROWS, _MOST_FOOTER_ROWS = 200, 5
_TOTALS = re.compile(r"(?i)(grand )?(totals?|sum):?")


def read_csv(path: str, lines: list[str], options: ReadOptions, schema: Schema | None) -> Table:
    """Return the table in the lines of a CSV file. For later rows, pass the training schema."""
    found = _Finder(path, lines, options, schema)
    headings = [Heading(name, found.top) for name in found.names]
    syntax = Syntax(found.split_row, str, found.separator, '"', None, dict.fromkeys(BLANKS, "nan"))
    return Table(
        path, lines, found.rows, headings, syntax, False, found.has_header, found.notes
    ).checked()


class _Finder:
    """Finds the table in a file."""

    def __init__(
        self, path: str, lines: list[str], options: ReadOptions, schema: Schema | None
    ) -> None:
        """Look in the lines of the file at a path, by the options and any training schema."""
        self.path, self.lines, self.notes = path, lines, list[str]()
        csv.field_size_limit(MAX_BYTES)
        known = [*schema.attributes, schema.target] if schema else []
        training = list(schema.conventions.columns) if schema else []
        self._values = {value for attribute in known for value in attribute.values}
        class_name = known[-1].name if known else options.class_name or "class"
        names = {name.casefold() for name in (class_name, *training)}
        try:
            sample_lines = list(islice(filter(str.strip, lines), _SAMPLE_ROWS))
            self.separator = layout.find_separator(sample_lines, names if known else ())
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
        sample = [list(map(tidy, cells)) for _, cells in self._parse(self.rows[:_SAMPLE_ROWS])]
        if sample[0][0].casefold().removeprefix("# ") in names:  # As NumPy starts a header.
            sample[0][0] = sample[0][0].removeprefix("# ")
        try:
            top, self.has_header = layout.find_top(sample, names, self._values, options.header)
            del sample[:top], self.rows[:top]
            self._name_columns(sample, training, class_name)
        except DtreeError as doubt:
            raise self.error(self.rows[0], str(doubt)) from None
        if top:
            self.notes.append(f"{path}: left out {plural(top, 'row')} above the table")
        self._drop_footer(sample)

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
            header = self.lines[first_row]  # Files that were joined repeat it.
            self.rows = [row for row in self.rows if self.lines[row] != header]
            del sample[0]
        else:
            self.names = layout.names_by_position(width, len(first), training, class_name)
        self.top = first_row

    def _drop_footer(self, sample: list[list[str]]) -> None:
        """Leave out totals and remarks at the end, unless they are values, as in the `sample`."""
        for row in reversed(self.rows[1:][-_MOST_FOOTER_ROWS:]):
            cells = list(map(tidy, next(self._parse([row]))[1]))
            words = [cell for cell in cells if cell.strip("-") and not amounts(cell)]
            others = sample[: len(self.rows) - 1]
            if len(words) != 1 or any(words[0] in values for values in (self._values, *others)):
                return
            is_remark = len(self.names) > 2 and " " in words[0] and sum(map(bool, cells)) == 1
            if not (is_remark or _TOTALS.fullmatch(words[0])):
                return
            self.notes.append(f"{self.path}:{row + 1}: left out {shown(words[0])}, below the table")
            self.rows.pop()

    def error(self, row: int, cause: str) -> DtreeError:
        """Return the error for a cause on a row's line."""
        return FileError(self.path, row + 1, cause)

    def split_row(self, line: str) -> list[str]:
        """Return the cells of a line, one for each column."""
        width = len(self.names)
        cells = next(csv.reader([line], delimiter=self.separator, skipinitialspace=True))
        if len(cells) < width or "".join(cells[width:]).strip():
            advice = "add or remove" if len(cells) < width else "quote any cell that has"
            cause = f"{plural(len(cells), 'cell')} where the table has {width}"
            raise LineError(f"{cause}; {advice} a {self.separator!r}")
        return cells[:width]
