"""Rows to test or to label, in the terms of the schema that training learned.

They may come from a file, from another `Dataset`, or from a program's dicts and data frames. Each
route finds the cells of the columns that the schema has, and `encode_rows` does the rest.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from math import isnan

from dtree.data.attribute import Attribute, Column, store_codes
from dtree.data.cells import Cells
from dtree.data.read_options import ReadOptions
from dtree.data.schema import Conventions, Meaning, Schema, match_names
from dtree.data.values import first_fault_of, to_column
from dtree.dataset import Columns, Dataset
from dtree.errors import FileError, option_text, shown
from dtree.readers.table import DecimalMarks, Table

# Rows as a program may give them: a data set, a list of dicts, a dict of lists or a data frame.
AnyRows = Dataset | Iterable[Mapping[str, object]] | Columns


def read_new_table(table: Table, schema: Schema, options: ReadOptions, scored: bool) -> Dataset:
    """Return all of `table`, read by `options`, in the terms of `schema`.

    The rows' classes are read too if they are to be `scored`.
    """
    trained = schema.conventions
    conventions = trained._replace(
        missing=list(dict.fromkeys([*options.missing, *trained.missing])),
        lookalikes=options.lookalikes or trained.lookalikes,
    )
    schema = schema._replace(conventions=conventions)
    marks = DecimalMarks(None, trained.decimal_mark)
    if not table.declared:
        numeric = [attribute.name for attribute in schema.attributes if attribute.numeric]
        used = match_names(numeric, table.names).values()
        in_doubt = trained.decimal_mark is not None
        own_mark = table.decimal_mark(table.rows, options, used, in_doubt)
        marks = marks._replace(own=own_mark)
    if not table.has_header and schema.target.name in table.names:
        _require_known_classes(table, schema, marks)
    read = partial(read_new_rows, table, schema=schema, scored=scored, marks=marks)
    try:
        return read(table.rows)
    except FileError as fault:
        raise table.earliest_fault(fault, read) from None


def read_new_rows(
    table: Table, rows: Sequence[int], schema: Schema, scored: bool, marks: DecimalMarks
) -> Dataset:
    """Return some rows of a file as a data set.

    Args:
        table: The file. Its columns are matched by name.
        rows: The rows to read.
        schema: The attributes to read, and the conventions to read them by.
        scored: Whether to read the rows' classes too.
        marks: The decimal marks that are known.
    """
    wanted = list(schema.attributes)
    if scored:
        wanted.append(schema.target)
    own_names = match_names([attribute.name for attribute in wanted], table.names)
    for attribute in schema.attributes:
        if attribute.name not in own_names:
            cause = f"there is no column {shown(attribute.name)}, which the tree needs"
            raise table.error(table.first_line, f"{cause}; columns are matched by name")
    nominal = {attribute.name for attribute in wanted if not attribute.numeric}
    as_text = {own_name for name, own_name in own_names.items() if name in nominal}
    cells = table.read_cells(rows, set(own_names.values()), as_text, marks)

    found = {name: cells[own_name] for name, own_name in own_names.items()}
    data = encode_rows(schema, found, len(rows))
    if scored and schema.target.name not in own_names:
        data.notes.append(f"there is no column {shown(schema.target.name)} to score by")
    data.notes = [*table.notes, *(f"{table.path}: {note}" for note in data.notes)]
    return data


def conform(schema: Schema, rows: AnyRows, scored: bool = False) -> Dataset:
    """Return a program's `rows` in the terms of `schema`, with classes if they are `scored`."""
    if isinstance(rows, Dataset) and set(schema.attributes) <= set(rows.attributes):
        data = rows  # They have the schema's own attributes, so they have been through it.
    else:
        from dtree.readers.python_rows import python_cells

        cells, size = python_cells(schema, rows, scored)
        data = encode_rows(schema, cells, size)
    for attribute in schema.attributes:
        if attribute.name in data.unknown:
            raise data.unknown[attribute.name]
    return data


