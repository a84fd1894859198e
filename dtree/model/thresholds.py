"""Which number stands for a cut between two values."""

from math import isinf


def midpoint(lower: float, upper: float) -> float:
    """Return the threshold between `lower` and `upper`: 0.1 and 0.7 give exactly 0.4."""
    if isinf(lower) or isinf(upper):
        return lower
    (low, low_power), (high, high_power) = _decimal(lower), _decimal(upper)
    power = min(low_power, high_power)
    total = low * 10 ** (low_power - power) + high * 10 ** (high_power - power)
    middle = float(f"{total * 5}e{power - 1}")  # Half is five tenths. Only this step rounds.
    return middle if middle < upper else lower


def _decimal(number: float) -> tuple[int, int]:
    """Return `number`, as `repr` spells it, as digits and a power of ten: 2.5 is (25, -1)."""
    digits, _, exponent = repr(number).partition("e")
    whole, _, fraction = digits.partition(".")
    return int(whole + fraction), int(exponent or 0) - len(fraction)
