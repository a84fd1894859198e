"""What kind of column a CSV file holds, judged from its training rows."""

import re
from collections import Counter
from math import isnan

from dtree.data.cells import Cells
from dtree.data.csv_numbers import UNIT, readings
from dtree.data.dataset import Column
from dtree.errors import shown

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = rf"(\d+[-/.]\d+[-/.]\d+|\d{{4}}-\d\d|\d+[- ]{_MONTH}[- ,]+\d+|{_MONTH} \d+,? \d+)"
_TIME = r"\d\d?:\d\d(:[\d.]+)? ?([ap]m)? ?(z|utc|[-+][\d:]+)?"
_DATE = re.compile(rf"(?i){_DAY}([t ,]+{_TIME})?|{_TIME}")
_IDENTIFIER = re.compile(r"(?i:(.*[ _.-])?id|index|row|no\.?|#|unnamed: \d+)|.*[a-z]I[dD]")
_DATE_NAME = re.compile(r"(?<![a-zA-Z])(date|DATE)(?![a-zA-Z])|Date(?![a-z])")
_FRACTION = re.compile(r"[.,]\d*[1-9]")
_FEW = 10  # So few distinct numbers may be categories, as in 2, 4, more.


def useless_numbers(cells: Cells, column: Column) -> str | None:
    """Return why `cells`, read as the numeric `column`, are no feature, or None if they are."""
    if all(map(isnan, column)):
        return "empty"
    if _DATE_NAME.search(cells.name) and not any(day < 1e4 or day > 8e4 for day in column):
        return "dates"  # A spreadsheet counts days from 1900.
    if _IDENTIFIER.fullmatch(cells.name) or cells.name in cells.sheet.unnamed:
        if len(set(column)) == len(column) and all(value % 1 == 0 for value in column):
            return "identifiers"
    return None


def useless_text(cells: Cells) -> str | None:
    """Return why `cells`, which hold text, are no feature, or None if they are."""
    if all(_DATE.fullmatch(text) or _is_blank(text) for text in cells.texts):
        return "dates"
    return "identifiers or free text" if _rarely_repeat(cells) else None


def _rarely_repeat(cells: Cells) -> bool:
    """Return whether `cells` have so many different texts that they are no categories."""
    distinct = len(cells.texts)
    if distinct <= 5:
        return False
    filled = cells.tally().total()
    return distinct == filled or distinct > 20 and distinct * 2 > filled


def is_numeric(cells: Cells) -> bool:
    """Return whether `cells` are meant as numbers. A stray word among them is refused later."""
    words = [text for text in cells.texts if not readings(text)]
    if not words:
        _check_units(cells)
        return True
    if cells.spelled and len(words) == len(cells.texts):
        return False
    cells = cells.spelled_out()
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
    """Refuse `cells` whose numbers have different units, or of which only some are percentages."""
    if any(map(UNIT.search, cells.texts)):
        texts = [text for text in cells.spelled_out().texts if not _is_blank(text)]
        by_unit = {"".join(UNIT.findall(text)): text for text in texts}
        if len(by_unit) > 1 and ("%" in by_unit or len(by_unit.keys() - {""}) > 1):
            first, *_, last = by_unit.values()
            raise cells.error(last, f"has another unit than {shown(first)}; use one throughout")


def _is_blank(text: str) -> bool:
    """Return whether `text` is a way to write a missing number."""
    return any(map(isnan, readings(text).values()))