def encode_rows(schema: Schema, table: Mapping[str, Cells], size: int) -> Dataset:
    """Return the `size` rows of `table`, which has each attribute of `schema`, as a data set.

    If `table` has no class column, the rows have no class.
    """
    # 1. Turn the cells of the attributes into values.
    conventions = schema.conventions
    converted = first_fault_of(
        lambda attribute: to_column(table[attribute.name], attribute, conventions),
        schema.attributes,
    )

    # 2. Tell the user of columns in which the tree finds nothing, or finds what it never met.
    empty_columns = []
    unseen_values = []
    unknown = {}
    for attribute, (column, meanings) in zip(schema.attributes, converted):
        cells = table[attribute.name]
        if attribute.numeric:
            is_empty = all(map(isnan, column))
        else:
            is_empty = column.count(attribute.missing) == len(column)
        if not attribute.numeric and set(meanings.values()) - {None, *attribute.values}:
            unseen = _unseen_values(cells, meanings, attribute)
            example = shown(next(iter(unseen)))
            unseen_values.append(f"{unseen.total()} in {shown(cells.name)} (such as {example})")
            if is_empty and unseen.total() > 1:
                # The column must be written in another way than in training, as M for male.
                # The error waits in the data set, and `conform` raises it if a tree needs it.
                cause = f"the tree knows no value in column {shown(cells.name)}, such as {example}"
                cause += f"; {as_trained(attribute)}"
                unknown[attribute.name] = cells.origin.error(cells.origin.rows[0], cause)
        elif is_empty and size > 1:
            empty_columns.append(shown(attribute.name))
    notes = []
    if empty_columns:
        notes.append(f"no row has a value in {', '.join(empty_columns)}")
    if unseen_values:
        notes.append(f"values new to the tree count as missing: {', '.join(unseen_values)}")

    # 3. Find each row's class, if there is a column for it.
    target = schema.target
    labels: Column
    if target.name in table:
        labels, meanings = to_column(table[target.name], target, conventions)
        if set(meanings.values()) - {None, *target.values}:
            # A row of a class that training never met is scored, and is always wrong.
            new_classes = list(_unseen_values(table[target.name], meanings, target))
            advice = f"if that is none, pass {option_text('--missing', new_classes[0])}"
            notes.append(f"the tree knows no class such as {shown(new_classes[0])}; {advice}")
            target = Attribute(target.name, [*target.values, *new_classes])
            labels = _codes_of_meanings(table[target.name], meanings, target)
    else:
        labels = store_codes([target.missing] * size, target.missing)

    columns = [column for column, _ in converted]
    data = Dataset.from_stored(schema._replace(target=target), columns, labels)
    data.notes = notes
    data.unknown = unknown
    return data


def as_trained(attribute: Attribute) -> str:
    """Return the advice for rows that have none of the values of `attribute`."""
    return f"write them as in training: {', '.join(map(shown, attribute.values[:3]))}"


def _unseen_values(
    cells: Cells, meanings: dict[str, Meaning], attribute: Attribute
) -> Counter[str]:
    """Return how many `cells` have each of the `meanings` that are no value of `attribute`."""
    unseen = Counter[str]()
    for text, count in cells.as_text().tally().items():
        value = meanings[text]
        if isinstance(value, str) and value not in attribute.codes:
            unseen[value] += count
    return unseen


def _codes_of_meanings(cells: Cells, meanings: dict[str, Meaning], target: Attribute) -> Column:
    """Return the labels for class `cells`, whose `meanings` are all values of `target` or None."""
    values = [value if isinstance(value, str) else None for value in meanings.values()]
    return to_column(cells.as_text().rewritten(values), target, Conventions()).column


def _require_known_classes(table: Table, schema: Schema, marks: DecimalMarks) -> None:
    """Refuse a `table` with no header, and these `marks`, if it has no class that `schema` has.

    With no names to match, only the classes can show that the columns are the right ones.
    """
    target = schema.target
    cells = table.read_cells(table.rows[:100], [target.name], [target.name], marks)[target.name]
    values = to_column(cells, target, schema.conventions).meanings.values()
    if any(values) and not any(value in target.codes for value in values):
        advice = "add a header, or leave out any extra column"
        raise cells.error(cells.texts[0], f"is not a class of the tree; {advice}")
