"""A table of k log k in whole numbers, so that entropies can be compared exactly.

Here log k is the sum of the logs of k's prime factors, each rounded once to 96 binary places. Sums
that are equal in mathematics have the same prime factors, so they are equal here too, with no
tolerance. The logs are natural ones, times 2 ** 96.
"""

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
