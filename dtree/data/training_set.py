"""Reading training rows, which decide the class, the features, their types and their values."""

from collections.abc import Collection, Sequence

from dtree.data import values
from dtree.data.cells import Cells, read_cells
from dtree.data.dataset import Attribute, Column, Dataset
from dtree.data.reading import Reading
from dtree.data.sheet import Sheet
from dtree.errors import DtreeError, plural, shown, suggestion


def read_training_set(sheet: Sheet, rows: Sequence[int], reading: Reading) -> Dataset:
    """Return those `rows` of `sheet` that have a class, as `reading` and their own cells say."""
    if len(sheet.names) == 1 and not sheet.typed:
        cause = "there is only one column; separate cells with commas, semicolons or tabs"
        raise sheet.error(sheet.name_rows[0], cause)
    ignored = {_named(sheet, name, "--ignore") for name in reading.ignore}
    nominal = {_named(sheet, name, "--nominal") for name in reading.nominal}
    class_name = _class_name(sheet, reading.class_name, ignored)
    names = [name for name in sheet.names if name not in ignored and name != class_name]
    numeric = {name for name in names if name not in nominal and not sheet.listed(name)}
    *features, classes = read_cells(sheet, rows, [*names, class_name], numeric)

    target = sheet.listed(class_name) or Attribute(
        class_name, values.found_labels(classes, reading.lookalikes)
    )
    labels = values.codes(classes, target, reading)
    unlabelled = labels.count(target.missing)
    if unlabelled == len(rows):
        advice = f": {shown(class_name)} is empty; name another with --class" if rows else ""
        raise DtreeError(f"{sheet.path}: there is no training row with a class{advice}")
    if unlabelled and not sheet.typed:  # Such rows must have no say in types and values.
        rows = [row for row, label in zip(rows, labels) if label != target.missing]
        *features, classes = read_cells(sheet, rows, [*names, class_name], numeric)
        labels = values.codes(classes, target, reading)

    attributes, columns, left_out = [], [], []
    for cells in features:
        found = _feature(cells, cells.name in nominal, reading)
        if isinstance(found, str):
            left_out.append(f"{shown(cells.name)} ({found})")
        else:
            attributes.append(found[0])
            columns.append(found[1])
    data = Dataset(attributes, columns, target, labels).labelled()
    data.reading, data.notes = reading.after(reading), sheet.notes.copy()
    data.reading.training_columns, data.reading.training_mark = sheet.names, sheet.decimal_mark
    if "NA" in target.codes and not sheet.typed:
        data.notes.append(f"{sheet.path}: NA is taken as a class; if it is none, pass --missing NA")
    if left_out:
        data.notes.append(f"{sheet.path}: left out, as not features: {', '.join(left_out)}")
    if unlabelled:
        data.notes.append(
            f"{sheet.path}: left out {plural(unlabelled, 'training row')} with no class"
        )
    return data


def _feature(cells: Cells, nominal: bool, reading: Reading) -> tuple[Attribute, Column] | str:
    """Return `cells` as a feature by `reading`, `nominal` if the user insists, or else why not."""
    sheet, name = cells.sheet, cells.name
    if not nominal and not sheet.listed(name):
        if sheet.typed:
            return sheet.unusable.get(name) or (Attribute(name), cells.numbers())
        from dtree.data import csv_types

        if csv_types.is_numeric(cells):
            column = cells.numbers()
            return csv_types.useless_numbers(cells, column) or (Attribute(name), column)
        cells = cells.spelled_out()
        if reason := csv_types.useless_text(cells):
            return reason
    attribute = sheet.listed(name) or Attribute(
        name, values.found_values(cells, reading.lookalikes)
    )
    return attribute, values.codes(cells, attribute, reading)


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
