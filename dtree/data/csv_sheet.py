"""The CSV reader: a table as a spreadsheet exports it."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from unicodedata import normalize

from dtree.data import csv_layout, csv_numbers
from dtree.data.reading import Reading
from dtree.data.sheet import Sheet
from dtree.errors import DtreeError, plural, shown

_SAMPLE_ROWS, _MOST_FOOTER_ROWS = 200, 5
_SPACES = str.maketrans("\u00a0\u202f", "  ", "\0\ufeff\u200b")
_TOTALS = re.compile(r"(?i)(grand )?(totals?|sum):?")


class CsvSheet(Sheet):
    """A CSV file. A cell's spelling is its text, with any spaces around it."""

    syntax = '"'
    blanks = dict.fromkeys(csv_numbers.BLANKS, "nan")

    def __init__(
        self, path: str, lines: list[str], reading: Reading, expected: Collection[str]
    ) -> None:
        """Find the table in the `lines` of `path`, by `reading`; `expected` are known features."""
        super().__init__(path, lines)
        self._missing = {"", "?", *reading.missing}
        self._numbers_may_be_missing = any(map(_is_figure, reading.missing))
        try:
            sample_lines = list(islice(filter(str.strip, lines), _SAMPLE_ROWS))
            self.separator = csv_layout.find_separator(sample_lines)
        except csv.Error as error:
            raise self.error(0, f"this is not a CSV file ({error})") from None
        self._join_broken_cells()
        padding = self.separator + ' \t"\x1a'
        self.rows = [row for row, line in enumerate(lines) if line.strip(padding)]
        if not self.rows:
            raise self.error(0, "the file is empty")
        sample = [list(map(_tidy, cells)) for _, cells in self._parse(self.rows[:_SAMPLE_ROWS])]
        self._read_header(sample, reading, expected)
        self.check_names()
        self._drop_footer(sample)
        self._usual_mark = "," if self.separator == ";" else "."
        self._mark = {"point": ".", "comma": ","}.get(reading.decimal or "")
        cells = list(islice(chain.from_iterable(sample), 5000))
        if not self._mark and (self.separator == ";" or "," in "".join(cells)):
            self._mark = csv_numbers.decimal_mark(cells)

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

    def _read_header(
        self, sample: list[list[str]], reading: Reading, expected: Collection[str]
    ) -> None:
        """Name the columns from the `sample` of first rows, by `reading`; see `expected` above."""
        likely = {name.casefold() for name in ("class", reading.class_name or "", *expected)}
        try:
            top, has_header = csv_layout.find_top(sample, likely, reading.header)
        except DtreeError as doubt:
            raise self.error(self.rows[0], str(doubt)) from None
        if top:
            self.notes.append(f"{self.path}: left out {plural(top, 'row')} above the table")
        del sample[:top], self.rows[:top]
        first, first_row = sample[0], self.rows[0]
        width = max(csv_layout.filled_width(row) for row in sample if len(row) == len(first))
        self.names = [f"x{place + 1}" for place in range(width)]
        self.name_rows = [first_row] * width
        if has_header:
            self.names = [name or spare for name, spare in zip(first, self.names)]
            self.unnamed = {spare for name, spare in zip(first, self.names) if not name}
            header = self.lines[first_row]  # Files that were joined repeat it.
            self.rows = [row for row in self.rows if self.lines[row] != header]
            del sample[0]
        elif self.names and self.names[-1] not in expected:
            self.names[-1] = "class"

    def _drop_footer(self, sample: list[list[str]]) -> None:
        """Leave out totals and remarks at the end, unless they are values in the `sample`."""
        for row in reversed(self.rows[1:][-_MOST_FOOTER_ROWS:]):
            cells = list(map(_tidy, next(self._parse([row]))[1]))
            caption = next(filter(None, cells), "")
            is_remark = len(self.names) > 2 and csv_layout.is_title(cells) and " " in caption
            if not (is_remark or _TOTALS.fullmatch(caption)):
                return
            if any(caption in other for other in sample[: len(self.rows) - 1]):
                return
            self.notes.append(f"{self.path}:{row + 1}: left out {shown(caption)}, below the table")
            self.rows.pop()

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
        if self._numbers_may_be_missing:
            raise ValueError
        if (self._mark or self._usual_mark) == ",":
            joined = "\0".join(cells)
            if "." in joined:
                raise ValueError
            pointed = joined.replace(",", ".").split("\0")
            cells = pointed if len(pointed) == len(cells) else cells
        return super().floats(cells)

    def number(self, text: str) -> float:
        """Return `text` as a number. Raise ValueError if it is none, DtreeError if it is two."""
        found = csv_numbers.readings(text)
        if not found:
            raise ValueError
        if len(found) == 1 or "." not in text and "," not in text:
            return found.popitem()[1]
        if not self._mark and self._usual_mark not in text:
            either = " or ".join(f"{number:g}" for number in found.values())
            raise DtreeError(f"could be {either}; pass --decimal point or --decimal comma")
        return found[self._mark or self._usual_mark]


def _is_figure(word: str) -> bool:
    """Return whether `word` has a digit, and so might pass for a number."""
    return any(map(str.isdigit, word))


def _tidy(spelling: str) -> str:
    """Return `spelling` without the differences that a reader cannot see."""
    if not spelling.isascii() or "\0" in spelling:
        spelling = normalize("NFC", spelling.translate(_SPACES))
    return spelling.strip()
