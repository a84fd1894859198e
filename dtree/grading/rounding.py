"""Which legitimate thresholds a printed number may stand for."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from math import isinf

from dtree.data.dataset import Attribute
from dtree.model.rows import Rows
from dtree.model.thresholds import midpoint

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
    rows: Rows, attribute: Attribute, window: tuple[float, float], rule: str
) -> list[float]:
    """Return the thresholds within `window` that `rule` allows on `attribute` at `rows`.

    Besides the learner's rules, "any-midpoint" and "any-value" range over the training set.
    """
    index = rows.scope.pack.index
    field = next(field for field in index.fields if field.attribute is attribute)
    if rule == "midpoint":
        return _within(field.class_changes, field.threshold_after, window)
    values: Sequence[float] = field.numbers
    if not rule.startswith("any-"):
        column = index.data.column(attribute)
        values = sorted({value for row in rows.numbers() if (value := column[row]) == value})
    if rule.endswith("value"):
        return _within(range(len(values)), values.__getitem__, window)
    return _within(range(len(values) - 1), lambda at: midpoint(values[at], values[at + 1]), window)


def _within(
    places: Sequence[int], threshold: Callable[[int], float], window: tuple[float, float]
) -> list[float]:
    """Return the `threshold` at each of `places`, along which it rises, that is in `window`."""
    found = []
    for position in range(bisect_left(places, window[0], key=threshold), len(places)):
        if (value := threshold(places[position])) > window[1]:
            break
        found.append(value)
    return found
