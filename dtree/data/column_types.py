"""What kind of attribute a column is where no header declares it, judged from training rows."""

import re
from collections import Counter
from math import isnan

from dtree.data.attribute import MAX_CLASSES, ROW_COUNTER, Attribute, Column
from dtree.data.cells import Cells, unwrap
from dtree.data.numbers import UNIT, amounts, is_blank, zero_dashes
from dtree.data.schema import Conventions, look, lookalike_error
from dtree.errors import shown

_ALMOST_ALL = 0.98  # Identifiers are still that if a few rows were entered twice.
_ZERO_LED = re.compile(r"0\d+")
_FRACTION = re.compile(r"[.,]\d*[1-9]")
_WITH_UNIT = re.compile(r"-?[\d.,]+ ?([^\W\d]\D{0,7})")
_IDENTIFIER_NAME = re.compile(r"(?i:(.*[ _.-])?id|index|row|no\.?|#)|.*[a-z]I[dD]")
_DATE_NAME = re.compile(r"(?<![a-zA-Z])(date|DATE)(?![a-zA-Z])|Date(?![a-z])")


def plain_cells(cells: Cells, conventions: Conventions) -> Cells:
    """Return cells with their texts tidied, and with those missing that the conventions say."""
    if cells.attribute.numeric:
        return cells
    cells = cells.rewritten(list(map(conventions.plain_text, cells.texts)))
    if all(unwrap(text) != text or is_blank(text) for text in cells.texts):  # All are in quotes.
        cells = cells.rewritten([conventions.plain_text(unwrap(text)) for text in cells.texts])
    if any(map(is_blank, cells.texts)) and all(map(amounts, cells.texts)):
        cells = cells.rewritten([None if is_blank(text) else text for text in cells.texts])
    return cells


def class_attribute(
    cells: Cells, conventions: Conventions, numeric: bool, advice: str
) -> Attribute:
    """Return the class attribute for plain cells, as numbers if the user says they are numeric.

    Whole numbers give labels of plain digits. A measurement is refused, with some advice.
    """
    numbers = [number for text in cells.texts if (number := cells.number(text)) is not None]
    if len(numbers) < len(cells.texts) or _has_codes(cells) and not numeric:
        if len(numbers) <= max(10, len(cells.texts) * 0.9) or _has_codes(cells):
            return nominal_attribute(cells, conventions)
    fractions = [text for text in cells.texts if (cells.number(text) or 0) % 1 != 0]
    different = len(set(numbers))
    if fractions or different > 50 or different > max(10, len(cells.column) / 3):
        if different <= MAX_CLASSES:
            advice += f"; if its values are categories, pass --nominal {shown(cells.name)}"
        what = (
            "is not a whole number" if fractions else f"is one of {different:,} different numbers"
        )
        complaint = f"{what}, and dtree predicts categories, not amounts{advice}"
        raise cells.error((fractions or cells.texts)[0], complaint)
    if len(numbers) < len(cells.texts):
        return nominal_attribute(cells, conventions)
    return Attribute(cells.name, sorted(set(map(int, numbers))))


def feature_attribute(
    cells: Cells, conventions: Conventions, size: int, unnamed: bool
) -> Attribute | str:
    """Return the attribute for plain cells, or why they are no feature.

    They are some of a table's rows, which has this size, and their column may be unnamed.
    """
    if cells.attribute.numeric or _is_numeric(cells):
        return _useless_numbers(cells, conventions.numbers(cells), size, unnamed) or Attribute(
            cells.name
        )
    texts = [text for text in cells.texts if not is_blank(text)]
    if any(map(str.isdecimal, texts[0])):
        from dtree.data.dates import are_dates

        if are_dates(texts):
            return "dates"
    if len(texts) > 10 and (unit := _WITH_UNIT.fullmatch(texts[0])):
        if all((each := _WITH_UNIT.fullmatch(text)) and each[1] == unit[1] for text in texts):
            return f"numbers with the unit {shown(unit[1])}, which must be removed"
    if len(cells.texts) > 5 and _rarely_repeat(len(cells.texts), cells.tally().total()):
        return "identifiers or free text"
    return nominal_attribute(cells, conventions)


