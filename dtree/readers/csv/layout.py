"""Finding the table in a CSV file, as a spreadsheet or a program saved it.

`find_layout` takes the steps in order. The rules that each step applies are in the other modules.
"""

from itertools import islice
from typing import NamedTuple

from dtree.data.read_options import ReadOptions
from dtree.data.schema import Schema, match_names
from dtree.data.text import name_key
from dtree.errors import FileError, plural, shown
from dtree.readers.csv import other_rows
from dtree.readers.csv.first_rows import MOST_TITLE_ROWS, SAMPLE_ROWS, FirstRows
from dtree.readers.csv.header import TopRow, Verdict, judge_top_row
from dtree.readers.csv.names import ColumnNames, header_names, stand_in_names
from dtree.readers.csv.separator import find_separator
from dtree.readers.csv.splitting import CsvText
from dtree.readers.csv.titles import table_start
from dtree.readers.table import LineError


class Layout(NamedTuple):
    """Where the table is in a file, and the notes on what was left out around it."""

    separator: str
    first_line: int  # That of the header, or else of the first row.
    has_header: bool
    columns: ColumnNames
    rows: list[int]
    notes: list[str]


class Clues(NamedTuple):
    """What is known before the file is opened."""

    options: ReadOptions
    schema: Schema | None  # For new rows, what training learned.
    names: set[str]  # The `name_key` of each column that the options or the schema name.
    values: set[str]  # The schema's nominal values.


def find_layout(path: str, lines: list[str], options: ReadOptions, schema: Schema | None) -> Layout:
    """Return the layout of a CSV file.

    Args:
        path: The file.
        lines: Its lines. A cell that is broken over several of them is joined up.
        options: What the user said about it.
        schema: For new rows, what training learned.
    """
    clues = _gather_clues(options, schema)

    # 1. The separator.
    text = CsvText(path, lines, _separator(path, lines, clues))
    text.join_broken_cells()

    # 2. The lines that have something in a cell.
    empty_lines = _empty_lines(text)
    filled_lines = [line for line in range(len(lines)) if line not in empty_lines]
    if not filled_lines:
        raise text.error(0, "the file is empty")
    first = FirstRows(text, filled_lines, options.missing)

    # 3. Where the table starts, and whether that row is a header.
    top, has_header, notes = _find_top(first, clues)  # `top` is an index among the filled lines.
    first_line = filled_lines[top]
    if top > 0:
        notes.append(f"{path}: left out {plural(top, 'row')} above the table")

    # 4. The names of the columns, and any rows that belong with the header.
    if has_header:
        columns = header_names(first, top)
        if columns.repeats:
            repeats = ", ".join(map(shown, columns.repeats))
            notes.append(text.note(first_line, f"repeated names are numbered: {repeats}"))
        start, header_notes = _find_first_data_row(first, top, columns.names, clues)
        notes += header_notes
        # Files that were joined together repeat their header.
        rows = [line for line in filled_lines[start:] if lines[line] != lines[first_line]]
    else:
        columns = stand_in_names(first, top, schema)
        rows = filled_lines[top:]

    # 5. Comments among the rows.
    comments = [
        line for line in rows if lines[line][0] == "#" and other_rows.is_comment(first, line)
    ]
    if comments:
        rows = sorted(set(rows) - set(comments))
        notes.append(text.note(comments[0], f"left out {plural(len(comments), 'comment')}"))

    # 6. Totals and remarks below the rows.
    footers = _find_footers(first, rows, columns.names, clues)
    for line, word in footers.items():
        notes.append(text.note(line, f"left out {shown(word)}, below the table"))
    rows = rows[: len(rows) - len(footers)]

    # 7. In a file to be labelled, a row of empty cells gets a label too, so that the labels line
    # up with the file's rows. Such a row lies below any header, and above any footers.
    if schema:
        after = first_line if has_header else -1
        before = rows[-1] if footers else len(lines)
        inside = [line for line in empty_lines if after < line < before]
        empty_rows = _empty_rows(text, inside, rows, first_line, len(columns.names))
        rows = sorted(rows + empty_rows)
    return Layout(text.separator, first_line, has_header, columns, rows, notes)


def _gather_clues(options: ReadOptions, schema: Schema | None) -> Clues:
    """Return what the user's `options`, and any training `schema`, tell about a file."""
    if schema is None:
        names = [options.class_name or "class", *options.ignore, *options.nominal, *options.numeric]
        return Clues(options, None, set(map(name_key, names)), set())
    attributes = [*schema.attributes, schema.target]
    names = [*schema.conventions.columns, *(attribute.name for attribute in attributes)]
    values = {value for attribute in attributes for value in attribute.values}
    return Clues(options, schema, set(map(name_key, names)), values)


def _separator(path: str, lines: list[str], clues: Clues) -> str:
    """Return the separator of the `lines` of the file at `path`, unless the `clues` give it."""
    if clues.options.separator:
        return clues.options.separator
    filled = list(islice((line for line, text in enumerate(lines) if text.strip()), SAMPLE_ROWS))
    sample = [lines[line] for line in filled]
    if clues.schema and sample and name_key(sample[0]) in clues.names:
        return ";"  # The header is one known name, so any comma below it is a decimal mark.
    uncommented = [text for text in sample if not text.startswith("#")]
    try:
        return find_separator(uncommented or sample)
    except LineError as fault:
        raise FileError(path, filled[0] + 1, str(fault)) from None


