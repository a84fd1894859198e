"""Columns that a tree should not learn from: dates, identifiers and free text.

Identifiers matter most. In a file that is sorted by class they give the class away, and the tree
then fails on every new row. Each rule returns its reason for the user, or None if it does not
apply. `NUMBER_RULES` and `TEXT_RULES`, at the end, give the order in which they are tried.
"""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import isnan
from typing import NamedTuple

from dtree.data.attribute import Column, look_up
from dtree.data.cells import Cells
from dtree.data.numbers import is_blank
from dtree.errors import option_text, shown
from dtree.inference.column_type import has_leading_zeros

EMPTY = "empty"
COUNTS_THE_ROWS = "it counts the rows"

_ALMOST_ALL = 0.98  # Identifiers are still that if a few rows were entered twice.
_FEWEST_COUNTED_ROWS = 50  # In a smaller table, a real feature may count the rows by chance.
_LONGEST_USUAL_SKIP = 50
_IDENTIFIER_NAME = re.compile(r"(?i:(.*[ _.-])?id|index|row|no\.?|#)|.*[a-z]I[dD]")
_DATE_NAME = re.compile(r"(?<![a-zA-Z])(date|DATE)(?![a-zA-Z])|Date(?![a-z])")
_NUMBER_WITH_UNIT = re.compile(r"-?[\d.,]+ ?([^\W\d]\D{0,7})")
_BARE_WHOLE_NUMBER = re.compile(r"[-+]?\d+(\.0*)?")


class WholeNumbers(NamedTuple):
    """A column of bare whole numbers, which is the only kind that can be identifiers."""

    name: str
    numbers: Sequence[float]  # Without any missing cell.
    rows: Sequence[int]  # Where each number's row lies in the table.
    table_size: int  # All the table's rows, whether or not they train.
    unnamed: bool  # Whether the header left its name empty.


def why_numbers_are_no_feature(
    cells: Cells, column: Column, table_size: int, unnamed: bool
) -> str | None:
    """Return why a numeric column is no feature, or None if it is one.

    Args:
        cells: Its tidy cells.
        column: The numbers that they mean.
        table_size: The number of the table's rows, whether or not they train.
        unnamed: Whether the header left its name empty.
    """
    if all(map(isnan, column)):
        return EMPTY
    if are_day_numbers(cells.name, column):
        return "dates"
    whole = _whole_numbers(cells, column, table_size, unnamed)
    if whole is None:
        return None
    for rule in NUMBER_RULES:
        if reason := rule(whole):
            return reason
    return None


def why_texts_are_no_feature(cells: Cells) -> str | None:
    """Return why the tidy `cells` of a column of text are no feature, or None if they are one."""
    for rule in TEXT_RULES:
        if reason := rule(cells):
            return reason
    return None


def _whole_numbers(
    cells: Cells, column: Column, table_size: int, unnamed: bool
) -> WholeNumbers | None:
    """Prepare a numeric column for the rules about identifiers.

    Args:
        cells: Its tidy cells.
        column: The numbers that they mean.
        table_size: The number of the table's rows, whether or not they train.
        unnamed: Whether the header left its name empty.

    Returns:
        The column without its missing cells. None means that it cannot be identifiers: it has
        fractions or money, or over a tenth of its cells are missing.
    """
    if not all(map(_BARE_WHOLE_NUMBER.fullmatch, cells.texts)):
        return None
    if all(map(float.is_integer, column)):
        return WholeNumbers(cells.name, column, cells.origin.rows, table_size, unnamed)
    if not all(number.is_integer() or isnan(number) for number in column):
        return None
    present = [position for position, number in enumerate(column) if not isnan(number)]
    if len(present) < 0.9 * len(column):
        return None
    numbers = look_up(column, present)
    rows = look_up(cells.origin.rows, present)
    return WholeNumbers(cells.name, numbers, rows, table_size, unnamed)


def are_day_numbers(name: str, column: Column) -> bool:
    """Day numbers: a `column` whose `name` says date may hold a spreadsheet's days since 1900.

    >>> are_day_numbers("start_date", [45000.0, 45001.0])
    True
    """
    if not _DATE_NAME.search(name):
        return False
    return all(10_000 <= day <= 80_000 or isnan(day) for day in column)


def unnamed_index(column: WholeNumbers) -> str | None:
    """Unnamed index: a `column` of whole numbers with no name is an index, even if it restarts.

    Example: the first column that pandas writes, which it reads back as "Unnamed: 0".
    """
    if column.unnamed or column.name.startswith("Unnamed: "):
        return "an index"
    return None


def named_identifiers(column: WholeNumbers) -> str | None:
    """Named identifiers: a `column` is identifiers if its name says so and they rarely repeat.

    Example: customer_id with 7, 31, 12. A store_id with five stores is a feature.
    """
    if not _IDENTIFIER_NAME.fullmatch(column.name):
        return None
    if _rarely_repeat(len(set(column.numbers)), len(column.numbers)):
        return "identifiers"
    return None


