"""Loading data from Python."""

from __future__ import annotations

import os

from dtree.data.dataset import Dataset
from dtree.data.held_out import read_like
from dtree.data.opening import open_sheet
from dtree.data.reading import Reading
from dtree.data.source import Source
from dtree.data.training_set import read_training_set
from dtree.model.tree import DecisionTree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(
    path: str | os.PathLike[str], *, like: Dataset | DecisionTree | None = None, **choices: Any
) -> Dataset:
    """Return the rows of the ARFF or CSV file `path`, read with the `choices` of `Reading`.

    For rows to test or label, pass the training set or the tree as `like`.
    """
    reading = Reading(**choices)
    if like is not None:
        reading = reading.after(like.reading)
        return read_like(os.fspath(path), like.attributes, like.target, reading, scored=True)
    sheet = open_sheet(os.fspath(path), reading)
    return read_training_set(sheet, sheet.rows, reading)


def load_split(
    path: str | os.PathLike[str], test_fraction: float = 0.5, seed: int = 1, **choices: Any
) -> tuple[Dataset, Dataset]:
    """Return the file `path`, read with `choices`, as training rows and a `test_fraction`.

    The rows are shuffled by `seed`, as the command line does.
    """
    source = Source(os.fspath(path), None, Reading(**choices), test_fraction, seed)
    train = source.training_set()
    return train, source.test_set(train)
