"""Finding and opening a data set's files: a pair of them, or one that is to be divided."""

import os
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from dtree.data.read_options import ReadOptions
from dtree.data.sampling import Division, Folds, hold_out
from dtree.data.schema import Schema
from dtree.dataset import Dataset
from dtree.errors import DtreeError, FileError
from dtree.files import MAX_BYTES, read_lines
from dtree.readers.arff import ArffTable
from dtree.readers.new_rows import read_new_rows, read_new_table
from dtree.readers.table import DecimalMarks, Table

EXTENSIONS = (".arff", ".csv")
MAX_CELLS = 100_000_000

_TOO_MANY_CELLS = f"the table is over the limit of {MAX_CELLS:,} cells; use fewer rows or columns"


class NotFoundError(DtreeError):
    """A data file that the user named is not there."""


class Paths(NamedTuple):
    """A data set's name, its training file, and its test file if it has one."""

    name: str
    train: str
    test: str | None


class DataFiles:
    """The training and test rows of a data set. The test file is opened only when asked for."""

    def __init__(
        self, paths: Paths, options: ReadOptions, test_fraction: float = 0.5, seed: int = 1
    ) -> None:
        """Open the training file.

        Args:
            paths: The data set's files.
            options: How they are to be read.
            test_fraction: The share of the rows to test on, if there is no test file.
            seed: The seed of the shuffle that picks those rows, and folds.
        """
        if options != ReadOptions():  # The defaults need no check.
            options = options.checked()
        self.paths = paths
        self.options = options
        self.seed = seed
        self.table = open_table(paths.train, options)
        if paths.test is None:
            self.division = hold_out(self.table.rows, test_fraction, seed)
        else:
            self.division = Division(self.table.rows, [])

    def training_set(self, rows: Sequence[int] | None = None) -> Dataset:
        """Return the training rows, or else these `rows` of the training file."""
        table = self.table
        try:
            data = table.training_set(self.division.train if rows is None else rows, self.options)
        except FileError as fault:
            read = partial(table.training_set, options=self.options)
            raise table.earliest_fault(fault, read) from None
        except DtreeError as error:  # It concerns the whole file.
            raise FileError(table.path, None, str(error)) from None
        data.notes = [*table.notes, *(f"{table.path}: {note}" for note in data.notes)]
        return data

    def test_set(self, schema: Schema, rows: Sequence[int] | None = None) -> Dataset:
        """Return the test rows, or else these `rows` of the training file, as `schema` has them."""
        if rows is None and self.paths.test is not None:
            table = open_table(self.paths.test, self.options, schema, partner=self.table)
            return read_new_table(table, schema, self.options, scored=True)
        mark = schema.conventions.decimal_mark
        marks = DecimalMarks(own=mark, training=mark)
        read = partial(read_new_rows, self.table, schema=schema, scored=True, marks=marks)
        try:
            data = read(self.division.test if rows is None else rows)
        except FileError as fault:
            raise self.table.earliest_fault(fault, read) from None
        data.unknown.clear()  # Rows of the training file cannot be written in some other way.
        return data

    def forget_text(self) -> None:
        """Free the training file's text, which is large, unless test rows are still in it."""
        if not self.division.test:
            self.table.lines.clear()

    def folds(self, count: int, schema: Schema) -> Folds:
        """Return `count` folds of the one file, or of the training file, which has `schema`."""
        labels = self.test_set(schema.only(()), self.table.rows).labels
        return Folds(self.table.rows, labels, count, self.seed)


def read_new_file(path: str, schema: Schema, options: ReadOptions, scored: bool) -> Dataset:
    """Return the rows of the file at `path`, read by `options`, in the terms of `schema`.

    Their classes are read too if they are to be `scored`.
    """
    options = options.checked()
    return read_new_table(open_table(path, options, schema), schema, options, scored)


