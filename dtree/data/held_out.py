"""Reading rows to test or to label, in the terms of a training set."""

from collections.abc import Sequence

from dtree.data import values
from dtree.data.cells import read_cells
from dtree.data.dataset import Attribute, Column, Dataset, store_codes
from dtree.data.opening import open_sheet
from dtree.data.reading import Reading
from dtree.data.sheet import Sheet
from dtree.errors import plural, shown


def read_like(
    path: str, attributes: Sequence[Attribute], target: Attribute, reading: Reading, scored: bool
) -> Dataset:
    """Return the file `path`, read by `reading`, with `attributes`, and `target` if `scored`."""
    sheet = open_sheet(path, reading, [*attributes, target])
    if not sheet.has_header and target.name in sheet.names:  # Only its classes show that it fits.
        (classes,) = read_cells(sheet, sheet.rows[:100], [target.name], ())
        strangers = values.strangers(classes, target, reading)
        if strangers and len(strangers) == len(classes.texts):
            advice = "add a header, or leave out any extra column"
            raise classes.error(strangers[0], f"is not a class of the tree; {advice}")
    data = read_held_out(sheet, sheet.rows, attributes, target if scored else None, reading)
    if sheet.rows and not sheet.typed:
        if gaps := sum(map(bool, sheet.lines[sheet.rows[0] : sheet.rows[-1]])) + 1 - len(data):
            data.notes.append(f"{path}: {plural(gaps, 'row')} with no values got no label")
    return data


def read_held_out(
    sheet: Sheet,
    rows: Sequence[int],
    attributes: Sequence[Attribute],
    target: Attribute | None,
    reading: Reading,
) -> Dataset:
    """Return `rows` of `sheet`, read by `reading`, with the `attributes` of a training set.

    Their classes are read only if the training set's `target` is given and the sheet has it.
    """
    own_names = sheet.find([each.name for each in (*attributes, target) if each])
    for attribute in attributes:
        if attribute.name not in own_names:
            cause = f"there is no column {shown(attribute.name)}, which the training data has"
            raise sheet.error(sheet.name_rows[0], cause + "; columns are matched by name")
    numeric = {own_names[each.name] for each in attributes if each.numeric}
    numeric -= {name for name in numeric if sheet.listed(name)}
    found = dict(zip(own_names, read_cells(sheet, rows, list(own_names.values()), numeric)))
    columns: list[Column] = []
    unknown = []
    for attribute in attributes:
        cells = found[attribute.name]
        if attribute.numeric:
            columns.append(cells.numbers())
            continue
        columns.append(values.codes(cells, attribute, reading))
        if strangers := values.strangers(cells, attribute, reading):
            count = sum(map(cells.tally().__getitem__, strangers))
            unknown.append(f"{count} in {shown(cells.name)} (such as {shown(strangers[0])})")
    notes = sheet.notes.copy()
    if unknown:
        notes.append(f"{sheet.path}: values new to the tree count as missing: {', '.join(unknown)}")
    if target and target.name in found:
        classes = found[target.name]
        if strangers := values.strangers(
            classes, target, reading
        ):  # Such a row is scored, as wrong.
            notes.append(f"{sheet.path}: the tree knows no class such as {shown(strangers[0])}")
            target = Attribute(target.name, [*target.values, *strangers])
        labels = values.codes(classes, target, reading)
    else:
        if target:
            notes.append(f"{sheet.path}: there is no column {shown(target.name)} to score by")
        target = target or Attribute("class", [])
        labels = store_codes([target.missing] * len(rows), target.missing)
    data = Dataset(attributes, columns, target, labels)
    data.notes = notes
    return data