def long_identifiers(column: WholeNumbers) -> str | None:
    """Long identifiers: a `column` of different numbers of seven digits or more is identifiers.

    Example: 15634602, 15647311, 15619304. Round numbers, such as 1500000, are amounts.
    """
    numbers = column.numbers
    if _are_different(numbers) and min(numbers) >= 1e6 and any(number % 10 for number in numbers):
        return "identifiers"
    return None


def row_counter(column: WholeNumbers) -> str | None:
    """Row counter: a `column` counts the rows if its different numbers fill a range of that size.

    Example: 1 to 891, in any order, in a table of 891 rows.
    """
    if column.table_size < _FEWEST_COUNTED_ROWS or not _are_different(column.numbers):
        return None
    if max(column.numbers) - min(column.numbers) < 1.2 * column.table_size:
        return COUNTS_THE_ROWS
    return None


def counter_with_skips(column: WholeNumbers) -> str | None:
    """Counter with skips: a `column` counts the rows if it rises down the file in small steps.

    Example: the staff numbers 1002, 1005, 1006, 1013, where the others have left.
    """
    if column.table_size < _FEWEST_COUNTED_ROWS or not _are_different(column.numbers):
        return None
    # Training rows may have been shuffled, and may be only some of the table's.
    in_file_order = [number for _, number in sorted(zip(column.rows, column.numbers))]
    steps = sorted(after - before for before, after in pairwise(in_file_order))
    rises = sum(step > 0 for step in steps)
    median_step = steps[len(steps) // 2]
    # If only half of the table's rows are here, the steps are twice as long as in the file.
    usual_skip = median_step * len(column.numbers) / column.table_size
    are_round = all(number % 10 == 0 for number in column.numbers)  # As sorted prices may be.
    if rises >= _ALMOST_ALL * len(steps) and usual_skip <= _LONGEST_USUAL_SKIP and not are_round:
        return COUNTS_THE_ROWS
    return None


def dates(cells: Cells) -> str | None:
    """Dates: `cells` are left out if each is a valid date, month or time of day.

    Example: 2024-01-31, 5 Jan 2024 or Feb-24, but not 2024-13.
    """
    texts = [text for text in cells.texts if not is_blank(text)]
    if not any(map(str.isdecimal, texts[0])):  # Most columns end here, and need no calendar.
        return None
    from dtree.inference.dates import are_dates

    return "dates" if are_dates(texts) else None


def numbers_with_a_unit(cells: Cells) -> str | None:
    """Numbers with a unit: over ten different `cells` with one unit are neither kind of attribute.

    Example: 1.5 kg, 12 kg, 7.25 kg.
    """
    texts = [text for text in cells.texts if not is_blank(text)]
    first = _NUMBER_WITH_UNIT.fullmatch(texts[0])
    if len(texts) <= 10 or not first:
        return None
    unit = first[1]
    if all(match and match[1] == unit for match in map(_NUMBER_WITH_UNIT.fullmatch, texts)):
        return f"numbers with the unit {shown(unit)}, which must be removed"
    return None


def free_text(cells: Cells) -> str | None:
    """Free text: `cells` with over five values are no categories if those rarely repeat.

    Example: people's names. Padded numbers such as 00257 may be amounts, so the reason says so.
    """
    if len(cells.texts) <= 5 or not _rarely_repeat(len(cells.texts), cells.tally().total()):
        return None
    if has_leading_zeros(cells) and all(cells.number(text) is not None for text in cells.texts):
        advice = f"if they are amounts, pass {option_text('--numeric', cells.name)}"
        return f"identifiers, by their leading zeros; {advice}"
    return "identifiers or free text"


def _rarely_repeat(different: int, rows: int) -> bool:
    """Return whether `different` values in so many `rows` are too many to be categories."""
    rows_per_value = rows / different
    if different > 100:
        return rows_per_value < 10
    if different > 20:
        return rows_per_value < 2
    return rows_per_value == 1


def _are_different(numbers: Sequence[float]) -> bool:
    """Return whether there are at least ten `numbers`, and almost all are different."""
    if len(numbers) < 10:
        return False
    start = numbers[:2000]  # Looking at these first settles most columns quickly.
    if len(set(start)) < _ALMOST_ALL * len(start):
        return False
    return len(set(numbers)) >= _ALMOST_ALL * len(numbers)


NUMBER_RULES: list[Callable[[WholeNumbers], str | None]] = [
    unnamed_index,
    named_identifiers,
    long_identifiers,
    row_counter,
    counter_with_skips,
]
TEXT_RULES: list[Callable[[Cells], str | None]] = [dates, numbers_with_a_unit, free_text]
