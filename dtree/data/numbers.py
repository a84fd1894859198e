"""Numbers as spreadsheets write them: 1,234.5 and 1.234,5 and $12 and 12%, and (12) for -12."""

import re
from collections.abc import Iterable
from math import nan
from typing import NamedTuple

from dtree.errors import DtreeError

BLANKS = ("NA", "N/A", "NaN", "None", "null")  # A missing number, in any letter case.
UNIT = re.compile(r"[$€£¥₹%]")

_FOLDED_BLANKS = {"", "?", "\\n", "#n/a", *map(str.lower, BLANKS)}
_TO_ASCII = str.maketrans("０１２３４５６７８９．，－−’", "0123456789.,--'")
_WITH_UNIT = re.compile(rf"([-+]?){UNIT.pattern} *(.+)|()(.+?) ?{UNIT.pattern}")
_ZERO_DASH = re.compile(r"[$€£¥₹] *[-–]|[-–] *[$€£¥₹]")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
_GROUPED = {
    mark: re.compile(
        rf"[-+]?([1-9]\d?\d?([{other} ']\d\d\d)+|\d*)([{mark}]\d*)?([eE][-+]?\d+)?", re.ASCII
    )
    for mark, other in (".,", ",.")
}
_TO_PLAIN = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def is_blank(text: str) -> bool:
    """Return whether a text is a way to write a missing number."""
    return text.lower() in _FOLDED_BLANKS


def zero_dashes(texts: Iterable[str]) -> tuple[str, ...]:
    """Return the dashes that mean 0 in a column of these texts, if it has money or brackets."""
    accounting = any(re.search(r"[$€£¥₹]|\(\d", text) for text in texts)
    return ("-", "–") if accounting else ()


def amounts(text: str) -> dict[str, float]:
    """Return what a text is worth under each decimal mark that makes a number of it.

    >>> amounts("1,200"), amounts("(2.5%)"), amounts("many")
    ({'.': 1200.0, ',': 1.2}, {'.': -0.025}, {})
    """
    if is_blank(text):
        return dict.fromkeys(".,", nan)
    if re.fullmatch(r"(?ai)[-+]?inf(inity)?", text):
        return dict.fromkeys(".,", float(text))
    text = text.translate(_TO_ASCII)
    if _ZERO_DASH.fullmatch(text):
        return dict.fromkeys(".,", 0.0)
    if negative := _NEGATIVE.fullmatch(text):
        text = "-" + "".join(negative.groups(""))
    if priced := _WITH_UNIT.fullmatch(text):
        text = "".join(priced.groups("")) + "e-2" * ("%" in text)
        text = re.sub(r"^\((.+)\)$", r"-\1", text)  # The sign may stand outside the brackets.
    found = {}
    for mark, pattern in _GROUPED.items():
        if pattern.fullmatch(text):
            try:
                found[mark] = float(text.translate(_TO_PLAIN[mark]))
            except ValueError:
                pass
    return found


def proved_mark(texts: Iterable[str]) -> str | None:
    """Return the decimal mark that some of the texts need, unless others need the other."""
    proved = {mark for text in set(texts) if len(found := amounts(text)) == 1 for mark in found}
    return proved.pop() if len(proved) == 1 else None


class NumberStyle(NamedTuple):
    """How one table writes numbers."""

    mark: str | None = None  # The decimal mark, if it was given or proved.
    usual: str | None = "."  # The mark to trust without proof, in a number that has only that.

    def parse(self, text: str) -> float:
        """Return a text as a number. Raise ValueError if it is none, DtreeError if it is two."""
        found, trusted = amounts(text), self.mark or self.usual
        if not found:
            raise ValueError
        if len(found) == 1 or "." not in text and "," not in text:
            return found.popitem()[1]
        if not self.mark and ("$" in text or "£" in text):
            return found["."]
        if trusted and (self.mark or trusted in text):
            return found[trusted]
        raise DtreeError(doubt(text))


def doubt(text: str) -> str:
    """Return the complaint about a text that is one number by each decimal mark."""
    either = " or ".join(f"{number:g}" for number in amounts(text).values())
    return f"could be {either}; pass --decimal point or --decimal comma"


def missing_numbers(words: Iterable[str], mark: str | None) -> list[float]:
    """Return the numbers among some words for a missing cell, in a table with this decimal mark."""
    numbers = (
        found.get(mark or ".", min(found.values())) for found in map(amounts, words) if found
    )
    return [number for number in numbers if number == number]
