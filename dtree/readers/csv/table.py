"""The CSV reader: finding the table in a file as a spreadsheet or a program saved it."""

import csv
import re
from collections.abc import Sequence
from functools import partial
from itertools import islice

from dtree.data.cells import tidy, unwrap
from dtree.data.numbers import BLANKS, amounts
from dtree.data.read_options import ReadOptions
from dtree.data.schema import MISSING_WORDS, Schema, name_key
from dtree.errors import FileError, plural, shown
from dtree.files import MAX_BYTES
from dtree.readers.csv.header import MOST_TITLE_ROWS, FirstRows
from dtree.readers.csv.separator import SPACES, find_separator, split_lines
from dtree.readers.table import Heading, LineError, Syntax, Table

_SAMPLE_ROWS, _MOST_FOOTER_ROWS = 200, 5
_TOTALS = re.compile(r"(?i)(grand )?(totals?|sum):?")
_COUNTED = re.compile(r"# \S+ ")  # "# of rooms" is a name, where "# x" starts a comment.
_UNCLOSED = 'a quote is not closed; write one inside a cell as ""'


def read_csv(path: str, lines: list[str], options: ReadOptions, schema: Schema | None) -> Table:
    """Return the table in the lines of a CSV file. For later rows, pass the training schema."""
    csv.field_size_limit(MAX_BYTES)
    file = _CsvFile(path, lines, options, schema)
    try:
        return file.table()
    except (LineError, csv.Error) as fault:
        raise FileError(path, file.line + 1, str(fault)) from None


def split_row(separator: str, width: int, line: str) -> list[str]:
    """Return the cells of a line, by a separator, in a table of this width."""
    try:
        cells, *rest = split_lines([line, "end"], separator)
    except csv.Error as error:
        raise LineError(f"this row cannot be read ({error})") from None
    if not rest:
        raise LineError(_UNCLOSED)
    cells = cells or [""]
    if len(cells) != width and (len(cells) < width or "".join(cells[width:]).strip()):
        advice = "add or remove" if len(cells) < width else "quote any cell that has"
        cause = f"{plural(len(cells), 'cell')} where the table has {width}"
        raise LineError(f"{cause}; {advice} a {separator!r}")
    return cells[:width]


