"""Gains as whole numbers, to tell a true tie from rounding noise.

The *impurity* of n rows is n times their entropy. From their class counts c1, c2, ... it is

    n log n - c1 log c1 - c2 log c2 - ...

Here log k is the sum of the logs of k's prime factors, each rounded once to 96 binary places. Sums
that are equal in mathematics have the same prime factors, so they are equal here too.
"""

from collections.abc import Sequence
from functools import cache
from math import isqrt

from dtree.id3.entropy import Branches, total_counts

ONE = 1 << 96  # The whole number that stands for 1.0.


@cache
def log(number: int) -> int:
    """Return the natural logarithm of a positive whole `number`, times ONE.

    >>> log(12) == 2 * log(2) + log(3)
    True
    """
    if number == 1:
        return 0
    for factor in range(2, isqrt(number) + 1):
        if number % factor == 0:
            return log(factor) + log(number // factor)

    # For a prime, log n = log(n - 1) + 1/n + 1/(2 n^2) + 1/(3 n^3) + ...
    total = log(number - 1)
    power = 1
    reciprocal = ONE // number  # 1 / n^power
    while reciprocal > 0:
        total += reciprocal // power
        power += 1
        reciprocal //= number
    return total


@cache
def n_log_n(count: int) -> int:
    """Return `count` times its logarithm, which is 0 for no rows."""
    if count == 0:
        return 0
    return count * log(count)


def impurity(counts: Sequence[int]) -> int:
    """Return the entropy of the rows with class `counts`, times their number."""
    return n_log_n(sum(counts)) - sum(map(n_log_n, counts))


def exact_gain(branches: Branches) -> int:
    """Return the impurity that a split removes, given the class counts of its `branches`.

    >>> exact_gain([[1, 2], [3, 6]])
    0
    """
    return impurity(total_counts(branches)) - sum(map(impurity, branches))


@cache
def from_bits(bits: float) -> int:
    """Return a number of `bits` on the scale of `impurity`.

    >>> from_bits(2) == impurity([1, 1])
    True
    """
    numerator, denominator = float(bits).as_integer_ratio()
    return numerator * log(2) // denominator


def in_bits(amount: int, row_count: int) -> float:
    """Return an `amount` of impurity or exact gain as bits for each of `row_count` rows.

    >>> round(in_bits(impurity([9, 5]), 14), 3)
    0.94
    """
    if amount == 0:
        return 0.0
    return amount / (row_count * log(2))
