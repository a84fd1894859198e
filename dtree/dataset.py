"""A table in memory, stored by column."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from math import isnan, nan
from operator import eq
from typing import Any, Protocol, cast

from dtree.data.attribute import Attribute, Codes, Column, floats, pick, store_codes
from dtree.data.read_options import ReadOptions
from dtree.data.schema import Conventions, Schema
from dtree.data.training_rows import Outline, TrainingRows, assign_roles, learn_schema
from dtree.errors import DtreeError, plural, shown


class Columns(Protocol):
    """Anything that gives its columns by name, as a dict of lists or a data frame does."""

    def items(self) -> Iterable[tuple[Any, Iterable[object]]]:
        """Return each column's name and values."""


class Dataset:
    """Rows, as `columns` by attribute's name, and `labels`, the codes of their classes.

    >>> Dataset([Attribute("x")], [[1, 2, 3]], Attribute("c", ["a", "b"]), ["a", "a", "b"])
    <Dataset of 3 rows and 1 attribute, class 'c'>
    """

    def __init__(
        self,
        attributes: Sequence[Attribute],
        columns: Sequence[Sequence[float | str | None]],
        target: Attribute,
        labels: Sequence[int | str | None],
        conventions: Conventions | None = None,
    ) -> None:
        """Hold a column for each attribute, and the labels of the class attribute, the target.

        A nominal cell is one of its attribute's values, or that value's position. None is a
        missing cell. The conventions are those of the table that the rows were read from.
        """
        if not all(isinstance(each, Attribute) for each in (*attributes, target)) or target.numeric:
            raise DtreeError("expected a list of Attributes, and as the target one with values")
        if len(columns) != len(attributes) or any(len(each) != len(labels) for each in columns):
            raise DtreeError("each attribute needs a column, with a cell for each label")
        self.attributes, self.target = list(attributes), target
        self.schema = Schema(self.attributes, target, conventions or Conventions())
        self.columns = {each.name: _stored(each, cells) for each, cells in zip(attributes, columns)}
        self.labels = cast(Codes, _stored(target, labels))
        self.notes: list[str] = []  # What the reader left out, in words for the user.
        self.left_out: dict[str, str] = {}  # Why each column that is no feature is none.
        self.unknown: dict[str, DtreeError] = {}  # Columns in which training knew no value.
        if len(self.columns) < len(attributes):
            raise DtreeError("two attributes have the same name")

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
        """Return the data set with a row for each dict. The keywords are those of `dtree.load`.

        >>> rows = [{"km": 1, "by": "bike"}, {"km": 9, "by": "bus"}]
        >>> Dataset.from_rows(rows, class_name="by").classes()
        ['bike', 'bus']
        """
        from dtree.data.python_values import column_of, listed_rows

        listed = listed_rows(rows)
        names = dict.fromkeys(name for row in listed for name in row)
        return Dataset.from_columns(
            {name: column_of(listed, name) for name in names},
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
        """Return the data set for a dict of lists or a data frame. The keywords are `load`'s."""
        from dtree.data.python_values import categorical, cells_of, listed_columns, python_origin

        listed, origin = listed_columns(columns), python_origin()
        options = ReadOptions(
            "", class_name, ignore, nominal, numeric, missing, lookalikes
        ).checked()
        categories = categorical(columns) - {*options.numeric, *options.ignore}
        options = options._replace(nominal=[*options.nominal, *categories])
        roles = assign_roles(list(listed), options)
        table = {
            name: cells_of(name, listed[name], name in roles.as_text, origin) for name in listed
        }
        conventions = Conventions(list(listed), None, list(options.missing), lookalikes, False)
        outline = Outline(len(listed[roles.class_name]))
        data = Dataset.from_training_rows(learn_schema(table, roles, conventions, outline))
        for note in data.notes:
            warnings.warn(note, stacklevel=2)
        return data

    @staticmethod
    def from_training_rows(rows: TrainingRows) -> Dataset:
        """Return the data set for rows whose schema has just been learned."""
        attributes, target, conventions = rows.schema
        data = Dataset(attributes, rows.columns, target, rows.labels, conventions)
        data.notes, data.left_out = rows.notes, rows.left_out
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
        """Return the size of the table."""
        return len(self) * (len(self.attributes) + 1)

    def column(self, attribute: Attribute) -> Column:
        """Return the column of one of the attributes."""
        return self.columns[attribute.name]

    def classes(self) -> list[str | None]:
        """Return each row's class, or None where it has none."""
        return list(map([*self.target.values, None].__getitem__, self.labels))

    def score(self, predicted: Sequence[str]) -> tuple[int, int]:
        """Return how many predicted labels are right, and how many rows have a class."""
        truth = self.classes()
        return sum(map(eq, predicted, truth)), len(truth) - truth.count(None)

    def count_missing(self, attribute: Attribute) -> int:
        """Return how many rows lack a value for an attribute."""
        column = self.column(attribute)
        return sum(map(isnan, column)) if attribute.numeric else column.count(attribute.missing)

    def rows_with_value(self, attribute: Attribute, rows: Sequence[int]) -> list[int]:
        """Return those of the rows whose cell for an attribute is not missing."""
        column, missing = self.column(attribute), attribute.missing
        if attribute.numeric:
            return [row for row in rows if not isnan(column[row])]
        return [row for row in rows if column[row] != missing]

    def subset(self, rows: Sequence[int]) -> Dataset:
        """Return a data set of the given rows, in that order."""
        columns = [pick(column, rows) for column in self.columns.values()]
        labels = pick(self.labels, rows)
        return Dataset(self.attributes, columns, self.target, labels, self.schema.conventions)

    def labelled(self) -> Dataset:
        """Return the rows that have a class."""
        missing = self.target.missing
        if missing not in self.labels:
            return self
        return self.subset([row for row, label in enumerate(self.labels) if label != missing])


def _stored(attribute: Attribute, cells: Sequence[Any]) -> Column:
    """Return an attribute's cells as a column, or raise an error for one that cannot be its."""
    if attribute.numeric:
        try:
            return floats(
                [nan if each is None else each for each in cells]
                if isinstance(cells, list | tuple)
                else cells
            )
        except Exception:
            raise DtreeError(f"{shown(attribute.name)} has no values, so needs numbers") from None
    known = range(attribute.missing + 1)
    if isinstance(cells, bytes) and len(known) <= 256 and not cells.translate(None, bytes(known)):
        return cells
    code_of = dict([*zip(known, known), *attribute.codes.items(), (None, attribute.missing)])
    try:
        return store_codes(map(code_of.__getitem__, cells), attribute.missing)
    except (KeyError, TypeError) as error:
        raise DtreeError(f"{error} is not a value of {shown(attribute.name)}") from None
