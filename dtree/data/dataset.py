"""A table in memory, stored by column.

A numeric column is an array of floats, with NaN for a missing cell. A nominal column holds
*codes*: each cell is the position of its value in the attribute's list, and the position just past
the end stands for a missing cell.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from operator import eq

from dtree.data.reading import Reading
from dtree.errors import DtreeError, shown

Codes = bytes | list[int]
Column = Sequence[float]


class Attribute:
    """A column's `name`, and its `values` if it is nominal."""

    def __init__(self, name: str, values: Iterable[str] | None = None) -> None:
        """Describe the column `name`: nominal with `values`, numeric without."""
        self.name = name
        self.numeric = values is None
        self.values = tuple(values or ())
        self.codes = {value: code for code, value in enumerate(self.values)}
        self.missing = len(self.values)

    def code(self, value: str | None) -> int:
        """Return the code of `value`, which is the missing code for None or an unknown value."""
        return self.missing if value is None else self.codes.get(value, self.missing)


class Dataset:
    """Rows with a column for each of `attributes`, and `labels`, their codes in `target`."""

    def __init__(
        self,
        attributes: Sequence[Attribute],
        columns: Sequence[Column],
        target: Attribute,
        labels: Codes,
    ) -> None:
        """Hold the `columns` of `attributes`, and the `labels` of the class attribute `target`."""
        self.attributes = list(attributes)
        self.columns = {each.name: column for each, column in zip(attributes, columns)}
        self.target = target
        self.labels = labels
        self.reading = Reading()  # How the file was read.
        self.notes: list[str] = []  # What the reader left out, in words for the user.
        self._by_name = {attribute.name: attribute for attribute in attributes}

    def __len__(self) -> int:
        """Return the number of rows."""
        return len(self.labels)

    @property
    def cells(self) -> int:
        """Return the size of the table."""
        return len(self) * (len(self.attributes) + 1)

    def classes(self) -> list[str | None]:
        """Return each row's class, or None where it has none."""
        return list(map([*self.target.values, None].__getitem__, self.labels))

    def score(self, predicted: Sequence[str]) -> tuple[int, int]:
        """Return how many `predicted` labels are right, and how many rows have a class."""
        truth = self.classes()
        return sum(map(eq, predicted, truth)), len(truth) - truth.count(None)

    def column(self, wanted: Attribute) -> Column:
        """Return the column with the name of `wanted`, in the codes of `wanted`."""
        own = self._by_name.get(wanted.name)
        if own is None or own.numeric != wanted.numeric:
            kind = "numeric" if wanted.numeric else "nominal"
            raise DtreeError(
                f"the data has no {kind} attribute {shown(wanted.name)}; load it with like=tree"
            )
        column = self.columns[own.name]
        if own is wanted or not isinstance(column, bytes | list):
            return column
        return recode(column, [*map(wanted.code, own.values), wanted.missing])

    def has_gaps(self, attribute: Attribute) -> bool:
        """Return whether any row lacks a value for `attribute`."""
        column = self.column(attribute)
        if attribute.numeric:
            return any(value != value for value in column)
        return attribute.missing in column

    def subset(self, rows: Sequence[int]) -> Dataset:
        """Return a data set of the given `rows`, in that order."""
        columns = [
            _pick_codes(column, rows)
            if isinstance(column, bytes | list)
            else array("d", [column[row] for row in rows])
            for column in self.columns.values()
        ]
        return Dataset(self.attributes, columns, self.target, _pick_codes(self.labels, rows))

    def labelled(self) -> Dataset:
        """Return the rows that have a class."""
        missing = self.target.missing
        if missing not in self.labels:
            return self
        return self.subset([row for row, label in enumerate(self.labels) if label != missing])


def store_codes(codes: Iterable[int], highest: int) -> Codes:
    """Return `codes` as bytes if the `highest` fits in one, else as a list."""
    return bytes(codes) if highest < 256 else list(codes)


def recode(codes: Codes, table: list[int]) -> Codes:
    """Return `codes` with each replaced by its entry in `table`."""
    highest = max(table, default=0)
    if isinstance(codes, bytes) and highest < 256 and len(table) <= 256:
        return codes.translate(bytes(table).ljust(256))
    return store_codes(map(table.__getitem__, codes), highest)


def _pick_codes(codes: Codes, rows: Sequence[int]) -> Codes:
    """Return the entries of `codes` at `rows`."""
    return type(codes)(map(codes.__getitem__, rows))


def number_text(number: float) -> str:
    """Return the shortest text that reads back as `number`, with no trailing ".0"."""
    return repr(number + 0.0).removesuffix(".0")  # Adding zero turns -0.0 into 0.0.
