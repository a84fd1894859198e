"""Numbers as spreadsheets write them: 1,234.5 and 1.234,5 and $12 and 12%, and (12) for -12."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from dtree.data.reading import Reading
from dtree.data.sheet import plain_digits
from dtree.errors import DtreeError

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
        text = "".join(priced.groups("")) + "e-2" * ("%" in text)
    found = {}
    for mark, pattern in _GROUPED.items():
        if pattern.fullmatch(text):
            try:
                found[mark] = float(plain_digits(text.translate(_TO_PLAIN[mark])))
            except ValueError:
                pass
    return found


class NumberStyle:
    """How one file writes numbers. Its decimal `mark` is None unless given or proved."""

    def __init__(self, sample: Iterable[list[str]], separator: str, reading: Reading) -> None:
        """Judge by a `sample` of rows, their `separator`, and the user's `reading`."""
        self.mark = {"point": ".", "comma": ","}.get(reading.decimal or "")
        cells = set(islice(chain.from_iterable(sample), 5000))
        if not self.mark and (separator == ";" or reading.training_mark or "," in "".join(cells)):
            proved = {mark for cell in cells if len(found := readings(cell)) == 1 for mark in found}
            self.mark = proved.pop() if len(proved) == 1 else None
        # Without proof, trust only the mark that goes with the separator, if training agrees.
        usual = "," if separator == ";" else "."
        self._trusted = self.mark or (usual if reading.training_mark in (None, usual) else None)
        self._missing = {each for word in reading.missing for each in readings(word).values()}

    def with_points(self, cells: Sequence[str]) -> Sequence[str]:
        """Return `cells` for `float` to read, or raise ValueError if they need more care."""
        if self._missing:
            raise ValueError
        if self._trusted == ".":
            return cells
        joined = "\0".join(cells)
        if "." in joined or not self._trusted or joined.count("\0") >= len(cells):
            raise ValueError
        return joined.replace(",", ".").split("\0")

    def read(self, text: str) -> float:
        """Return `text` as a number. Raise ValueError if it is none, DtreeError if it is two."""
        found = readings(text)
        if not found:
            raise ValueError
        if len(found) == 1 or "." not in text and "," not in text:
            number = found.popitem()[1]
        elif self._trusted and (self.mark or self._trusted in text):
            number = found[self._trusted]
        else:
            either = " or ".join(f"{number:g}" for number in found.values())
            raise DtreeError(f"could be {either}; pass --decimal point or --decimal comma")
        return float("nan") if number in self._missing else number
