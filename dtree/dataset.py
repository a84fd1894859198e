"""A table in memory, stored by column."""

from __future__ import annotations

import warnings
from collections.abc import Container, Iterable, Mapping, Sequence
from math import isnan
from operator import eq
from typing import Any, Protocol, cast

from dtree.data.attribute import Attribute, Codes, Column, pick
from dtree.data.read_options import ReadOptions
from dtree.data.schema import Conventions, Schema
from dtree.errors import DtreeError, plural


class NamedColumns(Protocol):
    """A dict of lists, or a pandas frame."""

    def items(self) -> Iterable[tuple[Any, Iterable[object]]]:
        """Return each column's name and values."""


class Frame(Protocol):
    """A polars frame or a pyarrow table."""

    @property
    def columns(self) -> Any:
        """Return the columns, or their names."""


Columns = NamedColumns | Frame


class Dataset:
    """Rows, as `columns` by attribute's name, and `labels`, the codes of their classes.

    >>> Dataset([Attribute("x")], [[1, 2, 3]], Attribute("c", ["a", "b"]), ["a", "a", "b"])
    <Dataset of 3 rows and 1 attribute, class 'c'>
    """

    def __init__(
        self,
        attributes: Sequence[Attribute],
        columns: Sequence[Sequence[object]],
        target: Attribute,
        labels: Sequence[object],
        conventions: Conventions | None = None,
    ) -> None:
        """Hold rows whose attributes are declared.

        Args:
            attributes: The features.
            columns: The cells of each attribute: numbers, or its values. None is a missing cell.
                Where no value is itself a number or a truth, a value's position will do too.
            target: The class attribute.
            labels: The class of each row, given as a nominal attribute's cells are.
            conventions: Those of the table that the rows were read from, if any.
        """
        from dtree.data.python_values import declared_column

        described = all(isinstance(attribute, Attribute) for attribute in (*attributes, target))
        if not described or target.numeric:
            raise DtreeError("expected a list of Attributes, and as the target one with values")
        if len(columns) != len(attributes) or any(len(cells) != len(labels) for cells in columns):
            raise DtreeError("each attribute needs a column, with a cell for each label")
        if len({attribute.name for attribute in attributes}) < len(attributes):
            raise DtreeError("two attributes have the same name")
        schema = Schema(list(attributes), target, conventions or Conventions())
        stored = list(map(declared_column, attributes, columns))
        self._hold(schema, stored, declared_column(target, labels))

    @staticmethod
    def from_stored(schema: Schema, columns: Sequence[Column], labels: Column) -> Dataset:
        """Return the data set of a `schema` whose `columns` and `labels` are floats and codes."""
        data = Dataset.__new__(Dataset)  # The constructor is for cells that must still be checked.
        data._hold(schema, columns, labels)
        return data

    def _hold(self, schema: Schema, columns: Sequence[Column], labels: Column) -> None:
        """Keep a `schema`, with its stored `columns` and `labels`."""
        self.schema = schema
        self.attributes = schema.attributes
        self.target = schema.target  # The class attribute.
        names = [attribute.name for attribute in schema.attributes]
        self.columns = dict(zip(names, columns))
        self.labels = cast(Codes, labels)
        # The reader fills in the rest.
        self.notes: list[str] = []  # What it left out, in words for the user.
        self.left_out: dict[str, str] = {}  # Why each column that is no feature is none, by name.
        # Why a column looks like no feature, by name, where it was kept because a program gave it.
        self.identifiers: dict[str, str] = {}
        # For each column of new rows that has only unseen values, the error if a tree needs it.
        self.unknown: dict[str, DtreeError] = {}

    @staticmethod
    def from_rows(
        rows: Iterable[Mapping[str, object]],
        *,
        class_name: str | None = None,
        ignore: Iterable[str] = (),
        nominal: Iterable[str] = (),
        numeric: Iterable[str] = (),
        missing: Iterable[str] = (),
        lookalikes: str | None = None,
    ) -> Dataset:
        """Return the data set with a row for each dict in `rows`.

        `class_name`, `ignore`, `nominal`, `numeric`, `missing` and `lookalikes` are as in
        `from_columns`.

        >>> rows = [{"km": 1, "by": "bike"}, {"km": 9, "by": "bus"}]
        >>> Dataset.from_rows(rows, class_name="by").classes()
        ['bike', 'bus']
        """
        from dtree.data.frames import column_of, listed_rows

        listed = listed_rows(rows)
        keys = dict.fromkeys(key for row in listed for key in row)
        return Dataset.from_columns(
            {key: column_of(listed, key) for key in keys},
            class_name=class_name,
            ignore=ignore,
            nominal=nominal,
            numeric=numeric,
            missing=missing,
            lookalikes=lookalikes,
        )

    @staticmethod
    def from_columns(
        columns: Columns,
        *,
        class_name: str | None = None,
        ignore: Iterable[str] = (),
        nominal: Iterable[str] = (),
        numeric: Iterable[str] = (),
        missing: Iterable[str] = (),
        lookalikes: str | None = None,
    ) -> Dataset:
        """Return the data set with every column of numbers, text or truth values in a table.

        Args:
            columns: A dict of lists, or a frame of pandas, polars or pyarrow.
            class_name: The column to predict. The default is the one named class, or else the last.
            ignore: Columns to leave out.
            nominal: Columns to read as categories, whatever they hold.
            numeric: Columns to read as numbers, whatever they hold.
            missing: More words or numbers that stand for a missing cell.
            lookalikes: "merge" or "keep", where values differ as Yes and yes do.
        """
        from dtree.inference.python_table import infer_python_table

        options = ReadOptions(
            class_name=class_name,
            ignore=ignore,
            nominal=nominal,
            numeric=numeric,
            missing=missing,
            lookalikes=lookalikes,
        )
        inferred = infer_python_table(columns, options.checked())
        data = Dataset.from_stored(inferred.schema, inferred.columns, inferred.labels)
        data.notes = inferred.notes
        data.left_out = inferred.left_out
        data.identifiers = inferred.identifiers
        for note in data.notes:
            warnings.warn(note, stacklevel=2)
        return data

    def __len__(self) -> int:
        """Return the number of rows."""
        return len(self.labels)

    def __repr__(self) -> str:
        """Return the size, and the name of the class."""
        size = f"{plural(len(self), 'row')} and {plural(len(self.attributes), 'attribute')}"
        return f"<Dataset of {size}, class {self.target.name!r}>"

    @property
    def cells(self) -> int:
        """Return the number of cells, those of the class included."""
        return len(self) * (len(self.attributes) + 1)

    def column(self, attribute: Attribute) -> Column:
        """Return the column of `attribute`."""
        return self.columns[attribute.name]

    def classes(self) -> list[str | None]:
        """Return each row's class, or None where it has none."""
        class_by_code = [*self.target.values, None]
        return [class_by_code[code] for code in self.labels]

    def score(self, predicted: Sequence[str]) -> tuple[int, int]:
        """Return how many of the `predicted` labels are right, and how many rows have a class."""
        predicted_codes = map(self.target.codes.get, predicted)
        correct = sum(map(eq, predicted_codes, self.labels))
        return correct, len(self.labels) - self.labels.count(self.target.missing)

    def count_missing(self, attribute: Attribute) -> int:
        """Return how many rows lack a value for `attribute`."""
        column = self.column(attribute)
        if attribute.numeric:
            return sum(map(isnan, column))
        return column.count(attribute.missing)

    def rows_with_value(self, attribute: Attribute, rows: Sequence[int]) -> list[int]:
        """Return those of the `rows` whose cell for `attribute` is not missing."""
        column = self.columns[attribute.name]
        if attribute.numeric:
            return [row for row in rows if not isnan(column[row])]
        missing = attribute.missing
        return [row for row in rows if column[row] != missing]

    def subset(self, rows: Sequence[int]) -> Dataset:
        """Return a data set of the given `rows`, in that order."""
        columns = [pick(column, rows) for column in self.columns.values()]
        data = Dataset.from_stored(self.schema, columns, pick(self.labels, rows))
        data.identifiers = self.identifiers
        return data

    def without(self, names: Container[str]) -> Dataset:
        """Return the same rows without the attributes that have these `names`."""
        kept = {name: column for name, column in self.columns.items() if name not in names}
        return Dataset.from_stored(self.schema.only(kept), list(kept.values()), self.labels)

    def labelled(self) -> Dataset:
        """Return the rows that have a class."""
        missing = self.target.missing
        if missing not in self.labels:
            return self
        return self.subset([row for row, label in enumerate(self.labels) if label != missing])
