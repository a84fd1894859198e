"""Finding the cells that a tree needs in the rows that a program gives it."""

from collections.abc import Sequence

from dtree.data import frames
from dtree.data.attribute import Attribute
from dtree.data.cells import Cells, Origin
from dtree.data.python_values import cells_as_numbers, cells_as_text, python_origin
from dtree.data.schema import Schema, match_names
from dtree.dataset import Dataset
from dtree.errors import DtreeError, shown


def python_cells(schema: Schema, rows: object, scored: bool) -> tuple[dict[str, Cells], int]:
    """Return the cells in `rows` for each attribute of `schema`, by name, and how many rows.

    If the rows are to be `scored`, any class column is among the cells too.
    """
    wanted = list(schema.attributes)
    if scored:
        wanted.append(schema.target)
    if isinstance(rows, Dataset):
        cells = _dataset_cells(rows, wanted, schema, scored)
        size = len(rows)
    else:
        columns, size = _listed_values(rows, [attribute.name for attribute in wanted])
        origin = python_origin(size, schema.conventions.decimal_mark)
        cells = {}
        for attribute in wanted:
            name = attribute.name
            if name in columns and attribute.numeric:
                cells[name] = cells_as_numbers(attribute, columns[name], origin, schema.conventions)
            elif name in columns:
                cells[name] = cells_as_text(name, columns[name], origin)
    for attribute in schema.attributes:
        if attribute.name not in cells:
            raise DtreeError(f"the rows have no {shown(attribute.name)}, which the tree asks about")
    return cells, size


def _listed_values(rows: object, names: list[str]) -> tuple[dict[str, list[object]], int]:
    """Return the values in `rows`, dicts or a frame, for those `names` found, and how many rows."""
    if frames.has_columns(rows):
        columns = frames.listed_columns(frames.named_columns(rows))
        size = max(map(len, columns.values()), default=0)
        own_names = match_names(names, columns)
        return {name: columns[own_name] for name, own_name in own_names.items()}, size

    dicts = frames.listed_rows(rows)
    if not dicts:
        return {name: [] for name in names}, 0
    keys = {str(key): key for key in dicts[0]}  # A frame's columns may be numbered, not named.
    own_names = match_names(names, keys)
    columns = {name: frames.column_of(dicts, keys[own]) for name, own in own_names.items()}
    return columns, len(dicts)


def _dataset_cells(
    data: Dataset, wanted: list[Attribute], schema: Schema, scored: bool
) -> dict[str, Cells]:
    """Return the `wanted` columns of `data`, which was read without regard to `schema`.

    If it is to be `scored`, its class serves even under another name.
    """
    origin = python_origin(len(data), schema.conventions.decimal_mark)
    origin = origin._replace(declared=data.schema.conventions.declared)
    own_attributes = {attribute.name: attribute for attribute in [*data.attributes, data.target]}
    own_columns = {**data.columns, data.target.name: data.labels}
    own_names = match_names([attribute.name for attribute in wanted], own_attributes)
    if scored:
        own_names.setdefault(schema.target.name, data.target.name)
    return {
        name: _stored_cells(own_attributes[own_name], own_columns[own_name], origin)
        for name, own_name in own_names.items()
    }


def _stored_cells(attribute: Attribute, column: Sequence[float], origin: Origin) -> Cells:
    """Return a data set's `column` of `attribute` as cells from `origin`."""
    cells = Cells(attribute.name, attribute.values, column, origin, attribute.numeric)
    return cells.without_unused_texts()
