"""Which number stands for a cut between two values."""

from decimal import Context, Decimal
from math import isinf

_EXACT = Context(prec=700)  # Enough digits for the sum of any two floats.


def midpoint(lower: float, upper: float) -> float:
    """Return the threshold between `lower` and `upper`: 0.1 and 0.7 give exactly 0.4."""
    if isinf(lower) or isinf(upper):
        return lower
    total = _EXACT.add(Decimal(repr(lower)), Decimal(repr(upper)))
    middle = float(_EXACT.multiply(total, Decimal("0.5")))
    return middle if middle < upper else lower
