"""What kind of attribute a column is where no header declares it, judged from training rows."""

import re
from collections import Counter
from math import isnan

from dtree.data.attribute import Attribute, Column
from dtree.data.cells import Cells
from dtree.data.numbers import UNIT, amounts
from dtree.data.schema import Conventions, look, lookalike_error
from dtree.errors import shown

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = rf"(\d+[-/.]\d+[-/.]\d+|\d{{4}}-\d\d|\d+[- ]{_MONTH}[- ,]+\d+|{_MONTH} \d+,? \d+)"
_TIME = r"\d\d?:\d\d(:[\d.]+)? ?([ap]m)? ?(z|utc|[-+][\d:]+)?"
_DATE = re.compile(rf"(?i){_DAY}([t ,]+{_TIME})?|{_TIME}")
_IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?id|index|row|no\.?|#|unnamed: \d+|column \d+)|.*[a-z]I[dD]"
)
_DATE_NAME = re.compile(r"(?<![a-zA-Z])(date|DATE)(?![a-zA-Z])|Date(?![a-z])")
_FRACTION = re.compile(r"[.,]\d*[1-9]")
_FEW = 10  # So few distinct numbers may be categories, as in 2, 4, more.


def class_attribute(cells: Cells, conventions: Conventions) -> Attribute:
    """Return the class attribute for some cells. Whole numbers give labels of plain digits."""
    cells = _plain(cells, conventions)
    numbers = {text: cells.number(text) for text in cells.texts}
    if None in numbers.values():
        return _nominal(cells, conventions)
    found = {
        text: number for text, number in numbers.items() if number == number and number is not None
    }
    for text, number in found.items():
        if not number.is_integer():
            raise cells.error(text, "is not a whole number, so not a class; name one with --class")
    return Attribute(cells.name, sorted(set(map(int, found.values()))))


def feature_attribute(cells: Cells, conventions: Conventions, nominal: bool) -> Attribute | str:
    """Return the attribute for some cells, nominal if the user insists, or why they are none."""
    cells = _plain(cells, conventions)
    if nominal:
        return _nominal(cells, conventions)
    if cells.attribute.numeric or _is_numeric(cells):
        return _useless_numbers(cells, conventions.numbers(cells)) or Attribute(cells.name)
    if all(_DATE.fullmatch(text) or _is_blank(text) for text in cells.texts):
        return "dates"
    return "identifiers or free text" if _rarely_repeat(cells) else _nominal(cells, conventions)


def _plain(cells: Cells, conventions: Conventions) -> Cells:
    """Return cells with their texts tidied, and those missing that the conventions say."""
    if cells.attribute.numeric:
        return cells
    return cells.rewritten(list(map(conventions.plain_text, cells.texts)))


def _nominal(cells: Cells, conventions: Conventions) -> Attribute:
    """Return the nominal attribute for some cells, with numbers first and all in order."""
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


def _useless_numbers(cells: Cells, column: Column) -> str | None:
    """Return why cells, read as this numeric column, are no feature, or None if they are."""
    if all(map(isnan, column)):
        return "empty"
    if _DATE_NAME.search(cells.name) and not any(day < 1e4 or day > 8e4 for day in column):
        return "dates"  # A spreadsheet counts days from 1900.
    if _IDENTIFIER.fullmatch(cells.name):
        if len(set(column)) == len(column) and all(value % 1 == 0 for value in column):
            return "identifiers"
    return None


def _rarely_repeat(cells: Cells) -> bool:
    """Return whether cells have so many different texts that they are no categories."""
    distinct, filled = len(cells.texts), cells.tally().total()
    return distinct > 5 and distinct == filled or distinct > 20 and distinct * 2 > filled


def _is_numeric(cells: Cells) -> bool:
    """Return whether cells are meant as numbers. A stray word among them is refused later."""
    words = [text for text in cells.texts if not amounts(text)]
    if not words:
        _check_units(cells)
        return True
    if len(words) == len(cells.texts):
        return False
    tally = cells.tally()
    of_words = Counter({word: tally.pop(word) for word in words})
    of_numbers = Counter({text: count for text, count in tally.items() if not _is_blank(text)})
    word_share = of_words.total() / (of_words.total() + of_numbers.total())
    if len(words) > _FEW and word_share > 0.1 and _rarely_repeat(cells):
        return False  # Codes such as ticket numbers, of which some are all digits.
    if len(of_numbers) > _FEW:
        return True
    measured = any(word[0] == "#" for word in words) or any(map(_FRACTION.search, of_numbers))
    return word_share < 0.05 or word_share < 0.5 and (measured or of_words.total() == 1)


def _check_units(cells: Cells) -> None:
    """Refuse cells whose numbers have different units, or of which only some are percentages."""
    by_unit = {"".join(UNIT.findall(text)): text for text in cells.texts if not _is_blank(text)}
    if len(by_unit) > 1 and ("%" in by_unit or len(by_unit.keys() - {""}) > 1):
        first, *_, last = by_unit.values()
        raise cells.error(last, f"has another unit than {shown(first)}; use one throughout")


def _is_blank(text: str) -> bool:
    """Return whether a text is a way to write a missing number."""
    return any(map(isnan, amounts(text).values()))
