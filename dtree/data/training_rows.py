"""Learning a schema from training rows, which alone decide the features, types and values."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dtree.data.attribute import Attribute, Codes, Column
from dtree.data.cells import Cells
from dtree.data.read_options import ReadOptions
from dtree.data.schema import Conventions, Schema, match_names
from dtree.errors import DtreeError, plural, shown, suggestion


class Roles(NamedTuple):
    """What the user's options make of a table's columns, by the table's own names."""

    class_name: str
    features: list[str]
    nominal: set[str]

    @property
    def as_text(self) -> set[str]:
        """Return the columns that must be read as text, even if they hold numbers."""
        return {self.class_name, *self.nominal}


class TrainingRows(NamedTuple):
    """A schema, the rows that it was learned from, and notes on what was left out."""

    schema: Schema
    columns: list[Column]
    labels: Codes
    notes: list[str]


def assign_roles(names: Sequence[str], options: ReadOptions) -> Roles:
    """Return the roles of the columns with these names, under the options."""

    def named(name: str, option: str) -> str:
        """Return the column that the user means by a name in an option."""
        for own in match_names([name], names).values():
            return own
        raise DtreeError(f"{option} {shown(name)} names no column{suggestion(name, names)}")

    ignored = {named(name, "--ignore") for name in options.ignore}
    kept = [name for name in names if name not in ignored]
    if options.class_name is not None:
        class_name = named(options.class_name, "--class")
    elif kept:
        class_name = next((name for name in reversed(kept) if name.lower() == "class"), kept[-1])
    else:
        raise DtreeError("no column is left to be the class")
    features = [name for name in kept if name != class_name]
    return Roles(class_name, features, {named(name, "--nominal") for name in options.nominal})


def learn_schema(
    table: Mapping[str, Cells], roles: Roles, conventions: Conventions, left_out: Mapping[str, str]
) -> TrainingRows:
    """Return what a table's cells hold, given their roles and conventions.

    Columns that are already `left_out` come with the reason, and need no cells.
    """
    classes = table[roles.class_name]
    if not classes.origin.declared:
        from dtree.data.column_types import class_attribute

        target = class_attribute(classes, conventions)
    else:
        target = classes.attribute
    labels = classes.codes(target, conventions.values(classes, target))
    unlabelled = labels.count(target.missing)
    if unlabelled == len(labels):
        advice = f": {shown(target.name)} is empty; name another with --class" if labels else ""
        raise DtreeError(f"there is no training row with a class{advice}")
    if unlabelled:  # Such rows must have no say in types and values.
        rows = [row for row, label in enumerate(labels) if label != target.missing]
        table = {name: cells.subset(rows) for name, cells in table.items()}
        labels = type(labels)(label for label in labels if label != target.missing)

    schema, columns, reasons = Schema([], target, conventions), [], []
    for name in roles.features:
        found = left_out.get(name) or _feature(table[name], roles, conventions)
        if isinstance(found, str):
            reasons.append(f"{shown(name)} ({found})")
        else:
            schema.attributes.append(found)
            columns.append(schema.encode(table[name], found)[0])
    notes = []
    if "NA" in target.codes and not classes.origin.declared:
        notes.append("NA is taken as a class; if it is none, pass --missing NA")
    if reasons:
        notes.append(f"left out, as not features: {', '.join(reasons)}")
    if unlabelled:
        notes.append(f"left out {plural(unlabelled, 'training row')} with no class")
    return TrainingRows(schema, columns, labels, notes)


def _feature(cells: Cells, roles: Roles, conventions: Conventions) -> Attribute | str:
    """Return the attribute for cells with these roles and conventions, or why they are none."""
    if cells.origin.declared:
        return cells.attribute
    from dtree.data.column_types import feature_attribute

    return feature_attribute(cells, conventions, cells.name in roles.nominal)
