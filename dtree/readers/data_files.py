"""A data set as the command line names it: a pair of files, or one file to be divided."""

import os
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from dtree.data.read_options import ReadOptions
from dtree.data.sampling import Division, Folds, hold_out
from dtree.data.schema import Schema
from dtree.dataset import Dataset
from dtree.errors import DtreeError
from dtree.readers.loading import (
    first_fault,
    open_table,
    read_later_rows,
    read_later_table,
    read_training_set,
)

EXTENSIONS = (".arff", ".csv")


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
        """Open a training file by the options. If it is alone, a seed picks a fraction to test."""
        self.paths, self.options, self.seed = paths, options, seed
        self.table = open_table(paths.train, options)
        self.division = Division(self.table.rows, [])
        if paths.test is None:
            self.division = hold_out(self.table.rows, test_fraction, seed)

    def training_set(self, rows: Sequence[int] | None = None) -> Dataset:
        """Return the training rows, or these rows of the training file."""
        read = partial(read_training_set, self.table, options=self.options)
        with first_fault(self.table, read):
            return read(self.division.train if rows is None else rows)

    def test_set(self, schema: Schema, rows: Sequence[int] | None = None) -> Dataset:
        """Return the test rows, or these rows of the training file, in the terms of a schema."""
        if rows is None and self.paths.test is not None:
            table = open_table(self.paths.test, self.options, schema, partner=self.table)
            return read_later_table(table, schema, self.options, scored=True)
        mark = schema.conventions.decimal_mark
        read = partial(read_later_rows, self.table, schema=schema, scored=True, decimal_mark=mark)
        with first_fault(self.table, read):
            data = read(self.division.test if rows is None else rows)
        data.unknown.clear()  # Rows of the training file cannot be written in some other way.
        return data

    def forget_text(self) -> None:
        """Free the training file's text, which is large, unless test rows are still in it."""
        if not self.division.test:
            self.table.lines.clear()

    def folds(self, count: int, schema: Schema) -> Folds:
        """Return so many folds of the one file, or of the training file, which has this schema."""
        labels = self.test_set(schema.only(()), self.table.rows).labels
        return Folds(self.table.rows, labels, count, self.seed)


def locate(dataset: str, folder: str, test_path: str | None) -> Paths:
    """Return the files of a data set: a name in a folder, or a path, with any other test path."""
    stem = os.path.join(folder, dataset)
    trains, tests, wholes = (
        [stem + part + extension for extension in EXTENSIONS] for part in ("_train", "_test", "")
    )
    name = os.path.basename(dataset)
    if train_path := _first_file(trains):
        tests.insert(0, tests[trains.index(train_path)])  # Its own format comes first.
        test_path = test_path or _first_file(tests) or tests[0]
    elif not (train_path := _first_file(wholes)):
        train_path, name = _first_file([dataset, stem]), os.path.splitext(name)[0]
    if not train_path:
        wanted = dataset if os.path.splitext(dataset)[1] else trains[0]
        known = ", ".join(_names_in(folder)) or "none (`dtree samples` adds some)"
        raise NotFoundError(f"{wanted} does not exist; data sets in {folder}: {known}")
    if test_path is not None and not _first_file([test_path]):
        raise NotFoundError(f"the test file {test_path} does not exist")
    return Paths(name, train_path, test_path)


def _first_file(paths: list[str]) -> str | None:
    """Return the first of some paths that is a file or a pipe."""
    return next((each for each in paths if os.path.exists(each) and not os.path.isdir(each)), None)


def _names_in(folder: str) -> list[str]:
    """Return the names of the data sets in a folder."""
    files = map(os.path.splitext, os.listdir(folder) if os.path.isdir(folder) else [])
    stems = {stem for stem, extension in files if extension in EXTENSIONS}
    return sorted({stem.removesuffix("_train") for stem in stems if not stem.endswith("_test")})
