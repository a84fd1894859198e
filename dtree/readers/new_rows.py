"""Rows to test or to label, in the terms of the schema that training learned."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import isnan

from dtree.data.attribute import Attribute, Column, store_codes
from dtree.data.cells import Cells
from dtree.data.schema import Schema, match_names
from dtree.dataset import Columns, Dataset
from dtree.errors import DtreeError, first_fault_of, shown

# Rows as a program may give them: a data set, a list of dicts, a dict of lists or a data frame.
AnyRows = Dataset | Iterable[Mapping[str, object]] | Columns


def encode_rows(schema: Schema, table: Mapping[str, Cells], size: int) -> Dataset:
    """Return so many rows of a table, which has cells for each attribute and perhaps the class."""
    columns, unseen_values, empty, unknown, notes = [], [], [], {}, []
    encoded = first_fault_of(lambda each: schema.encode(table[each.name], each), schema.attributes)
    for attribute, (column, unseen) in zip(schema.attributes, encoded):
        columns.append(column)
        if unseen:
            cells, example = table[attribute.name], shown(next(iter(unseen)))
            unseen_values.append(f"{unseen.total()} in {shown(cells.name)} (such as {example})")
            if unseen.total() > 1 and _is_empty(attribute, column):
                cause = f"the tree knows no value in column {shown(cells.name)}, such as {example}"
                unknown[attribute.name] = cells.origin.error(0, f"{cause}; {as_trained(attribute)}")
        elif size > 1 and _is_empty(attribute, column):
            empty.append(shown(attribute.name))
    if empty:
        notes.append(f"no row has a value in {', '.join(empty)}")
    if unseen_values:
        notes.append(f"values new to the tree count as missing: {', '.join(unseen_values)}")
    target = schema.target
    labels = store_codes([target.missing] * size, target.missing)
    if target.name in table:
        classes = table[target.name].as_text()
        values = schema.conventions.values(classes, target)
        present = classes.rewritten(values).tally()
        if new := [value for value in present if value not in target.codes]:  # Scored, as wrong.
            advice = f"; if that is none, pass --missing={shown(new[0])}"
            notes.append(f"the tree knows no class such as {shown(new[0])}{advice}")
            target = Attribute(target.name, [*target.values, *new])
        labels = classes.codes(target, values)
    data = Dataset(schema.attributes, columns, target, labels, schema.conventions)
    data.notes, data.unknown = notes, unknown
    return data


def as_trained(attribute: Attribute) -> str:
    """Return the advice for rows that have none of an attribute's values."""
    return f"write them as in training: {', '.join(map(shown, attribute.values[:3]))}"


def _is_empty(attribute: Attribute, column: Column) -> bool:
    """Return whether every cell is missing in an attribute's column."""
    return all(map(isnan if attribute.numeric else attribute.missing.__eq__, column))


def conform(schema: Schema, rows: AnyRows, scored: bool = False) -> Dataset:
    """Return a program's rows in the terms of a schema, with their classes if they are scored."""
    passed = isinstance(rows, Dataset) and set(schema.attributes) <= set(rows.attributes)
    data = rows if isinstance(rows, Dataset) and passed else _encode_values(schema, rows, scored)
    for attribute in schema.attributes:
        if attribute.name in data.unknown:
            raise data.unknown[attribute.name]
    return data


def _encode_values(schema: Schema, rows: AnyRows, scored: bool) -> Dataset:
    """Return what `conform` does, for rows that have not passed through the schema yet."""
    from dtree.data import python_values as python

    wanted = [*schema.attributes, *[schema.target] * scored]
    names, origin = (
        [each.name for each in wanted],
        python.python_origin(schema.conventions.decimal_mark),
    )
    if isinstance(rows, Dataset):
        origin = origin._replace(declared=rows.schema.conventions.declared)
        own = {each.name: Cells(each, rows.column(each), origin) for each in rows.attributes}
        own[rows.target.name] = classes = Cells(rows.target, rows.labels, origin)
        table = {name: own[its] for name, its in match_names(names, own).items()}
        if scored:
            table.setdefault(schema.target.name, classes)
        size = len(rows)
    else:
        if hasattr(rows, "items"):
            columns = python.listed_columns(rows)
            size = max(map(len, columns.values()), default=0)
            found = {name: columns[its] for name, its in match_names(names, columns).items()}
        else:
            listed = python.listed_rows(rows)
            size, keys = len(listed), {str(key): key for row in listed[:1] for key in row}
            own_names = match_names(names, keys or names)
            found = {
                name: python.column_of(listed, keys.get(its, its))
                for name, its in own_names.items()
            }
        table = {
            each.name: python.cells_of(each.name, found[each.name], not each.numeric, origin)
            for each in wanted
            if each.name in found
        }
    for attribute in schema.attributes:
        if attribute.name not in table:
            raise DtreeError(f"the rows have no {shown(attribute.name)}, which the tree asks about")
    return encode_rows(schema, table, size)
