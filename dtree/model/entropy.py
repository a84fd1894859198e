"""Entropy and information gain, in whole numbers so that ties are exact.

The *impurity* of n rows with class counts c1, c2, ... is n times their entropy:

    n log n - c1 log c1 - c2 log c2 - ...

A split's *gain* is the impurity of the rows less that of its branches: n times the textbook's
information gain. So everything is a sum of terms k log k, which `NLOGN` lists. In that table log k
is the sum of the logs of k's prime factors, each rounded once to 96 binary places. Sums that are
equal in mathematics have the same prime factors, so they are equal here too, with no tolerance.
"""

from collections.abc import Iterable, Sequence
from math import isqrt

_ONE = 1 << 96
NLOGN = [0, 0]


def extend_table(highest: int) -> None:
    """Make `NLOGN` reach the count `highest`."""
    if highest < len(NLOGN):
        return
    factors = [0] * (highest + 1)  # A factor of each number, or 0 for a prime.
    for factor in range(2, isqrt(highest) + 1):
        if not factors[factor]:
            factors[factor * factor :: factor] = [factor] * (highest // factor - factor + 1)
    table = NLOGN.copy()
    for number in range(len(table), highest + 1):
        if factor := factors[number]:
            other = number // factor
            table.append(other * table[factor] + factor * table[other])
        else:
            table.append(number * (table[-1] // (number - 1) + _log_step(number)))
    NLOGN[: len(table)] = table


def _log_step(number: int) -> int:
    """Return log(`number`) - log(`number` - 1), from the series 1/n + 1/2n^2 + 1/3n^3 + ..."""
    total, term, order = 0, _ONE, 0
    while term := term // number:
        order += 1
        total += term // order
    return total


def log(count: int) -> int:
    """Return the logarithm of the positive `count`, on the scale of `NLOGN`."""
    return NLOGN[count] // count


def impurity(counts: Sequence[int]) -> int:
    """Return the entropy of rows with these class `counts`, times their number."""
    return NLOGN[sum(counts)] - sum(map(NLOGN.__getitem__, counts))


def gain(branches: Sequence[Sequence[int]]) -> int:
    """Return the impurity removed by dividing rows into `branches`, given as class counts."""
    return impurity(total_counts(branches)) - sum(map(impurity, branches))


def total_counts(branches: Iterable[Sequence[int]]) -> tuple[int, ...]:
    """Return the class counts of all the `branches` together."""
    return tuple(map(sum, zip(*branches)))


def in_bits(amount: int, rows: int) -> float:
    """Return an impurity or gain, `amount`, in bits for each of `rows` rows."""
    return amount / (rows * log(2)) if amount else 0.0
