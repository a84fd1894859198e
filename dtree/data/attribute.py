"""An attribute, and a column of its cells.

A numeric column is an array of floats, with NaN for a missing cell. A nominal column holds
*codes*: each cell is the position of its value in the attribute's list, and the position just past
the end stands for a missing cell.
"""

from __future__ import annotations

import struct
from array import array
from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, TypeVar, cast

from dtree.errors import DtreeError

MAX_CLASSES = 1000
ROW_COUNTER = "it counts the rows"  # Why a column is left out, unless it is the only feature.

Codes = bytes | list[int]
Column = Sequence[float]
Item = TypeVar("Item")
Stored = TypeVar("Stored", bound=Sequence[Any])


class Attribute:
    """A column's `name`, and its `values` if it is nominal."""

    def __init__(self, name: str, values: Iterable[object] | None = None) -> None:
        """Describe the column with this name: nominal if values are given, else numeric."""
        if not isinstance(name, str) or isinstance(values, str):
            raise DtreeError("an attribute has a name and a list of values: Attribute('x', ['a'])")
        self.name = name
        self.numeric = values is None
        self.values = () if values is None else tuple(map(str, values))
        self.codes = {value: code for code, value in enumerate(self.values)}
        self.missing = len(self.values)  # The code of a missing cell.
        if len(self.codes) < len(self.values):
            raise DtreeError(f"the attribute {name!r} lists a value twice")

    def code(self, value: str | None) -> int:
        """Return the code of a value, which is the missing code for None or an unseen value."""
        return self.missing if value is None else self.codes.get(value, self.missing)

    def __repr__(self) -> str:
        """Return the call that makes this attribute."""
        return f"Attribute({self.name!r}{'' if self.numeric else f', {list(self.values)}'})"


def floats(numbers: Sequence[float]) -> array[float]:
    """Return numbers as a numeric column."""
    if isinstance(numbers, array) and numbers.typecode == "d":
        return numbers
    return array("d", struct.pack(f"{len(numbers)}d", *numbers))


def store_codes(codes: Iterable[int], highest: int) -> Codes:
    """Return codes as bytes if the highest fits in one, else as a list."""
    return bytes(bytearray(codes)) if highest < 256 else list(codes)  # Quicker than bytes alone.


def recode(codes: Column, table: list[int], highest: int) -> Codes:
    """Return each code's entry in a table, whose entries go up to the highest."""
    if isinstance(codes, bytes) and highest < 256 and len(table) <= 256:
        return codes.translate(bytes(table).ljust(256))
    return store_codes(look_up(table, codes), highest)


def look_up(table: Sequence[Item] | Mapping[Any, Item], keys: Sequence[Any]) -> Sequence[Item]:
    """Return a table's entry for each of the keys. This is twice as quick as a loop."""
    return itemgetter(*keys)(table) if len(keys) > 1 else [table[key] for key in keys]


def pick(cells: Stored, rows: Sequence[int]) -> Stored:
    """Return the cells at these rows, stored as they were."""
    picked = look_up(cells, rows)
    if isinstance(cells, bytes | list):
        return cast(Stored, type(cells)(picked))
    return cast(Stored, floats(picked) if isinstance(cells, array) else picked)


def number_text(number: float) -> str:
    """Return the shortest text that reads back as a number, with no trailing ".0".

    >>> number_text(110.0), number_text(-0.0), number_text(2e-9)
    ('110', '0', '2e-09')
    """
    return repr(number + 0.0).removesuffix(".0")
