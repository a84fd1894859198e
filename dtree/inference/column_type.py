"""Whether an undeclared column holds numbers or categories. `is_numeric` orders the rules."""

import re
from collections import Counter

from dtree.data.cells import Cells
from dtree.data.numbers import UNIT, amounts, is_blank, zero_dashes
from dtree.errors import option_text, shown

_LEADING_ZERO = re.compile(r"0\d+")
_FRACTION = re.compile(r"[.,]\d*[1-9]")
_FLOAT_DIGITS = 15  # A float holds every whole number of this many digits exactly.


def is_numeric(cells: Cells) -> bool:
    """Return whether tidy `cells` are numbers, or fail at a stray word among measurements."""
    if cells.are_numbers:
        return True
    if has_leading_zeros(cells) or has_long_integers(cells):
        return False

    dashes = zero_dashes(cells.texts)
    words = [text for text in cells.texts if not amounts(text) and text not in dashes]
    if not words:
        require_one_unit(cells)
        return True
    if len(words) == len(cells.texts):
        return False

    # The column mixes words and numbers.
    tally = cells.tally()
    word_counts = Counter({word: tally[word] for word in words})
    for word in words:
        del tally[word]
    number_counts = Counter({text: count for text, count in tally.items() if not is_blank(text)})
    if is_mostly_words(word_counts, number_counts) or are_mixed_codes(word_counts, number_counts):
        return False
    options = f"{option_text('--missing', words[0])} or {option_text('--nominal', cells.name)}"
    raise cells.error(words[0], f"is not a number; correct it, or pass {options}")


def has_leading_zeros(cells: Cells) -> bool:
    """Leading zeros: `cells` are codes if one is a whole number that starts with 0.

    Example: the postal codes 0450 and 450 are different places.
    """
    return any(map(_LEADING_ZERO.fullmatch, cells.texts))


def has_long_integers(cells: Cells) -> bool:
    """Long integers: `cells` are codes if some are whole numbers that floats would merge.

    Example: 1234567890123456701 and 1234567890123456702 are the same float.
    """
    long = [text for text in cells.texts if len(text) > _FLOAT_DIGITS and text.isdecimal()]
    return len(set(map(float, long))) < len(long)


def require_one_unit(cells: Cells) -> None:
    """One unit: refuse `cells` that have two currencies, or of which only some are percentages.

    Example: 5% among 0.2 and 31 could be 5 or 0.05. A currency may be left off, as in $5 and 7.
    """
    example_by_unit: dict[str, str] = {}
    for text in cells.texts:
        unit = "".join(UNIT.findall(text))  # It is "" for a bare number.
        example_by_unit.setdefault(unit, text)
    written_units = example_by_unit.keys() - {""}
    if len(written_units) > 1 or ("%" in example_by_unit and "" in example_by_unit):
        first, *_, last = example_by_unit.values()
        raise cells.error(last, f"has another unit than {shown(first)}; use one throughout")


def is_mostly_words(words: Counter[str], numbers: Counter[str]) -> bool:
    """Mostly words: a column is nominal if its `words` are many, or outweigh a few `numbers`.

    Each counts the cells that hold each text.

    >>> is_mostly_words(Counter(["none", "many", "many"]), Counter(["1", "2"]))
    True
    """
    if len(words) > 10:
        return True
    return words.total() >= numbers.total() and len(numbers) <= 10


def are_mixed_codes(words: Counter[str], numbers: Counter[str]) -> bool:
    """Mixed codes: `words` among whole `numbers` are nominal if values repeat and words are usual.

    The numbers must be few, unless the words are codes too, as V45 is beside 250.

    >>> are_mixed_codes(Counter(["XL"] * 5), Counter(["36", "38", "40"] * 5))
    True
    """
    if any(word.startswith("#") for word in words):  # A spreadsheet's error, such as #DIV/0!.
        return False
    if any(map(_FRACTION.search, numbers)):  # They are measurements.
        return False
    rows = words.total() + numbers.total()
    values_repeat = rows >= 1.5 * (len(words) + len(numbers))
    words_are_usual = words.total() >= max(2, rows / 50)
    words_have_digits = all(re.search(r"\d", word) for word in words)
    return values_repeat and words_are_usual and (len(numbers) <= 20 or words_have_digits)