class _CsvFile:
    """A file in which the table is being found. `rows` are the lines that may still be data."""

    def __init__(
        self, path: str, lines: list[str], options: ReadOptions, schema: Schema | None
    ) -> None:
        """Start on the lines of the file at a path, with the options and any training schema."""
        self.path, self.lines, self.options, self.schema = path, lines, options, schema
        self.separator, self.line, self.rows, self.notes = ",", 0, list[int](), list[str]()
        names = [options.class_name or "class", *options.ignore, *options.nominal, *options.numeric]
        self._values: set[str] = set()
        if schema:
            attributes = [*schema.attributes, schema.target]
            names = [*schema.conventions.columns, *(each.name for each in attributes)]
            self._values = {value for each in attributes for value in each.values}
        self._names = set(map(name_key, names))

    def table(self) -> Table:
        """Return the table, or raise LineError about `line`."""
        self._find_separator()
        self._join_broken_cells()
        empty = self._find_rows()
        sample = [self._cells(row) for row in self.rows[:_SAMPLE_ROWS]]
        first = FirstRows(sample, self.options.missing)
        top, has_header = self._find_top(first)
        headings = self._headings(first, top) if has_header else self._numbered_headings(first, top)
        self._drop_above(first, top, has_header)
        end = self._drop_below(first, len(headings))
        if self.schema:  # A row of empty cells is to be labelled too.
            start = headings[0].line if has_header else -1
            gaps = [row for row in empty if start < row < end and self._is_row(row, headings)]
            self.rows = sorted(self.rows + gaps)
        split = partial(split_row, self.separator, len(headings))
        special = '"\t' if self.separator == SPACES else '"'
        blanks = dict.fromkeys([*BLANKS, *MISSING_WORDS], "nan")
        syntax = Syntax(split, str, self.separator, special, None, blanks)
        doubt = not has_header and self.options.header is None
        hint = " (if this row is a header, pass --header yes)" * doubt
        return Table(
            self.path, self.lines, self.rows, headings, syntax, False, has_header, self.notes, hint
        )

    def _find_separator(self) -> None:
        """Find the separator, unless the user gave it."""
        filled = list(
            islice((at for at, line in enumerate(self.lines) if line.strip()), _SAMPLE_ROWS)
        )
        sample = [self.lines[at] for at in filled]
        self.line = filled[0] if filled else 0
        if self.options.separator:
            self.separator = self.options.separator
        elif self.schema and sample and sample[0].strip(' "').casefold() in self._names:
            self.separator = ";"  # There is one column, so any comma is a decimal mark.
        else:
            self.separator = find_separator([line for line in sample if line[0] != "#"] or sample)

    def _join_broken_cells(self) -> None:
        """Move the rest of a quoted cell that holds line breaks up to the line where it starts."""
        lines = self.lines
        opened = [at for at, line in enumerate(lines) if '"' in line and line.count('"') % 2]
        for self.line in opened:
            rest = (lines[later] + "\n" for later in range(self.line, len(lines)))
            reader = csv.reader(rest, delimiter=self.separator, skipinitialspace=True, strict=True)
            try:
                next(reader)
            except csv.Error:
                if lines[self.line].startswith("#"):
                    continue
                raise LineError(_UNCLOSED) from None
            row = slice(self.line, self.line + reader.line_num)
            lines[row] = ["\n".join(lines[row]), *[""] * (reader.line_num - 1)]

    def _cells(self, row: int) -> list[str]:
        """Return the cells of a row, however many they are, as plain text."""
        cells = next(split_lines([self.lines[row]], self.separator), [])
        return [unwrap(tidy(cell)) for cell in cells]

    def _find_rows(self) -> list[int]:
        """Keep as `rows` the lines that have something in a cell. Return the others."""
        padding = self.separator + ' \t"\x1a'
        empty = [
            at
            for at, line in enumerate(self.lines)
            if not line.strip(padding) and not "".join(self._cells(at)).strip("\x1a")
        ]
        skipped = set(empty)
        self.rows = [at for at in range(len(self.lines)) if at not in skipped]
        if not self.rows:
            self.line = 0
            raise LineError("the file is empty")
        return empty

    def _is_row(self, line: int, headings: list[Heading]) -> bool:
        """Return whether a line with nothing in its cells is a row under these headings."""
        if len(headings) > 1 or self.lines[line]:
            return len(self._cells(line)) >= len(headings)
        # With one column, an empty cell is an empty line, unless every other line is empty.
        return (
            bool(self.rows) and line < self.rows[-1] and any(self.lines[headings[0].line + 1 :: 2])
        )

    def _find_top(self, first: FirstRows) -> tuple[int, bool]:
        """Return which of the first rows starts the table, and whether it is a header."""
        top, said = first.top(), self.options.header
        if self.schema and said != "no":
            known = [
                sum(name_key(cell) in self._names for cell in row)
                for row in first.rows[:MOST_TITLE_ROWS]
            ]
            if any(known):
                return known.index(max(known)), True
            while top and self._values.intersection(first.rows[top - 1]):
                top -= 1
        self.line = self.rows[top]
        if said:
            return top, said == "yes"
        class_at = self._class_place(first, top)
        class_again = self._comes_again(top, class_at, first.cells(top)[class_at])
        is_header = first.is_header(top, self._names, class_at, class_again)
        if self.schema:
            return top, bool(is_header) and self._values.isdisjoint(first.rows[top])
        comment = self._without_hash(top - 1) if top else []
        if not is_header and len(set(comment)) == len(comment) == first.width:
            return top - 1, True  # As NumPy writes a header.
        if is_header is None:
            raise LineError("this row could be a header or data; pass --header yes or --header no")
        if not (is_header or class_again):
            self.notes.append(
                f"{self.path}:{self.line + 1}: this row is taken as data;"
                " if it is a header, pass --header yes"
            )
        return top, is_header

    def _without_hash(self, at: int) -> list[str]:
        """Return the cells of the row at a position among `rows` if it is a comment, else none."""
        line = self.lines[self.rows[at]]
        cells = next(split_lines([line[2:]], self.separator), []) if line.startswith("# ") else []
        return list(map(tidy, cells))

    def _class_place(self, first: FirstRows, top: int) -> int:
        """Return the column that is the class if the first rows have no header at their top."""
        name = (self.options.class_name or "").casefold()
        names = [cell.casefold() for cell in first.cells(top)]
        numbered = [f"x{place}" for place in range(1, first.width + 1)]
        last = max(
            at
            for row in first.rows
            for at, cell in enumerate(row)
            if cell and at < first.width or not at
        )
        return next((each.index(name) for each in (names, numbered) if name and name in each), last)

    def _comes_again(self, top: int, place: int, cell: str) -> bool:
        """Return whether a cell of the top row is in its column again, in a row that differs."""
        written, line = cell.split('"')[0], self.lines[self.rows[top]]
        copies_count = bool(amounts(cell)) or any(map(amounts, self._cells(self.rows[top])))
        rows = (row for row in self.rows[top + 1 :] if written in self.lines[row])
        return bool(cell) and any(
            self._cells(row)[place : place + 1] == [cell]
            and (copies_count or self.lines[row] != line)
            for row in rows
        )

    def _used_width(self, cells: Sequence[str]) -> int:
        """Return how many columns a first row has, less those at the end that are always empty."""
        if cells[-1]:
            return len(cells)
        padding = self.separator + ' \t"'
        lines = (self.lines[row] for row in self.rows if row >= self.line)
        return len(cells) - min(
            line[len(line.rstrip(padding)) :].count(self.separator) for line in lines
        )

    def _headings(self, first: FirstRows, top: int) -> list[Heading]:
        """Return the columns that the header at the top of the first rows names."""
        self.line = self.rows[top]
        names = first.rows[top]
        if (bare := self._without_hash(top)) and not _COUNTED.match(names[0]):
            names = bare
        names = names[: self._used_width(names)]
        headings = [
            Heading(name or f"column {at}", self.line, unnamed=not name)
            for at, name in enumerate(names, 1)
        ]
        if first.lacks_row_names(top):
            return [Heading("row names", self.line, unusable="identifiers"), *headings]
        below = first.rows[top + 1 :]
        if len(below) > 1 and all(len(row) < len(names) or any(row[len(names) :]) for row in below):
            cause = f"this row has {plural(len(names), 'cell')}, but those below have {first.width}"
            raise LineError(
                f"{cause}; correct it or, if it is a title, pass --skip {self.line + 1}"
            )
        return headings

    def _numbered_headings(self, first: FirstRows, top: int) -> list[Heading]:
        """Return the columns of first rows that have no header: x1, x2, ..., class."""
        self.line, cells = self.rows[top], first.rows[top]
        width = self._used_width(cells)
        names = [*(f"x{place}" for place in range(1, width)), "class"]
        if self.schema:  # They must be the training table's, with or without its class.
            trained, target = self.schema.conventions.columns, self.schema.target.name
            if not trained or any(
                name not in (f"x{at}", "class", target) for at, name in enumerate(trained, 1)
            ):
                raise LineError("there is no header, but columns are matched by name; add one")
            choices = list(trained), [name for name in trained if name != target]
            names = next((each for each in choices if width <= len(each) <= len(cells)), [])
            if not names:
                raise LineError(
                    f"{plural(width, 'column')} and no header, but training had {len(trained)}"
                )
        return [Heading(name, self.line) for name in names]

    def _drop_above(self, first: FirstRows, top: int, has_header: bool) -> None:
        """Leave out the first rows up to the top, any header there, and a row of units."""
        if top:
            self.notes.append(f"{self.path}: left out {plural(top, 'row')} above the table")
        start = top + has_header
        while (
            has_header
            and start < len(first.rows)
            and first.rows[start][0][:2] == "# "
            and first.is_all_names(start)
        ):
            start += 1
        if has_header and (is_units := first.is_units(start, top)) is not False:
            self.line, header = self.rows[start], self.rows[top]
            if is_units is None:
                raise LineError(
                    f"this row has no number; if it gives units, pass --skip {self.line + 1}; if it"
                    f" is the header, --skip {header + 1}; if data, give its words to --missing"
                )
            self.notes.append(f"{self.path}:{self.line + 1}: left out a row of units")
            start += 1
        copy = self.lines[self.rows[top]] if has_header else None  # Joined files repeat it.
        self.rows = [row for row in self.rows[start:] if self.lines[row] != copy]

    def _drop_below(self, first: FirstRows, width: int) -> int:
        """Leave out comments, and totals and remarks at the end. Return where the table ends."""
        lines, end = self.lines, len(self.lines)
        comments = {
            row
            for row in self.rows
            if lines[row][0] == "#" and len(self._cells(row)) != first.width
        }
        if comments:
            self.rows = [row for row in self.rows if row not in comments]
            self.notes.append(
                f"{self.path}:{min(comments) + 1}: left out {plural(len(comments), 'comment')}"
            )
        for row in reversed(self.rows[1:][-_MOST_FOOTER_ROWS:]):
            cells = self._cells(row)
            words = [cell for cell in cells if cell.strip("-") and not amounts(cell)]
            others = [each for each in first.rows if each != cells]
            if len(words) != 1 or any(words[0] in values for values in (self._values, *others)):
                break
            is_alone = " " in cells[0] and not any(cells[1:]) and (width > 2 or len(cells) < width)
            if not (is_alone or _TOTALS.fullmatch(words[0])):
                break
            self.notes.append(f"{self.path}:{row + 1}: left out {shown(words[0])}, below the table")
            self.rows.pop()
            end = self.rows[-1]
        return end
