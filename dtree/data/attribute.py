"""An attribute, and how a column of its cells is stored.

A numeric column is an array of floats, with NaN for a missing cell. A nominal column holds
*codes*: each cell is the position of its value in the attribute's list, and the position just past
the end stands for a missing cell. Codes are kept as bytes where they fit, since Python counts and
translates bytes very quickly.
"""

from __future__ import annotations

import struct
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from operator import itemgetter
from typing import Any, TypeVar, cast

from dtree.errors import DtreeError

MAX_CLASSES = 1000

Codes = bytes | list[int]
Column = Sequence[float]
Item = TypeVar("Item")
Stored = TypeVar("Stored", bound=Sequence[Any])


class Attribute:
    """A column's `name`, and its `values` if it is nominal.

    >>> sky = Attribute("sky", ["dry", "wet"])
    >>> sky.numeric, sky.codes, sky.missing
    (False, {'dry': 0, 'wet': 1}, 2)
    """

    def __init__(self, name: str, values: Iterable[object] | None = None) -> None:
        """Describe the column called `name`: nominal if `values` are given, else numeric."""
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
        """Return the code of `value`, which is the missing code for None or an unseen value."""
        if value is None:
            return self.missing
        return self.codes.get(value, self.missing)

    def __repr__(self) -> str:
        """Return the call that makes this attribute."""
        if self.numeric:
            return f"Attribute({self.name!r})"
        return f"Attribute({self.name!r}, {list(self.values)})"


def floats(numbers: Sequence[float]) -> array[float]:
    """Return `numbers` as a numeric column."""
    if isinstance(numbers, array) and numbers.typecode == "d":
        return numbers
    return array("d", struct.pack(f"{len(numbers)}d", *numbers))  # Quicker than from a list.


def store_codes(codes: Iterable[int], highest: int) -> Codes:
    """Return `codes` as bytes if the `highest` possible code fits in one, else as a list."""
    if highest < 256:
        return bytes(bytearray(codes))  # Quicker than bytes(codes).
    return list(codes)


def recode(codes: Column, table: list[int], highest: int) -> Codes:
    """Return each of `codes` replaced by its entry in `table`, whose entries go up to `highest`."""
    if isinstance(codes, bytes) and highest < 256 and len(table) <= 256:
        return codes.translate(bytes(table).ljust(256))
    return store_codes(look_up(table, codes), highest)


def look_up(table: Sequence[Item] | Mapping[Any, Item], keys: Sequence[Any]) -> Sequence[Item]:
    """Return the entry of `table` for each of `keys`. This is twice as quick as a loop."""
    if len(keys) < 2:  # For one key, itemgetter would not return a sequence.
        return [table[key] for key in keys]
    entries: Sequence[Item] = itemgetter(*keys)(table)
    return entries


def pick(cells: Stored, rows: Sequence[int]) -> Stored:
    """Return the `cells` that are in `rows`, stored in the same way."""
    picked = look_up(cells, rows)
    if isinstance(cells, array):
        return cast(Stored, floats(picked))
    if isinstance(cells, bytes | list):
        return cast(Stored, type(cells)(picked))
    return cast(Stored, picked)


def index_cells(cells: Sequence[Item]) -> tuple[list[Item], Codes]:
    """Return the different `cells` in order of appearance, and each cell's position among them.

    >>> different, positions = index_cells(["wet", "dry", "wet"])
    >>> different, list(positions)
    (['wet', 'dry'], [0, 1, 0])
    """
    # Looking up a new cell gives it the next number.
    position_of: dict[Item, int] = defaultdict(count().__next__)
    positions = look_up(position_of, cells)
    if len(position_of) < 256:
        return list(position_of), bytes(bytearray(positions))
    return list(position_of), list(positions)


def number_text(number: float) -> str:
    """Return the shortest text that reads back as `number`, with no trailing ".0".

    >>> number_text(110.0), number_text(-0.0), number_text(2e-9)
    ('110', '0', '2e-09')
    """
    return repr(number + 0.0).removesuffix(".0")  # Adding 0.0 turns -0.0 into 0.0.
