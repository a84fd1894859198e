"""One column in the rows of one pack. Its keys and planes are made when first asked for."""

from collections.abc import Sequence
from typing import Any

from dtree.fast_search import masks
from dtree.fast_search.key_table import KeyColumn, KeyTable
from dtree.fast_search.keys import FLOAT_SIZE

_HIGH_BYTES = 3  # So many bytes of a float are nearly always enough to find the best cut.


class PackColumn:
    """A column's cells in one table of keys.

    Attributes:
        column: What the keys mean.
        index: The attribute's position in the data set.
        missing_rows: The mask of the rows that have no value.
        lacks_low_planes: Whether `planes` covers only the high bytes of a float.
    """

    __slots__ = (
        "column",
        "index",
        "missing_rows",
        "lacks_low_planes",
        "_table",
        "_keys",
        "_planes",
    )

    def __init__(self, column: KeyColumn, table: KeyTable) -> None:
        """Prepare to read `column` from `table`."""
        self.column = column
        self.index = column.index
        self.missing_rows = table.missing_rows(column) if column.has_missing else 0
        self.lacks_low_planes = column.is_float
        self._table = table
        self._keys: Sequence[Any] | None = None
        self._planes: list[int] | None = None

    def keys(self) -> Sequence[Any]:
        """Return the key in each row."""
        if self._keys is None:
            self._keys = self._table.keys(self.column)
        return self._keys

    def planes(self) -> list[int]:
        """Return the planes of the keys, the highest first."""
        if self._planes is None:
            if self.column.is_float:
                self._planes = self._table.float_planes(self.column, _HIGH_BYTES)
            else:
                self._planes = self._table.planes(self.column)
        return self._planes

    def add_low_planes(self) -> None:
        """Make `planes` cover all the bytes of a float."""
        self._planes = self._table.float_planes(self.column, FLOAT_SIZE)
        self.lacks_low_planes = False

    def may_vary(self) -> bool:
        """Return False if every row has the same key, so that the column can split nothing."""
        if self.column.is_float:  # Its numbers rarely repeat, so it is not worth looking.
            return True
        keys = self.keys()
        return keys[1:] != keys[:-1]  # They are equal only if each key equals the next.

    def known_rows(self) -> int:
        """Return the mask of the rows that have a value."""
        return masks.all_rows(self._table.row_count) ^ self.missing_rows
