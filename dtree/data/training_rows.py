"""Learning a schema from training rows, which alone decide the features, types and values."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from dtree.data.attribute import ROW_COUNTER, Attribute, Codes, Column, pick
from dtree.data.cells import Cells
from dtree.data.read_options import ReadOptions
from dtree.data.schema import Conventions, Schema, match_names
from dtree.errors import DtreeError, first_fault_of, plural, shown, suggestion


class Roles(NamedTuple):
    """What the user's options make of a table's columns, by the table's own names."""

    class_name: str
    features: list[str]
    nominal: set[str]
    numeric: set[str]
    class_was_named: bool

    @property
    def as_text(self) -> set[str]:
        """Return the columns that must be read as text, even if they hold numbers."""
        return {self.class_name, *self.nominal}


class Outline(NamedTuple):
    """What is known of a whole table besides its cells."""

    size: int  # All its rows, whether or not they train.
    unnamed: Container[str] = ()
    unusable: Mapping[str, str] = {}  # Columns that are no features, with why. They need no cells.


class TrainingRows(NamedTuple):
    """A schema, the rows that it was learned from, and notes on what was left out."""

    schema: Schema
    columns: list[Column]
    labels: Codes
    left_out: dict[str, str]  # Why each column that is no feature is none.
    notes: list[str]


def find_column(name: str, names: Sequence[str], option: str) -> str:
    """Return the one of a table's names that the user means by a name in an option."""
    for own in match_names([name], names).values():
        return own
    raise DtreeError(f"{option} {shown(name)} names no column{suggestion(name, names)}")


def assign_roles(names: Sequence[str], options: ReadOptions) -> Roles:
    """Return the roles of the columns with these names, under the options."""
    ignored = {find_column(name, names, "--ignore") for name in options.ignore}
    kept = [name for name in names if name not in ignored]
    if options.class_name is not None:
        class_name = find_column(options.class_name, names, "--class")
    elif kept:
        class_name = next((name for name in reversed(kept) if name.lower() == "class"), kept[-1])
    else:
        raise DtreeError("no column is left to be the class")
    features = [name for name in kept if name != class_name]
    nominal = {find_column(name, names, "--nominal") for name in options.nominal}
    numeric = {find_column(name, names, "--numeric") for name in options.numeric}
    for name in nominal & numeric:
        raise DtreeError(f"{shown(name)} is given to both --nominal and --numeric")
    return Roles(class_name, features, nominal, numeric, options.class_name is not None)


def learn_schema(
    table: Mapping[str, Cells], roles: Roles, conventions: Conventions, outline: Outline
) -> TrainingRows:
    """Return what the cells of a table hold, given their roles, its conventions and its outline."""
    classes, advice = table[roles.class_name], "; name another column with --class"
    target = classes.attribute
    if not classes.origin.declared:
        target = _class(classes, roles, conventions, "" if roles.class_was_named else advice)
    labels = classes.codes(target, conventions.values(classes, target))
    unlabelled = labels.count(target.missing)
    if unlabelled == len(labels):
        advice = f": {shown(target.name)} is empty; name another with --class" if labels else ""
        raise DtreeError(f"there is no training row with a class{advice}")
    if unlabelled:  # Such rows must have no say in types and values.
        rows = [row for row, label in enumerate(labels) if label != target.missing]
        table = {name: cells.subset(rows) for name, cells in table.items()}
        labels = pick(labels, rows)

    found = dict(
        zip(
            roles.features,
            first_fault_of(
                lambda name: _feature(name, table, roles, conventions, outline), roles.features
            ),
        )
    )
    if not any(isinstance(each, Attribute) for each in found.values()):
        found |= {name: Attribute(name) for name, each in found.items() if each == ROW_COUNTER}
    attributes = [each for each in found.values() if isinstance(each, Attribute)]
    left_out = {name: each for name, each in found.items() if isinstance(each, str)}
    schema, notes = Schema(attributes, target, conventions), []
    columns = [
        column
        for column, _ in first_fault_of(
            lambda each: schema.encode(table[each.name], each), attributes
        )
    ]
    if "NA" in target.codes and not classes.origin.declared:
        notes.append("NA is taken as a class; if it is none, pass --missing NA")
    if left_out:
        reasons = (f"{shown(name)} ({reason})" for name, reason in left_out.items())
        notes.append(f"left out, as not features: {', '.join(reasons)}")
    ticks = [
        shown(each.name)
        for each, column in zip(attributes, columns)
        if len(each.values) == 1 and each.missing in column and not conventions.declared
    ]
    if ticks:
        notes.append(
            f"to learn from a column of one value, fill its empty cells: {', '.join(ticks)}"
        )
    if unlabelled:
        notes.append(f"left out {plural(unlabelled, 'training row')} with no class")
    return TrainingRows(schema, columns, labels, left_out, notes)


def _class(cells: Cells, roles: Roles, conventions: Conventions, advice: str) -> Attribute:
    """Return the class for undeclared cells with these roles and conventions, or give advice."""
    from dtree.data import column_types as types

    cells = types.plain_cells(cells, conventions)
    if cells.name in roles.nominal:
        return types.nominal_attribute(cells, conventions)
    return types.class_attribute(cells, conventions, cells.name in roles.numeric, advice)


def _feature(
    name: str, table: Mapping[str, Cells], roles: Roles, conventions: Conventions, outline: Outline
) -> Attribute | str:
    """Return the attribute for a named column, or why it is none. See `learn_schema`."""
    if name in roles.numeric:
        return Attribute(name)
    if name not in table:
        return outline.unusable[name]
    if table[name].origin.declared:
        return table[name].attribute
    from dtree.data import column_types as types

    cells = types.plain_cells(table[name], conventions)
    if name in roles.nominal:
        return types.nominal_attribute(cells, conventions)
    return types.feature_attribute(cells, conventions, outline.size, name in outline.unnamed)
