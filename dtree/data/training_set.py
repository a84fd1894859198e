"""Reading training rows, which decide the class, the features, their types and their values."""

from collections.abc import Collection, Sequence

from dtree.data import values
from dtree.data.cells import read_cells
from dtree.data.dataset import Attribute, Dataset
from dtree.data.reading import Reading
from dtree.data.sheet import Sheet
from dtree.errors import DtreeError, plural, shown, suggestion


def read_training_set(sheet: Sheet, rows: Sequence[int], reading: Reading) -> Dataset:
    """Return those `rows` of `sheet` that have a class, with the types that they call for."""
    ignored = {_named(sheet, name, "--ignore") for name in reading.ignore}
    nominal = {_named(sheet, name, "--nominal") for name in reading.nominal}
    class_name = _class_name(sheet, reading.class_name, ignored)
    names = [name for name in sheet.names if name not in ignored and name != class_name]
    left_out = {name: sheet.unusable[name] for name in set(names) & sheet.unusable.keys() - nominal}
    names = [name for name in names if name not in left_out]
    numeric = {name for name in names if name not in nominal and not sheet.listed(name)}
    *features, classes = read_cells(sheet, rows, [*names, class_name], numeric)

    target = sheet.listed(class_name) or Attribute(
        class_name, values.found_labels(classes, reading.lookalikes)
    )
    labels = values.codes(classes, target, reading)
    if labels.count(target.missing) == len(rows):
        raise DtreeError(f"{sheet.path}: there is no training row with a class")
    if target.missing in labels:
        labelled = [row for row, label in zip(rows, labels) if label != target.missing]
        data = read_training_set(sheet, labelled, reading)
        dropped = plural(len(rows) - len(labelled), "training row")
        data.notes.append(f"{sheet.path}: left out {dropped} with no class")
        return data

    attributes, columns = [], []
    for cells in features:
        is_numeric = cells.name in numeric
        if is_numeric and not sheet.typed:
            from dtree.data import csv_types

            is_numeric = csv_types.is_numeric(cells)
            cells = cells if is_numeric else cells.spelled_out()
            if reason := csv_types.why_no_feature(cells, is_numeric):
                left_out[cells.name] = reason
                continue
        attribute = sheet.listed(cells.name) or Attribute(
            cells.name, None if is_numeric else values.found_values(cells, reading.lookalikes)
        )
        attributes.append(attribute)
        columns.append(cells.numbers() if is_numeric else values.codes(cells, attribute, reading))
    data = Dataset(attributes, columns, target, labels)
    data.reading, data.notes = reading, sheet.notes.copy()
    if left_out:
        listing = (f"{shown(name)} ({left_out[name]})" for name in sheet.names if name in left_out)
        data.notes.append(f"{sheet.path}: left out, as not features: {', '.join(listing)}")
    return data


def _named(sheet: Sheet, name: str, option: str) -> str:
    """Return the column of `sheet` that the user means by `name` in `option`."""
    for own in sheet.find([name]).values():
        return own
    hint = suggestion(name, sheet.names)
    raise DtreeError(f"{sheet.path}: {option} {shown(name)} names no column{hint}")


def _class_name(sheet: Sheet, chosen: str | None, ignored: Collection[str]) -> str:
    """Return the class column of `sheet`: the `chosen`, or else one that is not `ignored`."""
    if chosen is not None:
        return _named(sheet, chosen, "--class")
    names = [name for name in sheet.names if name not in ignored]
    if not names:
        raise DtreeError(f"{sheet.path}: no column is left to be the class")
    name = next((name for name in reversed(names) if name.lower() == "class"), names[-1])
    if sheet.typed and not sheet.listed(name):
        raise sheet.error(
            sheet.name_rows[sheet.names.index(name)],
            f"the class {shown(name)} is declared {sheet.unusable.get(name, 'numeric')}; name a"
            " nominal attribute with --class, or name this one there if it holds labels",
        )
    return name
