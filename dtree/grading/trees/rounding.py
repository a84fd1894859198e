"""What a student's floating point and printing may do to a right answer."""

from collections.abc import Iterable
from decimal import Decimal
from math import fsum, isinf, log, log2

from dtree.id3.entropy import Branches, total_counts

FLOAT_NOISE = 1e-14  # (0.1 + 0.7) / 2 prints as 0.39999999999999997.
_FEWEST_DECIMALS = 1
_FEWEST_DIGITS = 4

Window = tuple[float, float]  # The least and the greatest number that a printed one may stand for.


def rounding_windows(printed_thresholds: Iterable[str]) -> dict[str, Window]:
    """Return the window of each of the `printed_thresholds`, which are all those of one file.

    A program rounds all of them alike, to some decimals or some significant digits, and may drop
    trailing zeros. So the longest numbers in the file tell: beside 54.5, a 55 is not 55.4.
    """
    texts = set(printed_thresholds)
    numbers = [Decimal(text).as_tuple() for text in texts if not isinf(float(text))]
    decimals = max([_FEWEST_DECIMALS, *(-int(number.exponent) for number in numbers)])
    digits = max([1, *(len(number.digits) for number in numbers)])

    windows = {}
    for text in texts:
        first_place = Decimal(text).adjusted()  # The power of ten of the first digit.
        if float(text) == 0:
            last_place = -decimals
        elif "e" in text.lower():
            last_place = first_place + 1 - digits
        else:
            last_place = max(first_place + 1 - max(digits, _FEWEST_DIGITS), -decimals)
        # Rounding moves a number by half of its last place. The cap keeps that within a float.
        windows[text] = _window(float(text), 10.0 ** min(last_place, 300) / 2)
    return windows


def exact_window(threshold: float) -> Window:
    """Return the window of a `threshold` that was printed in full, and has only noise in it."""
    return _window(threshold, 0)


def _window(threshold: float, rounding: float) -> Window:
    """Return the window of a printed `threshold` that `rounding` may have moved either way."""
    if isinf(threshold):
        return threshold, threshold
    slack = rounding + abs(threshold) * FLOAT_NOISE
    return threshold - slack, threshold + slack


def may_seem_to_gain(branches: Branches) -> bool:
    """Return whether the usual ways to work out the gain of `branches`, which is 0, can miss 0.

    >>> may_seem_to_gain([[1, 1], [4, 4], [1, 1]]), may_seem_to_gain([[1, 1], [1, 1]])
    (True, False)
    """
    sizes = [sum(branch) for branch in branches]
    row_count = sum(sizes)
    shares = [count / row_count for count in total_counts(branches) if count]
    for logarithm in (log2, log, lambda share: log(share, 2)):
        # With no gain, every branch has the same entropy as the whole node.
        entropy = -sum(share * logarithm(share) for share in shares)
        if fsum(size / row_count * entropy for size in sizes) != entropy:  # `sum` in Python 3.12.
            return True
        # Students write the sum in these three ways, and take the branches in any order.
        for order in (sizes, sizes[::-1], sorted(sizes)):
            weighted_sum = 0.0
            undivided_sum = 0.0
            remainder = entropy
            for size in order:
                weighted_sum += size / row_count * entropy
                undivided_sum += size * entropy
                remainder -= size / row_count * entropy
            if remainder != 0 or weighted_sum != entropy or undivided_sum / row_count != entropy:
                return True
    return False
