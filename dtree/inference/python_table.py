"""Inferring the schema of columns that a program wrote out."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

from dtree.data import frames
from dtree.data.python_values import (
    Kind,
    cells_as_given,
    cells_as_text,
    kind_of_type,
    kinds_among,
    python_origin,
)
from dtree.data.read_options import ReadOptions
from dtree.data.schema import Conventions, assign_roles
from dtree.inference.table import InferredTable, Outline, infer_table


def infer_python_table(table: object, options: ReadOptions) -> InferredTable:
    """Return the schema and training rows of `table`, a dict of lists or a frame, by `options`."""
    columns = frames.named_columns(table)
    lists = frames.listed_columns(columns)
    roles = assign_roles(list(lists), options)
    categories = {name for name, column in columns.items() if frames.is_categorical(column)}
    roles = roles._replace(nominal=roles.nominal | (categories - roles.numeric))

    size = len(lists[roles.class_name])
    origin = python_origin(size)
    cells = {}
    for name in [*roles.features, roles.class_name]:
        values = lists[name]
        if name == roles.class_name or name in roles.nominal or _floats_would_merge(values):
            cells[name] = cells_as_text(name, values, origin)
        else:
            cells[name] = cells_as_given(name, values, origin)

    # A program has chosen its columns, so those of numbers, text or truth values are all kept.
    # Any other, such as one of dates, is judged as it would be in a file.
    must_keep = {name for name in roles.features if Kind.OTHER not in kinds_among(lists[name])}
    missing = list(options.missing)
    conventions = Conventions(list(lists), None, missing, options.lookalikes, declared=False)
    return infer_table(cells, roles, conventions, Outline(size, must_keep=must_keep))


def _floats_would_merge(values: Sequence[Any]) -> bool:
    """Return whether `values` hold whole numbers that are too long for floats to tell apart."""
    whole_types = set()
    for value_type in set(map(type, values)):
        # A bool is Integral too, but is not of the kind NUMBER.
        if issubclass(value_type, Integral) and kind_of_type(value_type) is Kind.NUMBER:
            whole_types.add(value_type)
    if not whole_types:
        return False
    # Floats hold every whole number up to 2**53. No identifier is longer than 128 bits.
    long = {value for value in values if type(value) in whole_types and 2**53 < value < 2**128}
    return len(set(map(float, long))) < len(long)
