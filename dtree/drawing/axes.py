"""An axis: a range of values, and round numbers within it to mark as ticks."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

# An axis keeps within these, so that its length neither overflows nor rounds to zero.
_HUGE = 1e300
_TINY = 1e-300
_MARGIN = 0.04  # The share of the values' range that is left free at each end.


class Axis(NamedTuple):
    """The values from `low` to `high`. `ticks` maps each value that is marked to its label."""

    low: float
    high: float
    ticks: dict[float, str]
    logarithmic: bool = False

    def share(self, value: float) -> float:
        """Return how far along the axis `value` is, from 0 to 1. Beyond an end, it is that end."""
        value = _clamped(value, self.low, self.high)
        if self.logarithmic:
            return (log10(value) - log10(self.low)) / (log10(self.high) - log10(self.low))
        return (value - self.low) / (self.high - self.low)


def linear_axis(values: Sequence[float], most_ticks: int, whole: bool = False) -> Axis:
    """Return an axis around `values`, with about `most_ticks` ticks or fewer.

    If `whole` is true, only whole numbers get ticks.

    >>> list(linear_axis([0.62, 1], most_ticks=5).ticks.values())
    ['0.7', '0.8', '0.9', '1.0']
    """
    low, high = _range_around(values)
    smallest_step = (high - low) / most_ticks
    if whole:
        smallest_step = max(smallest_step, 1)
    step = _round_step(smallest_step)

    # The small addition keeps a step that is computed as 0.09999... to one decimal.
    decimals = max(0, -floor(log10(step) + 1e-9))
    if decimals < 6 and max(-low, high) < 1e7:
        label_format = f".{decimals}f"
    else:
        label_format = ".10g"  # This uses an exponent where the digits would be too many.

    ticks = {}
    for multiple in range(ceil(low / step), floor(high / step) + 1):
        tick = step * multiple
        ticks[tick] = format(tick, label_format)
    return Axis(low, high, ticks)


def log_axis(values: Sequence[float]) -> Axis:
    """Return a logarithmic axis around rising `values`, with ticks at powers of 2 or of 10."""
    low = values[0] / 1.2
    high = values[-1] * 1.2
    base = 2 if high / low < 1000 else 10
    ticks: dict[float, str] = {}
    power = 1
    while power <= high:
        if power >= low:
            ticks[power] = str(power)
        power *= base
    return Axis(low, high, ticks, logarithmic=True)


def _range_around(values: Sequence[float]) -> tuple[float, float]:
    """Return the two ends of an axis that holds `values`, with a margin on both sides."""
    low = _clamped(min(values), -_HUGE, _HUGE)
    high = _clamped(max(values), -_HUGE, _HUGE)
    if high - low <= max(abs(high) * 1e-9, _TINY):
        # The values are all but equal, so the axis would have no length.
        low = low - _room_beside(low) - _TINY
        high = high + _room_beside(high) + _TINY
    margin = (high - low) * _MARGIN
    return low - margin, high + margin


def _room_beside(value: float) -> float:
    """Return how far an axis reaches past a lone `value`: a tenth of its size, or 1 for 0."""
    tenth = abs(value) * 0.1
    return tenth if tenth > 0 else 1


def _round_step(least: float) -> float:
    """Return the first step of 1, 2 or 5 times a power of ten that is not below `least`."""
    power = 10.0 ** floor(log10(least))
    for factor in (1, 2, 5):
        if power * factor >= least:
            return power * factor
    return power * 10


def _clamped(value: float, low: float, high: float) -> float:
    """Return the number from `low` to `high` that is nearest to `value`."""
    return min(max(value, low), high)
