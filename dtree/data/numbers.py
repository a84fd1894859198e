"""Numbers as spreadsheets write them: 1,234.5 and 1.234,5 and $12 and 12%, and (12) for -12."""

import re
from collections.abc import Iterable
from math import isnan, nan
from typing import NamedTuple

from dtree.errors import DtreeError

BLANKS = ("NA", "N/A", "NaN", "None", "null")  # A missing number, in any letter case.
CURRENCIES = "$€£¥₹"
UNIT = re.compile(f"[{CURRENCIES}%]")

_LOWER_CASE_BLANKS = {"", "?", "\\n", "#n/a", *map(str.lower, BLANKS)}
_TO_ASCII = str.maketrans("０１２３４５６７８９．，－−’", "0123456789.,--'")
_INFINITY = re.compile(r"(?ai)[-+]?inf(inity)?")
_MONEY_DASH = re.compile(f"[{CURRENCIES}] *[-–]|[-–] *[{CURRENCIES}]")  # $ -
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")  # (12) or 12-
_WITH_UNIT = re.compile(rf"([-+]?){UNIT.pattern} *(.+)|(.+?) ?{UNIT.pattern}")  # -$12 or 12 €
# By decimal mark: digits that may be grouped in threes, then any fraction, then any exponent.
_NUMBER = {
    ".": re.compile(r"[-+]?([1-9]\d?\d?([, ']\d\d\d)+|\d*)(\.\d*)?([eE][-+]?\d+)?", re.ASCII),
    ",": re.compile(r"[-+]?([1-9]\d?\d?([. ']\d\d\d)+|\d*)(,\d*)?([eE][-+]?\d+)?", re.ASCII),
}
_TO_PLAIN = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def is_blank(text: str) -> bool:
    """Return whether `text` is a way to write a missing number."""
    return text.lower() in _LOWER_CASE_BLANKS


def zero_dashes(texts: Iterable[str]) -> tuple[str, ...]:
    """Return the dashes that mean 0 among a column's `texts`, if it has money or brackets."""
    if any(re.search(rf"[{CURRENCIES}]|\(\d", text) for text in texts):
        return ("-", "–")
    return ()


def amounts(text: str) -> dict[str, float]:
    """Return what `text` is worth under each decimal mark that makes a number of it.

    >>> amounts("1,200"), amounts("(2.5%)"), amounts("many")
    ({'.': 1200.0, ',': 1.2}, {'.': -0.025}, {})
    """
    if is_blank(text):
        return {".": nan, ",": nan}
    if _INFINITY.fullmatch(text):
        return {".": float(text), ",": float(text)}
    digits = _without_units(text.translate(_TO_ASCII))
    found = {}
    for mark, pattern in _NUMBER.items():
        if pattern.fullmatch(digits):
            try:
                found[mark] = float(digits.translate(_TO_PLAIN[mark]))
            except ValueError:  # The pattern also lets through a sign or a mark with no digit.
                pass
    return found


def _without_units(text: str) -> str:
    """Return `text` with an ordinary minus sign, and with no currency or percent sign.

    >>> _without_units("($1,200)"), _without_units("12%"), _without_units("$ -")
    ('-1,200', '12e-2', '0')
    """
    if _MONEY_DASH.fullmatch(text):
        return "0"
    if negative := _NEGATIVE.fullmatch(text):
        text = "-" + "".join(negative.groups(""))
    with_unit = _WITH_UNIT.fullmatch(text)
    if not with_unit:
        return text
    digits = "".join(with_unit.groups(""))
    if "%" in text:
        digits += "e-2"  # Dividing by 100 instead would round twice.
    if digits.startswith("(") and digits.endswith(")"):  # As in $(12).
        return "-" + digits[1:-1]
    return digits


class NumberStyle(NamedTuple):
    """How one table writes numbers."""

    mark: str | None = None  # The decimal mark, if it was given or proved.
    usual: str | None = "."  # The mark to trust without proof, in a number that has only that.

    def parse(self, text: str) -> float:
        """Return `text` as a number.

        Raise ValueError if it is no number. Raise DtreeError if it depends on a decimal mark
        that is not known, as 1,200 may be 1200 or 1.2.
        """
        found = amounts(text)
        if not found:
            raise ValueError
        has_mark = "." in text or "," in text
        if len(found) == 1 or not has_mark:
            _, number = found.popitem()
            return number
        if self.mark:
            return found[self.mark]
        if "$" in text or "£" in text:  # Dollars and pounds are written with a decimal point.
            return found["."]
        if self.usual and self.usual in text:
            return found[self.usual]
        raise DtreeError(doubt(text))


def doubt(text: str) -> str:
    """Return the complaint about a `text` that is a different number by each decimal mark."""
    either = " or ".join(f"{number:g}" for number in amounts(text).values())
    return f"could be {either}; pass --decimal point or --decimal comma"


def missing_numbers(words: Iterable[str], mark: str | None) -> list[float]:
    """Return the numbers among the `words` for a missing cell, in a table with this decimal `mark`.

    >>> missing_numbers(["unknown", "-999"], None)
    [-999.0]
    """
    numbers = []
    for word in words:
        found = amounts(word)
        if not found:
            continue
        # A word that only the other mark can read has just that one amount.
        number = found.get(mark or ".", min(found.values()))
        if not isnan(number):
            numbers.append(number)
    return numbers