def _empty_lines(text: CsvText) -> set[int]:
    """Return the lines of `text` that have nothing in any cell."""
    end_of_file = "\x1a"  # Old Windows programs end a file with this character.
    padding = text.separator + ' \t"' + end_of_file
    padded = [line for line, content in enumerate(text.lines) if not content.strip(padding)]
    # A cell may be nothing but a quote or a separator, so these lines must still be split.
    return {line for line in padded if not "".join(text.cells(line)).strip(end_of_file)}


def _find_top(first: FirstRows, clues: Clues) -> tuple[int, bool, list[str]]:
    """Find the row that starts the table.

    Args:
        first: The file's first rows.
        clues: What the user's options, and any training, tell about the file.

    Returns:
        The row's index among the first rows, whether it is a header, and notes for the user.
    """
    top = table_start(first)
    header_option = clues.options.header
    if clues.schema and header_option != "no":
        # Trained names: the header of new rows is the row with most of the training table's names.
        known = [
            sum(name_key(cell) in clues.names for cell in row)
            for row in first.rows[:MOST_TITLE_ROWS]
        ]
        if any(known):
            return known.index(max(known)), True, []
        # Trained values: what seemed a title is data if it has a value that the tree knows.
        while top > 0 and clues.values.intersection(first.rows[top - 1]):
            top -= 1
    if header_option:
        return top, header_option == "yes", []

    class_column = first.class_column(top, clues.options.class_name)
    class_comes_again = first.comes_again_in_file(top, class_column)
    verdict = judge_top_row(TopRow(first, top, clues.names, class_column, class_comes_again))
    if clues.schema:
        has_trained_value = not clues.values.isdisjoint(first.rows[top])
        has_header = verdict is Verdict.HEADER and not has_trained_value
        return top, has_header, []
    if verdict is Verdict.HEADER:
        return top, True, []

    # Commented header: NumPy writes "# x,y,class" just above the data.
    if top > 0:
        commented = first.text.commented_cells(first.lines[top - 1])
        if len(set(commented)) == len(commented) == first.width:
            return top - 1, True, []

    line = first.lines[top]
    if verdict is Verdict.DOUBT:
        cause = "this row could be a header or data; pass --header yes or --header no"
        raise first.text.error(line, cause)
    if class_comes_again:
        return top, False, []
    remark = "this row is taken as data; if it is a header, pass --header yes"
    return top, False, [first.text.note(line, remark)]


def _find_first_data_row(
    first: FirstRows, header: int, names: list[str], clues: Clues
) -> tuple[int, list[str]]:
    """Return the index of the `first` row of data below the `header`, and notes on those between.

    The columns have these `names`, among which the `clues` may point out the class.
    """
    index = header + 1
    while index < len(first.rows) and other_rows.is_header_comment(first, index):
        index += 1
    if index >= len(first.rows) - 1:  # There is no row to compare it with.
        return index, []

    line = first.lines[index]
    if clues.schema and _can_be_labelled(first, line, names, clues.schema):
        return index, []
    if other_rows.is_units(first, index, header):
        return index + 1, [first.text.note(line, "left out a row of units")]
    if clues.schema:  # The other rules keep a row from being learned from.
        return index, []
    if other_rows.is_second_header(first, index):
        return index + 1, [first.text.note(line, "left out a second header row")]
    class_name = clues.options.class_name or "class"
    own_name = match_names([class_name], names).get(class_name, names[-1])
    if other_rows.is_unlike_the_rest(first, index, names.index(own_name)):
        remark = "this row's class and words occur nowhere else"
        advice = f"if it is part of the header, pass --skip {line + 1}"
        return index, [first.text.note(line, f"{remark}; {advice}")]
    return index, []


def _find_footers(
    first: FirstRows, rows: list[int], names: list[str], clues: Clues
) -> dict[int, str]:
    """Return the word of each footer at the end of `rows`, by line, from the last one up.

    The table has these `first` rows and column `names`. The `clues` tell if it is to be labelled.
    """
    footers = {}
    last_rows = rows[1:][-other_rows.MOST_FOOTER_ROWS :]  # The first row is never a footer.
    for line in reversed(last_rows):
        word = other_rows.footer_word(first, line, len(names), clues.values)
        if word is None:
            break
        if clues.schema and _can_be_labelled(first, line, names, clues.schema):
            break
        footers[line] = word
    return footers


def _can_be_labelled(first: FirstRows, line: int, names: list[str], schema: Schema) -> bool:
    """Return whether a `line` of the table with these `first` rows is a row that must get a label.

    It is if it fills the columns with these `names`, and has no word where `schema` needs a number.
    """
    cells = first.text.cells(line)
    if len(cells) < len(names):
        return False
    numeric = [attribute.name for attribute in schema.attributes if attribute.numeric]
    needs_numbers = set(match_names(numeric, names).values())
    return not any(
        name in needs_numbers and first.is_word(cell) for name, cell in zip(names, cells)
    )


def _empty_rows(
    text: CsvText, empty_lines: list[int], rows: list[int], first_line: int, width: int
) -> list[int]:
    """Return the lines with nothing in their cells that are rows all the same.

    Args:
        text: The file.
        empty_lines: The lines inside its table that have nothing in their cells.
        rows: The table's other rows.
        first_line: Where the table starts.
        width: The number of its columns.
    """
    found = [line for line in empty_lines if text.lines[line] and len(text.cells(line)) >= width]
    # With one column, an empty cell is an empty line, unless the file is double-spaced.
    if width == 1 and rows and any(text.lines[first_line + 1 :: 2]):
        found += [line for line in empty_lines if not text.lines[line] and line < rows[-1]]
    return found
