"""A data set as the command line names it: a pair of files, or one file to be divided."""

from __future__ import annotations

import os
from collections.abc import Sequence

from dtree.data.dataset import Dataset
from dtree.data.held_out import read_held_out, read_like
from dtree.data.opening import open_sheet
from dtree.data.reading import Reading
from dtree.data.shuffle import Division, folds, hold_out
from dtree.data.training_set import read_training_set
from dtree.errors import DtreeError

EXTENSIONS = (".arff", ".csv")


class NotFoundError(DtreeError):
    """A data file that the user named is not there."""


class Source:
    """The training and test rows of a data set. The test file is opened only when asked for."""

    def __init__(
        self,
        train_path: str,
        test_path: str | None,
        reading: Reading,
        test_fraction: float = 0.5,
        seed: int = 1,
    ) -> None:
        """Open `train_path` by `reading`; with no `test_path`, `seed` picks a `test_fraction`."""
        self.test_path, self.reading, self.seed = test_path, reading, seed
        self.sheet = open_sheet(train_path, reading)
        self._train_rows, self._test_rows = self.sheet.rows, list[int]()
        if test_path is None:
            self._train_rows, self._test_rows = hold_out(self.sheet.rows, test_fraction, seed)

    def training_set(self) -> Dataset:
        """Return the training rows."""
        return read_training_set(self.sheet, self._train_rows, self.reading)

    def test_set(self, train: Dataset) -> Dataset:
        """Return the test rows, in the terms of `train`."""
        if self.test_path is None:
            return self._held_out(self._test_rows, train)
        return read_like(self.test_path, train.attributes, train.target, train.reading, scored=True)

    def folds(self, count: int) -> list[Division]:
        """Return `count` ways to divide the one file, or the training file of a pair."""
        return folds(self.sheet.rows, count, self.seed)

    def fold(self, division: Division) -> tuple[Dataset, Dataset]:
        """Return the training and test sets of one `division` from `folds`."""
        train = read_training_set(self.sheet, division[0], self.reading)
        return train, self._held_out(division[1], train)

    def _held_out(self, rows: Sequence[int], train: Dataset) -> Dataset:
        """Return `rows` of the file that `train` came from, in its terms."""
        return read_held_out(self.sheet, rows, train.attributes, train.target, self.reading)


def locate(dataset: str, folder: str, test_path: str | None) -> tuple[str, str, str | None]:
    """Return the name, training file and any test file of `dataset`, a name in `folder` or a path.

    A `test_path` takes the place of the data set's own test rows.
    """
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
    if test_path is not None and not os.path.isfile(test_path):
        raise NotFoundError(f"the test file {test_path} does not exist")
    return name, train_path, test_path


def _first_file(paths: list[str]) -> str | None:
    """Return the first of `paths` that is a file."""
    return next(filter(os.path.isfile, paths), None)


def _names_in(folder: str) -> list[str]:
    """Return the names of the data sets in `folder`."""
    files = map(os.path.splitext, os.listdir(folder) if os.path.isdir(folder) else [])
    stems = {stem for stem, extension in files if extension in EXTENSIONS}
    return sorted({stem.removesuffix("_train") for stem in stems if not stem.endswith("_test")})
