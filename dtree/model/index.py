"""The training set, prepared once for the search: every cell becomes a small whole *key*.

A nominal cell's key is its code. A number's key is its rank among the column's distinct values.
"""

from __future__ import annotations

import struct
import sys
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse, pairwise, repeat
from math import isnan

from dtree import parallel
from dtree.data.dataset import Attribute, Codes, Column, Dataset
from dtree.model.logs import extend_table
from dtree.model.splits import ValueSplit
from dtree.model.thresholds import midpoint

_FORMATS = {1: "B", 2: "H", 4: "I"}

# A column's packed keys, how many binary digits they have, and its packed distinct numbers.
_Keyed = tuple[bytes, int, bytes]


class Field:
    """One column's keys, and where they lie in a row of the index."""

    def __init__(self, attribute: Attribute, keyed: _Keyed, labels: Codes, start: int) -> None:
        """Hold the `keyed` column of `attribute`, for rows with `labels`, at the byte `start`."""
        self.attribute, self.start, self._labels = attribute, start, labels
        self.packed, self.digits, numbers = keyed
        self.key_bytes = _key_bytes(self.digits)
        self.numbers = array("d", numbers)
        # Whether the highest digit only says that a number is missing.
        self.flagged = attribute.numeric and self.digits > _digits_for(len(self.numbers))
        self.value_split = ValueSplit(attribute)

    @cached_property
    def keys(self) -> Sequence[int]:
        """Return each row's key."""
        keys = array(_FORMATS[self.key_bytes], self.packed)
        if sys.byteorder == "big":
            keys.byteswap()
        return keys

    @cached_property
    def class_changes(self) -> Sequence[int]:
        """Return the ranks after which the lab puts a threshold: the class changes there."""
        seen = [0] * (1 << self.digits)  # For each rank, a bit for each class that holds it.
        for rank, label in zip(self.keys, self._labels):
            seen[rank] |= 1 << label
        neighbours = enumerate(pairwise(seen[: len(self.numbers)]))
        return array("I", [rank for rank, (a, b) in neighbours if a != b or a & (a - 1)])

    def threshold_after(self, rank: int) -> float:
        """Return the lowest of the lab's thresholds that keeps the value of `rank` below it."""
        change = self.class_changes[bisect_left(self.class_changes, rank)]
        return midpoint(self.numbers[change], self.numbers[change + 1])


class Index:
    """The keys of a training set. `rows` holds them row by row, to be gathered for any node."""

    def __init__(self, data: Dataset) -> None:
        """Index `data`, in which every row has a class."""
        extend_table(len(data) + 1)
        self.data = data
        attributes = [*data.attributes, data.target]
        keyed = parallel.share(
            "sorting",
            lambda job: _key_column(*job),
            list(zip(attributes, [*data.columns.values(), data.labels])),
            len(data) * sum(attribute.numeric for attribute in attributes) // 3,
        )
        self.fields: list[Field] = []
        self.width = 0
        for attribute, column in zip(attributes, keyed):
            self.fields.append(Field(attribute, column, data.labels, self.width))
            self.width += self.fields[-1].key_bytes
        table = bytearray(self.width * len(data))
        for field in self.fields:
            for byte in range(field.key_bytes):
                table[field.start + byte :: self.width] = field.packed[byte :: field.key_bytes]
        self.rows = [row for (row,) in struct.iter_unpack(f"{self.width}s", table)]
        self.target = self.fields.pop()


def _key_column(attribute: Attribute, column: Column) -> _Keyed:
    """Return the keys of the `column` of `attribute`."""
    if isinstance(column, bytes | list):
        digits = _digits_for(attribute.missing + (attribute.missing in column))
        return _pack(column, digits), digits, b""
    gaps = isnan(sum(column))  # Also true with both infinities, which does no harm.
    numbers = sorted(set(filterfalse(isnan, column) if gaps else column))
    digits = _digits_for(len(numbers))
    ranks = dict(zip(numbers, range(len(numbers))))
    keys = list(map(ranks.get, column, repeat(1 << digits)))
    digits += gaps
    return _pack(keys, digits), digits, struct.pack(f"{len(numbers)}d", *numbers)


def _digits_for(count: int) -> int:
    """Return how many binary digits tell `count` things apart."""
    return max(count - 1, 0).bit_length()


def _key_bytes(digits: int) -> int:
    """Return how many bytes store a key of this many binary `digits`."""
    return 1 if digits <= 8 else 2 if digits <= 16 else 4


def _pack(keys: Codes, digits: int) -> bytes:
    """Return `keys` of this many binary `digits` as bytes, each with its lowest byte first."""
    if digits <= 8:
        return bytes(keys)
    return struct.pack(f"<{len(keys)}{_FORMATS[_key_bytes(digits)]}", *keys)
