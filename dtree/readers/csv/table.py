"""From a CSV file to a `Dataset`.

A CSV file is an ARFF file whose header has to be inferred. `layout.py` finds the table in the
file, and the `inference` package judges what its columns are.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial

from dtree.data.attribute import look_up
from dtree.data.cells import Cells, Origin
from dtree.data.numbers import BLANKS, NumberStyle, doubt, is_blank
from dtree.data.read_options import ReadOptions
from dtree.data.schema import MISSING_WORDS, Conventions, Schema, assign_roles
from dtree.data.text import tidy
from dtree.data.values import first_fault_of
from dtree.dataset import Dataset
from dtree.errors import FileError, plural, shown
from dtree.files import has_stray_bytes
from dtree.inference.decimal_mark import doubtful_number, proved_mark
from dtree.inference.table import Outline, infer_table
from dtree.readers.blocks import Syntax, read_in_blocks
from dtree.readers.csv.first_rows import SAMPLE_ROWS
from dtree.readers.csv.layout import find_layout
from dtree.readers.csv.splitting import SPACES, has_padded_quotes, written_cells, written_rows
from dtree.readers.table import DecimalMarks, LineError, Table

_SAMPLE_CELLS = 5000
_NAN_FOR_BLANKS = dict.fromkeys([*BLANKS, *MISSING_WORDS], "nan")
# These look at cells that each start with a NUL.
_LEADING_ZERO = re.compile("\0" + r"0\d")
_LONG_INTEGER = re.compile("\0" + r"\d{16}")  # More digits than a float is sure to hold.


class CsvTable(Table):
    """A CSV file whose layout has been found."""

    declared = False

    def __init__(
        self, path: str, lines: list[str], options: ReadOptions, schema: Schema | None
    ) -> None:
        """Find the table in the `lines` of the file at `path`, by `options` and any `schema`."""
        layout = find_layout(path, lines, options, schema)
        self.path = path
        self.encoding = options.encoding
        self.lines = lines
        self.rows = layout.rows
        self.names = layout.columns.names
        self.first_line = layout.first_line
        self.has_header = layout.has_header
        self.notes = layout.notes
        self._separator = layout.separator
        self._columns = layout.columns
        self._may_have_header = not layout.has_header and options.header is None
        if has_stray_bytes("".join(self.names)):
            raise self.stray_byte_error(self.first_line)

    def training_set(self, rows: Sequence[int], options: ReadOptions) -> Dataset:
        """Return those of the `rows` that have a class, read by the user's `options`."""
        if len(self.names) == 1:
            cause = "there is only one column; pass the character between cells to --separator"
            raise self.error(self.first_line, cause)
        roles = assign_roles(self.names, options)
        columns = self._columns
        left_out = {}
        if columns.row_names in set(roles.features) - roles.nominal - roles.numeric:
            left_out[columns.row_names] = "identifiers"
            roles = roles._replace(features=roles.features[1:])  # They are the first column.
        used = set(roles.features) - roles.nominal
        mark = self.decimal_mark(rows, options, used, in_doubt=False)
        names = {roles.class_name, *roles.features}
        cells = self.read_cells(rows, names, {roles.class_name, *roles.nominal}, DecimalMarks(mark))

        missing = list(options.missing)
        conventions = Conventions(self.names, mark, missing, options.lookalikes, declared=False)
        outline = Outline(len(self.rows), columns.written, columns.unnamed, left_out)
        inferred = infer_table(cells, roles, conventions, outline)
        data = Dataset.from_stored(inferred.schema, inferred.columns, inferred.labels)
        data.notes = inferred.notes
        data.left_out = inferred.left_out
        return data

    def read_cells(
        self,
        rows: Sequence[int],
        names: Collection[str],
        as_text: Collection[str],
        marks: DecimalMarks,
    ) -> dict[str, Cells]:
        """Return the cells in `rows` of the columns with these `names`, some of them `as_text`.

        Numbers are read by the decimal `marks` that are known.
        """
        # Without proof, only the mark that goes with the separator is trusted, if training agrees.
        usual = "," if self._separator == ";" else "."
        if marks.training in (None, usual):
            style = NumberStyle(marks.own, usual)
        else:
            style = NumberStyle(marks.own, None)
        trusted_mark = style.mark or style.usual
        replacements = []  # Those that `_for_float` will make.
        if has_padded_quotes(look_up(self.lines, rows[:SAMPLE_ROWS]), self._separator):
            replacements.append(('"', ""))
        if trusted_mark == ",":
            replacements.append((",", "."))
        origin = Origin(rows, self.error, style.parse, trusted_mark or ".", replacements)

        special = '"\t' if self._separator == SPACES else '"'
        for_float = partial(_for_float, trusted_mark, replacements)
        syntax = Syntax(self._separator, special, _NAN_FOR_BLANKS, for_float=for_float)
        wanted = {index: name for index, name in enumerate(self.names) if name in names}
        columns = read_in_blocks(self, syntax, wanted, set(names) - set(as_text), origin)
        first_fault_of(self.refuse_stray_bytes, columns)
        return {cells.name: cells for cells in columns}

    def split_row(self, row: int) -> list[str]:
        """Return the cells of `row` as they are written, one for each column."""
        try:
            cells = written_cells(self.lines[row], self._separator)
        except LineError as fault:
            raise self.error(row, str(fault)) from None
        width = len(self.names)
        if len(cells) == width:
            return cells
        if len(cells) > width and not any(map(tidy, cells[width:])):
            return cells[:width]  # Spreadsheets often add empty cells at the end.
        cause = f"{plural(len(cells), 'cell')} where the table has {width}"
        advice = "add or remove" if len(cells) < width else "quote any cell that has"
        raise self.error(row, f"{cause}; {advice} a {self._separator!r}")

    def split_rows(self, rows: Sequence[int]) -> list[list[str]]:
        """Return what `split_row` does for each of the `rows`, in one pass if they allow it."""
        lines = [self.lines[row] for row in rows]
        cells_by_row = written_rows(lines, self._separator, len(self.names))
        if cells_by_row is None:  # Some row is uneven or broken, so take them one at a time.
            return super().split_rows(rows)
        return cells_by_row

    def decimal_mark(
        self, rows: Sequence[int], options: ReadOptions, used: Collection[str], in_doubt: bool
    ) -> str | None:
        """Return the mark that `options` give, or that the first `rows` prove, or else None.

        A point needs no proof, unless it is `in_doubt` or the table has semicolons or commas in
        cells. With no proof, a column that is `used` must not look like grouped whole numbers.
        """
        if options.decimal:
            return "." if options.decimal == "point" else ","
        sample = self._sample(rows)
        texts = []
        doubts = []
        for name, cells in zip(self.names, zip(*sample.values())):
            column = _filled_texts(cells, options.missing)
            texts += column
            if name in used and (text := doubtful_number(column)):
                row = next(row for row, cell in zip(sample, cells) if tidy(cell) == text)
                cause = f"{shown(text)} in column {shown(name)} {doubt(text)}"
                doubts.append(self.error(row, cause))
        may_use_commas = self._separator == ";" or "," in "".join(texts)
        if not (in_doubt or doubts or may_use_commas):
            return None
        mark = proved_mark(texts)
        if doubts and mark is None:
            raise doubts[0]
        return mark

    def _sample(self, rows: Sequence[int]) -> dict[int, list[str]]:
        """Return the cells of the first few `rows`, by row."""
        first_rows = rows[: min(SAMPLE_ROWS, _SAMPLE_CELLS // len(self.names) + 1)]
        sample = {}
        for row in first_rows:
            with suppress(FileError):  # A broken row is reported when all the rows are read.
                sample[row] = self.split_row(row)
        return sample

    def error(self, line: int, cause: str) -> FileError:
        """Return the error for a `cause` on a `line`, with a hint if that may be a header."""
        if self._may_have_header and line == self.first_line:
            cause += " (if this row is a header, pass --header yes)"
        return super().error(line, cause)


def _filled_texts(cells: Sequence[str], missing: Iterable[str]) -> list[str]:
    """Return the different `cells`, tidied, that are neither blank nor `missing` words."""
    texts = map(tidy, dict.fromkeys(cells))
    return [text for text in texts if not is_blank(text) and text not in missing]


def _for_float(
    mark: str | None, replacements: list[tuple[str, str]], cells: Sequence[str]
) -> Sequence[str]:
    """Return `cells` with `replacements` made, for `float` to read by this decimal `mark`.

    Raise ValueError if they need more care than that.
    """
    joined = "\0".join(cells)  # One long text is much quicker to search than each cell.
    if mark != "." and "." in joined:
        raise ValueError  # The points may group thousands.
    for old, new in replacements:
        joined = joined.replace(old, new)
    unpadded = "\0" + joined.replace(" ", "")
    # One leading zero makes codes of a column. Long identifiers show in any few of its cells.
    if _LEADING_ZERO.search(unpadded) or _LONG_INTEGER.search(unpadded[:500]):
        raise ValueError
    if not replacements:
        return cells
    replaced = joined.split("\0")
    if len(replaced) != len(cells):  # A cell has a NUL of its own.
        raise ValueError
    return replaced