def open_table(
    path: str, options: ReadOptions, schema: Schema | None = None, partner: Table | None = None
) -> Table:
    """Return a file's table, in whichever format it has.

    Args:
        path: The file.
        options: How it is to be read.
        schema: For new rows, what training learned. It helps to find a CSV file's header.
        partner: The training file, if the options were meant for that. A line is then skipped
            only where it is the same in both files.
    """
    # A huge file's cells are counted before it is loaded. A cell takes about two bytes or more,
    # so for a smaller file the check at the end of this function is soon enough.
    if os.access(path, os.R_OK) and 2 * MAX_CELLS < os.path.getsize(path) <= MAX_BYTES:
        _refuse_too_many_cells(path)
    lines = read_lines(path, options.encoding)
    start = "".join(lines[:2])[:99].replace(" ", "")
    if start.startswith('{"format":"dtree-model"'):
        raise FileError(path, 1, "this file is a saved dtree model, not a table")

    skipped = {number: lines[number - 1] for number in options.skip if number <= len(lines)}
    for number, text in skipped.items():
        if partner is None or partner.skipped.get(number) == text:
            lines[number - 1] = ""

    # A pipe has no extension, so the first line that is not an ARFF comment is looked at too.
    first_line = next((line for line in lines if line.strip()[:1] not in ("", "%")), "")
    has_arff_header = first_line.lstrip().lower().startswith(("@relation", "@attribute"))
    table: Table
    if has_arff_header or os.path.splitext(path)[1].lower() == ".arff":
        table = ArffTable(path, lines, options.encoding)
    else:
        from dtree.readers.csv.table import CsvTable

        table = CsvTable(path, lines, options, schema)
    table.skipped = skipped

    most_rows = MAX_CELLS // len(table.names)
    if len(table.rows) > most_rows:
        raise table.error(table.rows[most_rows], _TOO_MANY_CELLS)
    return table


def _refuse_too_many_cells(path: str) -> None:
    """Refuse the file at `path` if it has too many cells, without holding it in memory."""
    cells = 0
    with open(path, "rb") as file:
        while chunk := file.read(1 << 18):
            # Beside tabs or semicolons, commas may be decimal marks.
            separator = next((byte for byte in (b"\t", b";") if byte in chunk), b",")
            cells += chunk.count(separator) + chunk.count(b"\n")
            if cells > MAX_CELLS:
                raise FileError(path, None, _TOO_MANY_CELLS)


def locate(dataset: str, folder: str, test_path: str | None) -> Paths:
    """Return the files of `dataset`, a name in `folder` or a path, with any given `test_path`."""
    stem = os.path.join(folder, dataset)
    name = os.path.basename(dataset)
    training_files = [f"{stem}_train{extension}" for extension in EXTENSIONS]
    test_files = [f"{stem}_test{extension}" for extension in EXTENSIONS]
    single_files = [stem + extension for extension in EXTENSIONS]

    if train_path := _first_file(training_files):  # A pair: heart_train.arff and heart_test.arff.
        same_format = test_files[training_files.index(train_path)]
        test_path = test_path or _first_file([same_format, *test_files]) or same_format
    elif train_path := _first_file(single_files):  # One file: segment.arff.
        pass
    elif train_path := _first_file([dataset, stem]):  # A path: data/sales.csv.
        name = os.path.splitext(name)[0]
    else:
        wanted = dataset if os.path.splitext(dataset)[1] else training_files[0]
        known = ", ".join(_names_in(folder)) or "none (`dtree samples` adds some)"
        raise NotFoundError(f"{wanted} does not exist; data sets in {folder}: {known}")
    if test_path is not None and not _first_file([test_path]):
        raise NotFoundError(f"the test file {test_path} does not exist")
    return Paths(name, train_path, test_path)


def _first_file(paths: list[str]) -> str | None:
    """Return the first of the `paths` that is a file or a pipe."""
    for path in paths:
        if os.path.exists(path) and not os.path.isdir(path):
            return path
    return None


def _names_in(folder: str) -> list[str]:
    """Return the names of the data sets in `folder`."""
    if not os.path.isdir(folder):
        return []
    names = set()
    for file_name in os.listdir(folder):
        stem, extension = os.path.splitext(file_name)
        if extension in EXTENSIONS and not stem.endswith("_test"):
            names.add(stem.removesuffix("_train"))
    return sorted(names)