def nominal_attribute(cells: Cells, conventions: Conventions) -> Attribute:
    """Return the nominal attribute for plain cells, with numbers first and all in order."""
    values = list(cells.texts)
    if conventions.lookalikes != "keep":
        if conventions.lookalikes == "merge":  # The most usual spelling stands for the others.
            values = [text for text, _ in cells.tally().most_common()]
        by_look: dict[str, str] = {}
        for text in values:
            twin = by_look.setdefault(look(text), text)
            if twin != text and conventions.lookalikes != "merge":
                raise lookalike_error(cells, text, twin)
        values = list(by_look.values())
    numbers = {text: cells.number(text) for text in values}
    figures = {text: each for text, each in numbers.items() if each is not None and each == each}
    values.sort(key=lambda text: (text not in figures, figures.get(text, 0), text))
    return Attribute(cells.name, values)


def _has_codes(cells: Cells) -> bool:
    """Return whether any of the cells is a whole number with a leading zero."""
    return any(map(_ZERO_LED.fullmatch, cells.texts))


def _is_numeric(cells: Cells) -> bool:
    """Return whether cells of text are numbers, or fail at a stray word among measurements."""
    if _has_codes(cells):
        return False
    dashes = zero_dashes(cells.texts)
    words = [text for text in cells.texts if not amounts(text) and text not in dashes]
    if not words:
        _check_units(cells)
        return True
    if len(words) == len(cells.texts):
        return False
    tally = cells.tally()
    of_words = Counter({word: tally.pop(word) for word in words})
    if _are_categories(
        of_words, Counter({text: n for text, n in tally.items() if not is_blank(text)})
    ):
        return False
    options = f"--missing={shown(words[0])} or --nominal {shown(cells.name)}"
    raise cells.error(words[0], f"is not a number; correct it, or pass {options}")


def _are_categories(words: Counter[str], numbers: Counter[str]) -> bool:
    """Return whether a mix of words and numbers, with how often each occurs, is nominal.

    It is if the words are many or fill most cells. It is also if the values repeat, the words are
    not rare, and the numbers are whole, and either few or beside codes such as V45.
    """
    rows = words.total() + numbers.total()
    if len(words) > 10 or words.total() >= rows / 2 and len(numbers) <= 10:
        return True
    if any(word[0] == "#" for word in words) or any(map(_FRACTION.search, numbers)):
        return False  # A spreadsheet's error, or measurements.
    repeat = rows >= 1.5 * (len(words) + len(numbers)) and words.total() >= max(2, rows / 50)
    return repeat and (len(numbers) <= 20 or all(re.search(r"\d", word) for word in words))


def _check_units(cells: Cells) -> None:
    """Refuse cells whose numbers have different units, or of which only some are percentages."""
    by_unit: dict[str, str] = {}
    for text in cells.texts:
        by_unit.setdefault("".join(UNIT.findall(text)), text)
    if len(by_unit) > 1 and ("%" in by_unit or len(by_unit.keys() - {""}) > 1):
        first, *_, last = by_unit.values()
        raise cells.error(last, f"has another unit than {shown(first)}; use one throughout")


def _useless_numbers(cells: Cells, column: Column, size: int, unnamed: bool) -> str | None:
    """Return why cells, which make this column, are no feature. See `feature_attribute`."""
    if all(map(isnan, column)):
        return "empty"
    if _DATE_NAME.search(cells.name) and not any(day < 1e4 or day > 8e4 for day in column):
        return "dates"  # A spreadsheet counts days from 1900.
    if not all(map(float.is_integer, column)) or not all(map(str.isdecimal, cells.texts)):
        return None
    if unnamed or cells.name.startswith("Unnamed: "):
        return "an index"
    if _IDENTIFIER_NAME.fullmatch(cells.name) and _rarely_repeat(len(set(column)), len(column)):
        return "identifiers"
    for part in column[:2000], column:  # The first rows mostly settle it.
        if len(set(part)) < _ALMOST_ALL * len(part):
            return None
    if len(column) >= 10 and min(column) >= 1e6 and any(value % 10 for value in column):
        return "identifiers"
    counts_rows = size >= 50 and len(column) >= 10 and max(column) - min(column) < 1.2 * size
    return ROW_COUNTER if counts_rows else None


def _rarely_repeat(different: int, rows: int) -> bool:
    """Return whether so many different values in so many rows are too many for categories."""
    rows_each = rows / different
    return rows_each == 1 or different > 20 and rows_each < 2 or different > 100 and rows_each < 10
