"""Training rows that have no class, and columns that are no features: both are left out."""

from collections.abc import Mapping

from dtree.data.attribute import Attribute, Column
from dtree.data.cells import Cells
from dtree.errors import DtreeError, plural, shown


def labelled_cells(
    table: Mapping[str, Cells], labels: Column, target: Attribute
) -> dict[str, Cells]:
    """Return the columns of `table` in just the rows whose `labels` are values of `target`.

    The other rows must have no say in the types and values of the columns.
    """
    if not labels:
        raise DtreeError("there is no training row with a class")
    positions = [position for position, label in enumerate(labels) if label != target.missing]
    if not positions:
        advice = f"{shown(target.name)} is empty; name another with --class"
        raise DtreeError(f"there is no training row with a class: {advice}")
    return {name: cells.subset(positions) for name, cells in table.items()}


def unlabelled_note(count: int) -> str:
    """Return the note that `count` training rows have no class."""
    return f"left out {plural(count, 'training row')} with no class"


def left_out_note(reasons: Mapping[str, str]) -> str:
    """Return the note on columns that are no features, given the `reasons` by name."""
    columns = [f"{shown(name)} ({reason})" for name, reason in reasons.items()]
    return f"left out, as not features: {', '.join(columns)}"
