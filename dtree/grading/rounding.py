"""Which legitimate thresholds a printed number may stand for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache
from math import isinf

from dtree.data.attribute import Attribute, pick
from dtree.data.dataset import Dataset
from dtree.grading.positions import Position
from dtree.id3.search import candidate_thresholds

_FEWEST_DECIMALS, _FEWEST_DIGITS = 1, 4
FLOAT_NOISE = 1e-14  # (0.1 + 0.7) / 2 prints as 0.39999999999999997.


class Precision:
    """How finely one file prints thresholds.

    A program rounds all of them alike, to some decimals or some significant digits, and may drop
    trailing zeros. So the longest numbers in the file tell: beside 54.5, a 55 is not 55.4.
    """

    def __init__(self, printed: Iterable[str]) -> None:
        """Judge by all the `printed` thresholds of a file."""
        numbers = [Decimal(text).as_tuple() for text in printed if not isinf(float(text))]
        self._decimals = max([_FEWEST_DECIMALS, *(-int(number.exponent) for number in numbers)])
        self._digits = max([1, *(len(number.digits) for number in numbers)])

    def window(self, printed: str) -> tuple[float, float]:
        """Return the least and greatest threshold that this file would show as `printed`."""
        digits = self._digits if "e" in printed.lower() else max(self._digits, _FEWEST_DIGITS)
        place = Decimal(printed).adjusted() + 1 - digits if float(printed) else -self._decimals
        return _window(printed, place if "e" in printed.lower() else max(place, -self._decimals))


def last_digit_window(printed: str) -> tuple[float, float]:
    """Return the least and greatest number that rounds to `printed` at its own last digit."""
    number = Decimal(printed)
    return _window(printed, number.adjusted() + 1 - len(number.as_tuple().digits))


def _window(printed: str, place: int) -> tuple[float, float]:
    """Return the range of numbers that give `printed` when rounded to the power of ten `place`."""
    value = float(printed)
    slack = 0 if isinf(value) else 10.0 ** min(place, 300) / 2 + abs(value) * FLOAT_NOISE
    return value - slack, value + slack


def candidates(
    position: Position, attribute: Attribute, window: tuple[float, float], rule: str
) -> list[float]:
    """Return the thresholds within a window that a rule allows on an attribute at a position.

    Besides the learner's rules, "any-midpoint" and "any-value" range over the training set.
    """
    search = position.search
    if rule in ("midpoint", "any-midpoint", "any-value"):
        thresholds = _of_training_set(search.data, attribute, rule)
    else:
        thresholds = _thresholds(search.data, attribute, search.row_numbers(position.rows), rule)
    return thresholds[bisect_left(thresholds, window[0]) : bisect_right(thresholds, window[1])]


@cache
def _of_training_set(data: Dataset, attribute: Attribute, rule: str) -> list[float]:
    """Return the thresholds that a rule finds for an attribute in all of the data."""
    return _thresholds(data, attribute, range(len(data)), rule)


def _thresholds(data: Dataset, attribute: Attribute, rows: Sequence[int], rule: str) -> list[float]:
    """Return the thresholds that a rule finds for an attribute in some rows of the data."""
    rows = data.rows_with_value(attribute, rows)
    values = pick(data.column(attribute), rows)
    if rule.endswith("value"):
        return sorted(set(values))
    return candidate_thresholds(values, pick(data.labels, rows) if rule == "midpoint" else rows)
