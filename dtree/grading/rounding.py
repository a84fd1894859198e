"""What a student's floating point and printing may do to a right answer."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache
from math import fsum, isinf, log, log2

from dtree.id3.entropy import total_counts

_FEWEST_DECIMALS, _FEWEST_DIGITS = 1, 4
FLOAT_NOISE = 1e-14  # (0.1 + 0.7) / 2 prints as 0.39999999999999997.


class Precision:
    """How finely one file prints thresholds.

    A program rounds all of them alike, to some decimals or some significant digits, and may drop
    trailing zeros. So the longest numbers in the file tell: beside 54.5, a 55 is not 55.4.
    """

    def __init__(self, printed: Iterable[str]) -> None:
        """Judge by all the thresholds that a file prints."""
        numbers = [Decimal(text).as_tuple() for text in printed if not isinf(float(text))]
        self._decimals = max([_FEWEST_DECIMALS, *(-int(number.exponent) for number in numbers)])
        self._digits = max([1, *(len(number.digits) for number in numbers)])

    def window(self, printed: str) -> tuple[float, float]:
        """Return the least and greatest threshold that this file would print so."""
        return _file_window(printed, self._digits, self._decimals)


@cache
def _file_window(printed: str, digits: int, decimals: int) -> tuple[float, float]:
    """Return the range that is printed so in a file with at most these digits and decimals."""
    digits = digits if "e" in printed.lower() else max(digits, _FEWEST_DIGITS)
    place = Decimal(printed).adjusted() + 1 - digits if float(printed) else -decimals
    return _window(printed, place if "e" in printed.lower() else max(place, -decimals))


def last_digit_window(printed: str) -> tuple[float, float]:
    """Return the least and greatest number that rounds to a printed one at its own last digit."""
    number = Decimal(printed)
    return _window(printed, number.adjusted() + 1 - len(number.as_tuple().digits))


def exact_window(printed: str) -> tuple[float, float]:
    """Return the least and greatest number that differs from a printed one by noise alone."""
    return _window(printed, -400)  # No float has a digit in that place.


def _window(printed: str, place: int) -> tuple[float, float]:
    """Return the range of numbers that give a printed one when rounded to a power of ten."""
    value = float(printed)
    slack = 0 if isinf(value) else 10.0 ** min(place, 300) / 2 + abs(value) * FLOAT_NOISE
    return value - slack, value + slack


def may_seem_to_gain(branches: Sequence[Sequence[int]]) -> bool:
    """Return whether usual ways of working the gain of these branches, which is 0, can miss 0.

    >>> may_seem_to_gain([[1, 1], [4, 4], [1, 1]]), may_seem_to_gain([[1, 1], [1, 1]])
    (True, False)
    """
    whole, sizes = total_counts(branches), [sum(branch) for branch in branches]
    rows = sum(sizes)
    for logarithm in log2, log, lambda share: log(share, 2):
        entropy = -sum(count / rows * logarithm(count / rows) for count in whole if count)
        if fsum(size / rows * entropy for size in sizes) != entropy:  # As `sum` from Python 3.12.
            return True
        for order in sizes, sizes[::-1], sorted(sizes):  # Each branch has the same entropy.
            weighted, unscaled, left = 0.0, 0.0, entropy
            for size in order:
                weighted, unscaled = weighted + size / rows * entropy, unscaled + size * entropy
                left -= size / rows * entropy
            if left or weighted != entropy or unscaled / rows != entropy:
                return True
    return False
