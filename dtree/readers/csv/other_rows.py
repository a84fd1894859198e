"""Rows of a CSV file that are not data, though they lie below its header."""

import re
from collections import Counter
from collections.abc import Container

from dtree.data.numbers import amounts
from dtree.readers.csv.first_rows import ENOUGH_ROWS, FirstRows

MOST_FOOTER_ROWS = 5

_TOTALS = re.compile(r"(?i)(grand )?(totals?|sum):?")


def is_header_comment(first: FirstRows, index: int) -> bool:
    """Header comment: the `first` row at `index` is one if it starts with "# " and is all names.

    Example: "# metres,kilograms,label" just below the header.
    """
    return first.rows[index][0].startswith("# ") and first.is_all_names(index)


def is_units(first: FirstRows, index: int, header: int) -> bool:
    """Units: names above numbers, in brackets or fewer than the `header` has, are its units.

    Example: "(mm),(g)," as the `first` row at `index`. Of "mm,g,label" the user is asked.
    """
    if not first.numeric_columns or not first.is_all_names(index):
        return False
    in_brackets = all(cell.startswith(("(", "[")) for cell in first.rows[index] if cell)
    if in_brackets or first.fullness(index) < first.fullness(header):
        return True
    line = first.lines[index]
    raise first.text.error(
        line,
        f"this row has no number; if it gives units, pass --skip {line + 1}; if it is the header,"
        f" --skip {first.lines[header] + 1}; if data, give its words to --missing",
    )


def is_unlike_the_rest(first: FirstRows, index: int, class_column: int) -> bool:
    """Unlike the rest: the `first` row at `index` has a class and words that occur nowhere else.

    Example: "draft,tbd" above rows of yes and no, with the second as the `class_column`. It is
    kept, with a note. In a small table, a row with numbers is not even noted.
    """
    word_columns = first.word_columns(index)
    if class_column not in word_columns:
        return False
    if _has_a_number(first, index) and len(first.rows) <= ENOUGH_ROWS:
        return False
    if first.words_come_again(index):  # The first rows settle it for nearly every table.
        return False
    return not first.comes_again_in_file(index, class_column)


def is_second_header(first: FirstRows, index: int) -> bool:
    """Second header: the `first` row at `index` has no number, and new words over categories.

    Example: a survey's ",Response,Response" above answers that repeat. It takes two such columns,
    and enough rows to show that those words never come again.
    """
    if len(first.rows) <= ENOUGH_ROWS or _has_a_number(first, index):
        return False
    if first.words_come_again(index):
        return False
    word_columns = first.word_columns(index)
    if sum(_holds_categories(first, index, column) for column in word_columns) < 2:
        return False
    return not any(first.comes_again_in_file(index, column) for column in word_columns)


def is_comment(first: FirstRows, line: int) -> bool:
    """Comment: a `line` is one if it starts with #, and is not as wide as the `first` rows.

    Example: "# the logger was restarted".
    """
    return first.text.lines[line].startswith("#") and len(first.text.cells(line)) != first.width


def footer_word(first: FirstRows, line: int, width: int, values: Container[str]) -> str | None:
    """Footer: return the one new word of a last `line`, if it says total or is a remark alone.

    Example: "Total,1206.75,1" or "Source: our survey", in a table of this `width`. A word is not
    new if the `first` rows have it, or if it is one of the `values` that a tree knows.
    """
    cells = first.text.cells(line)
    words = [cell for cell in cells if cell.strip("-") and not amounts(cell)]
    if len(words) != 1:
        return None
    [word] = words
    if word in values or any(word in row for row in first.rows if row != cells):
        return None
    is_sentence = " " in cells[0] and not any(cells[1:])
    # With two columns, "New York," could well be a row that has no class.
    is_remark = is_sentence and (width > 2 or len(cells) < width)
    return word if is_remark or _TOTALS.fullmatch(word) else None


def _has_a_number(first: FirstRows, index: int) -> bool:
    """Return whether any cell of the `first` row at `index` is a number."""
    return any(
        not first.is_word(cell) and not first.is_missing(cell) for cell in first.cells(index)
    )


def _holds_categories(first: FirstRows, index: int, column: int) -> bool:
    """Return whether a `column` of the `first` rows below `index` has values that often repeat."""
    below = [row[column] for row in first.rows[index + 1 :] if len(row) == first.width]
    counts = Counter(cell for cell in below if not first.is_missing(cell))
    return 0 < 4 * len(counts) <= counts.total()
