"""Numbers as spreadsheets write them: 1,234.5 and 1.234,5 and $12 and 12%, and (12) for -12."""

import re
from collections.abc import Iterable

from dtree.data.sheet import plain_digits

BLANKS = ("", "?", "NA", "N/A", "NaN")  # A missing number, in any letter case.
UNIT = re.compile(r"[$€£¥₹%]")

_FOLDED_BLANKS = {blank.lower() for blank in BLANKS}
_TO_ASCII = str.maketrans("０１２３４５６７８９．，－−’", "0123456789.,--'")
_WITH_UNIT = re.compile(rf"([-+]?){UNIT.pattern} ?(.+)|()(.+?) ?{UNIT.pattern}")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
_GROUPED = {
    mark: re.compile(rf"[-+]?([1-9]\d?\d?([{other} ']\d\d\d)+|\d*)([{mark}]\d*)?([eE][-+]?\d+)?")
    for mark, other in (".,", ",.")
}
_TO_PLAIN = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


def readings(text: str) -> dict[str, float]:
    """Return what `text` is worth under each decimal mark that makes a number of it."""
    if text.lower() in _FOLDED_BLANKS or text.lower().lstrip("+-") in ("inf", "infinity"):
        return dict.fromkeys(".,", float(text if "inf" in text.lower() else "nan"))
    text = text.translate(_TO_ASCII)
    if negative := _NEGATIVE.fullmatch(text):
        text = "-" + "".join(negative.groups(""))
    if priced := _WITH_UNIT.fullmatch(text):
        text = "".join(priced.groups(""))
    found = {}
    for mark, pattern in _GROUPED.items():
        if pattern.fullmatch(text):
            try:
                found[mark] = float(plain_digits(text.translate(_TO_PLAIN[mark])))
            except ValueError:
                pass
    return found


def decimal_mark(cells: Iterable[str]) -> str | None:
    """Return the decimal mark that `cells` prove, or None if they prove neither or both."""
    marks = {mark for cell in set(cells) if len(found := readings(cell)) == 1 for mark in found}
    return marks.pop() if len(marks) == 1 else None
