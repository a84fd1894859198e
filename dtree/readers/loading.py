"""From a data file to a data set, in whichever format the file has."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager

from dtree.data.attribute import Attribute, look_up
from dtree.data.cells import Cells, Origin
from dtree.data.read_options import ReadOptions
from dtree.data.schema import Conventions, Schema, match_names
from dtree.data.training_rows import Outline, assign_roles, find_column, learn_schema
from dtree.dataset import Dataset
from dtree.errors import DtreeError, FileError, first_fault_of, shown, suggestion
from dtree.files import MAX_BYTES, has_stray_bytes, read_lines
from dtree.readers import arff
from dtree.readers.blocks import read_columns
from dtree.readers.new_rows import encode_rows
from dtree.readers.table import MAX_CELLS, TOO_MANY_CELLS, Heading, Table


def open_table(
    path: str, options: ReadOptions, schema: Schema | None = None, partner: Table | None = None
) -> Table:
    """Return the ARFF or CSV table at a path. For later rows, pass the training rows' schema.

    If the options were meant for a partner, a line is skipped only where it is the same in both.
    """
    _check_size(path)
    lines = read_lines(path, options.encoding)
    if "".join(lines[:2])[:99].replace(" ", "").startswith('{"format":"dtree-model"'):
        raise FileError(path, 1, "this file is a saved dtree model, not a table")
    skipped = {line: lines[line - 1] for line in options.skip if line <= len(lines)}
    for line, text in skipped.items():
        if not partner or partner.skipped.get(line) == text:
            lines[line - 1] = ""
    first = next((line.lstrip() for line in lines if line.strip()[:1] not in "%"), "")
    if os.path.splitext(path)[1].lower() == ".arff" or first.lower().startswith(
        ("@relation", "@attribute")
    ):
        table = arff.read_arff(path, lines)
    else:
        from dtree.readers.csv.table import read_csv

        table = read_csv(path, lines, options, schema)
    return table._replace(encoding=options.encoding, skipped=skipped).checked()


def _check_size(path: str) -> None:
    """Refuse the file at a path if it has too many cells, without holding it in memory."""
    if not os.access(path, os.R_OK) or not 2 * MAX_CELLS < os.path.getsize(path) <= MAX_BYTES:
        return  # A smaller file is checked once its header is read.
    cells = 0
    with open(path, "rb") as file:
        while chunk := file.read(1 << 18):
            separator = next((each for each in (b"\t", b";") if each in chunk), b",")
            cells += chunk.count(separator) + chunk.count(b"\n")
            if cells > MAX_CELLS:
                raise FileError(path, None, TOO_MANY_CELLS)


def read_cells(
    table: Table,
    rows: Sequence[int],
    names: Collection[str],
    as_text: Collection[str],
    decimal_mark: str | None = None,
    training_mark: str | None = None,
) -> dict[str, Cells]:
    """Return the named columns for some rows of a table, some as text whatever they hold.

    The decimal marks are this table's and the training table's, where they are known.
    """
    parse_number: Callable[[str], float]
    if table.declared:
        parse_number, plain = arff.parse_number, lambda cells: cells
    else:
        from dtree.readers.csv.decimals import number_readers

        parse_number, plain = number_readers(table, decimal_mark, training_mark)
    origin = Origin(parse_number, lambda at, cause: table.error(rows[at], cause))
    wanted = {at: each for at, each in enumerate(table.headings) if each.name in names}
    numeric = {at: each.name not in as_text and not _listed(each) for at, each in wanted.items()}
    columns = read_columns(table, rows, numeric, plain)

    def checked(place: int) -> Cells:
        """Return the cells of the column at a place, unless they cannot be right."""
        attribute, column = columns[place]
        cells = Cells(attribute, column, origin)
        for text in filter(has_stray_bytes, cells.texts):
            raise table.stray_byte(rows[column.index(attribute.codes[text])])
        declared = wanted[place].declared
        if declared and (numeric[place] or not declared.numeric):
            return _as_declared(cells, declared)
        return cells

    return {cells.name: cells for cells in first_fault_of(checked, wanted)}


def _listed(heading: Heading) -> bool:
    """Return whether a heading lists its column's values."""
    return heading.declared is not None and not heading.declared.numeric


def _as_declared(cells: Cells, attribute: Attribute) -> Cells:
    """Return cells as the attribute that is declared for them, or fail at one that is not."""
    for text in cells.texts:
        if attribute.numeric and cells.number(text) is None:
            raise cells.error(text, "is not a number; correct it")
        if not attribute.numeric and text not in attribute.codes:
            advice = suggestion(text, attribute.values) or "; declare it"
            raise cells.error(text, f"is not declared{advice}")
    column = (
        Conventions().numbers(cells) if attribute.numeric else cells.codes(attribute, cells.texts)
    )
    return Cells(attribute, column, cells.origin._replace(declared=True))


