"""The functions of the Python API: files in and out, and tuning."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Sequence

from dtree.data.left_out import left_out_note
from dtree.data.read_options import ReadOptions
from dtree.dataset import Dataset
from dtree.errors import DtreeError
from dtree.files import has_stray_bytes, replace_files
from dtree.id3 import entropy as arithmetic
from dtree.id3.options import Options
from dtree.readers.data_files import DataFiles, Paths, open_table
from dtree.readers.new_rows import read_new_table
from dtree.tree import DecisionTree, training_rows

Path = str | os.PathLike[str]


def load(
    path: Path,
    *,
    like: Dataset | DecisionTree | None = None,
    class_name: str | None = None,
    ignore: Iterable[str] = (),
    nominal: Iterable[str] = (),
    numeric: Iterable[str] = (),
    missing: Iterable[str] = (),
    lookalikes: str | None = None,
    encoding: str = "utf-8",
    decimal: str | None = None,
    header: str | None = None,
    separator: str | None = None,
    skip: Iterable[int] = (),
) -> Dataset:
    """Return the rows of an ARFF or CSV file. Their `notes` tell what was left out.

    Args:
        path: The file.
        like: For rows to test or to label, the training set or the tree.
        class_name: The column to predict. The default is the one named class, or else the last.
        ignore: Columns to leave out.
        nominal: Columns to read as categories, whatever they hold.
        numeric: Columns to read as numbers, even if they look like codes or identifiers.
        missing: More words or numbers that stand for a missing cell.
        lookalikes: "merge" or "keep", where values differ as Yes and yes do.
        encoding: The file's encoding.
        decimal: "point" or "comma", where a CSV file leaves its decimal mark in doubt.
        header: "yes" or "no", where a CSV file leaves its first row in doubt.
        separator: The character between a CSV file's cells, or "spaces".
        skip: Lines to leave out, counted from 1.
    """
    options = ReadOptions(
        encoding=encoding,
        class_name=class_name,
        ignore=ignore,
        nominal=nominal,
        numeric=numeric,
        missing=missing,
        lookalikes=lookalikes,
        decimal=decimal,
        header=header,
        separator=separator,
        skip=skip,
    ).checked()
    if like is None:
        # With test=None, some rows would be held out. This test file is never opened.
        paths = Paths(name="", train=_path_text(path), test="")
        return DataFiles(paths, options).training_set()
    if not isinstance(like, Dataset | DecisionTree):
        raise DtreeError(f"like must be a Dataset or a DecisionTree, not {type(like).__name__}")
    table = open_table(_path_text(path), options, like.schema)
    try:
        return read_new_table(table, like.schema, options, scored=True)
    except DtreeError:
        if isinstance(like, Dataset):
            raise
    # The fault may be in a column that the tree never asks about, so try again without those.
    return read_new_table(table, like.needed_schema(), options, scored=True)


def load_split(
    path: Path,
    test_fraction: float = 0.5,
    seed: int = 1,
    *,
    class_name: str | None = None,
    ignore: Iterable[str] = (),
    nominal: Iterable[str] = (),
    numeric: Iterable[str] = (),
    missing: Iterable[str] = (),
    lookalikes: str | None = None,
    encoding: str = "utf-8",
    decimal: str | None = None,
    header: str | None = None,
    separator: str | None = None,
    skip: Iterable[int] = (),
) -> tuple[Dataset, Dataset]:
    """Return the file at `path` as training rows and a `test_fraction`, shuffled by `seed`.

    `class_name`, `ignore`, `nominal`, `numeric`, `missing`, `lookalikes`, `encoding`, `decimal`,
    `header`, `separator` and `skip` are as in `load`.
    """
    options = ReadOptions(
        encoding=encoding,
        class_name=class_name,
        ignore=ignore,
        nominal=nominal,
        numeric=numeric,
        missing=missing,
        lookalikes=lookalikes,
        decimal=decimal,
        header=header,
        separator=separator,
        skip=skip,
    ).checked()
    paths = Paths(name="", train=_path_text(path), test=None)
    files = DataFiles(paths, options, test_fraction, seed)
    train = files.training_set()
    return train, files.test_set(train.schema)


def tune(
    data: Dataset, *, metric: str = "accuracy", max_leaves: int | None = None, seed: int = 1
) -> DecisionTree:
    """Return the tree that `dtree train` gives: one whose options cross-validation has chosen.

    Args:
        data: The training rows. Identifiers among columns from Python are left out, with a warning.
        metric: "accuracy", "balanced-accuracy" or "auc". It decides which label each leaf takes.
        max_leaves: The most leaves that the tree may have.
        seed: The seed of the shuffle that makes the folds.
    """
    from dtree.experiments.tuning import choose_options

    fixed: dict[str, object] = {"metric": metric}
    if max_leaves is not None:
        fixed["max_leaves"] = max_leaves
    Options(metric=metric, max_leaves=max_leaves).checked()

    train = training_rows(data)
    if train.identifiers:
        warnings.warn(left_out_note(train.identifiers), stacklevel=2)
        train = train.without(train.identifiers)
    return DecisionTree.from_options(choose_options(train, fixed, seed)).train(train)


def save_model(tree: DecisionTree, path: Path) -> None:
    """Write a trained `tree` to the file at `path`, whole or not at all."""
    from dtree.formats.model_file import Model, model_text

    if not isinstance(tree, DecisionTree):
        raise DtreeError("save_model takes a DecisionTree, and then a path")
    text = model_text(Model(tree.root, tree.schema, tree.options))
    if has_stray_bytes(text):
        cause = "a name or value holds a surrogate, which UTF-8 cannot hold"
        raise DtreeError(f"the tree cannot be saved: {cause}; decode the data by its own encoding")
    replace_files([(_path_text(path), text.encode())])


def load_model(path: Path) -> DecisionTree:
    """Return the tree in the model file at `path`."""
    from dtree.formats.model_file import read_model

    model = read_model(_path_text(path))
    return DecisionTree.from_options(model.options, (model.root, model.schema))


def entropy(counts: Sequence[int]) -> float:
    """Return the entropy, in bits, of rows with class `counts` such as [9, 5]."""
    return arithmetic.entropy(_checked_counts(counts))


def information_gain(branches: Sequence[Sequence[int]]) -> float:
    """Return a split's gain, in bits, from the class counts of its `branches`: [[2, 3], [4, 0]]."""
    try:
        lengths = {len(counts) for counts in branches}
    except TypeError:
        lengths = None
    if lengths is None or len(lengths) > 1:
        raise DtreeError("each branch needs a count for every class: [[2, 3], [4, 0]]")
    return arithmetic.information_gain([_checked_counts(counts) for counts in branches])


def _checked_counts(counts: Sequence[int]) -> list[int]:
    """Return class `counts` as a list, or raise an error if they are something else."""
    not_counts = DtreeError("expected a list with the number of rows in each class, such as [9, 5]")
    if isinstance(counts, dict):  # Its keys would be taken for the counts.
        raise not_counts
    try:
        listed = list(counts)
        if any(count < 0 for count in listed):
            raise DtreeError(f"a class count cannot be negative, as in {listed}")
    except TypeError:
        raise not_counts from None
    return listed


def _path_text(path: Path) -> str:
    """Return `path` as text, or raise an error if it is something else."""
    if not isinstance(path, str | os.PathLike):
        raise DtreeError(f"expected the path of a file, not {type(path).__name__}")
    return os.fsdecode(path)