def read_training_set(table: Table, rows: Sequence[int], options: ReadOptions) -> Dataset:
    """Return those of a table's rows that have a class, as the options and their own cells say."""
    if len(table.headings) == 1 and not table.declared:
        cause = "there is only one column; pass the character between cells to --separator"
        raise table.error(table.headings[0].line, cause)
    try:
        roles = assign_roles(table.names, options)
        heading = table.headings[table.names.index(roles.class_name)]
        if table.declared and not _listed(heading) and options.class_name is None:
            raise table.error(
                heading.line,
                f"the class {shown(heading.name)} is declared {heading.unusable or 'numeric'}; name"
                " a nominal attribute with --class, or name this one there if it holds labels",
            )
        unusable = {each.name: each.unusable for each in table.headings if each.unusable}
        outline = Outline(
            len(table.rows), {each.name for each in table.headings if each.unnamed}, unusable
        )
        names = {
            name
            for name in roles.features
            if name not in unusable or name in roles.nominal | roles.numeric
        }
        mark = _decimal_mark(table, rows, options, names - roles.nominal)
        cells = read_cells(table, rows, {roles.class_name, *names}, roles.as_text, mark)
        conventions = Conventions(
            table.names, mark, list(options.missing), options.lookalikes, table.declared
        )
        data = Dataset.from_training_rows(learn_schema(cells, roles, conventions, outline))
    except DtreeError as error:
        raise (
            error if isinstance(error, FileError) else FileError(table.path, None, str(error))
        ) from None
    data.notes = [*table.notes, *(f"{table.path}: {note}" for note in data.notes)]
    return data


def _decimal_mark(
    table: Table,
    rows: Sequence[int],
    options: ReadOptions,
    used: Collection[str],
    doubted: bool = False,
) -> str | None:
    """Return the decimal mark that the options give, or that some rows of a CSV table prove.

    The columns that are used may need one. It is doubted if the training table proved one.
    """
    if table.declared:
        return None
    from dtree.readers.csv.decimals import find_mark

    return find_mark(table, rows, options.decimal, doubted, used)


def read_as_written(table: Table, names: Sequence[str], option: str) -> dict[str, Sequence[str]]:
    """Return the text of each row of a table in the columns that are named in an option."""
    own_names = [find_column(name, table.names, option) for name in names]
    found = read_cells(table, table.rows, own_names, own_names) if names else {}
    return {name: look_up([*found[name].texts, ""], found[name].column) for name in own_names}


def read_later_table(table: Table, schema: Schema, options: ReadOptions, scored: bool) -> Dataset:
    """Return all of a table, read by options, in a schema's terms, with its classes if scored."""
    trained = schema.conventions
    conventions = trained._replace(
        missing=list(dict.fromkeys([*options.missing, *trained.missing])),
        lookalikes=options.lookalikes or trained.lookalikes,
    )
    schema, target = schema._replace(conventions=conventions), schema.target
    numeric = match_names((each.name for each in schema.attributes if each.numeric), table.names)
    mark = _decimal_mark(
        table, table.rows, options, numeric.values(), doubted=bool(trained.decimal_mark)
    )
    if not table.has_header and target.name in table.names:  # Only its classes show that it fits.
        classes = read_cells(table, table.rows[:100], [target.name], [target.name], mark)[
            target.name
        ]
        values = conventions.values(classes, target)
        if any(values) and not any(value in target.codes for value in values):
            advice = "add a header, or leave out any extra column"
            raise classes.error(classes.texts[0], f"is not a class of the tree; {advice}")
    with first_fault(table, lambda rows: read_later_rows(table, rows, schema, scored, mark)):
        return read_later_rows(table, table.rows, schema, scored, mark)


@contextmanager
def first_fault(table: Table, read: Callable[[list[int]], object]) -> Iterator[None]:
    """Let a fault in a table give way to any earlier one that reading its rows in order meets."""
    try:
        yield
    except FileError as fault:
        if fault.path != table.path or fault.line is None:
            raise
        faults, rows = [fault], []
        for row in table.rows:
            try:
                table.split_row(row)
                rows.append(row)
            except FileError as broken:
                faults += [broken] * (len(faults) == 1)
        try:
            read(rows)
        except FileError as other:
            faults.append(other)
        raise min(faults, key=lambda each: each.line or len(table.lines) + 1) from None


def read_later_rows(
    table: Table, rows: Sequence[int], schema: Schema, scored: bool, decimal_mark: str | None
) -> Dataset:
    """Return rows of a table with this decimal mark in a schema's terms, with classes if scored."""
    wanted = [*schema.attributes, *[schema.target] * scored]
    own_names = match_names([each.name for each in wanted], table.names)
    for attribute in schema.attributes:
        if attribute.name not in own_names:
            cause = f"there is no column {shown(attribute.name)}, which the tree needs"
            raise table.error(table.headings[0].line, cause + "; columns are matched by name")
    as_text = {
        own_names[each.name] for each in wanted if not each.numeric and each.name in own_names
    }
    marks = decimal_mark, schema.conventions.decimal_mark
    cells = read_cells(table, rows, set(own_names.values()), as_text, *marks)
    data = encode_rows(schema, {name: cells[own] for name, own in own_names.items()}, len(rows))
    if scored and schema.target.name not in own_names:
        data.notes.append(f"there is no column {shown(schema.target.name)} to score by")
    data.notes = [*table.notes, *(f"{table.path}: {note}" for note in data.notes)]
    return data
