"""A frame with two labelled axes, a title and a legend."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor, log10

from dtree.drawing.fonts import text_width
from dtree.drawing.shapes import GREY, PALE, Path, Picture, Point, Text, legible


class Axis:
    """A range of values with ticks."""

    def __init__(
        self, low: float, high: float, ticks: dict[float, str], logarithmic: bool = False
    ) -> None:
        """Span low to high with labelled ticks, on a logarithmic scale or not."""
        self.low, self.high, self.ticks, self.logarithmic = low, high, ticks, logarithmic

    def share(self, value: float) -> float:
        """Return how far along the axis a value is, from 0 to 1."""
        ends = (self.low, min(max(value, self.low), self.high), self.high)
        low, value, high = (log10(each) if self.logarithmic else each / 4 for each in ends)
        return (value - low) / (high - low)


def linear_axis(values: Sequence[float], most_ticks: int, whole: bool = False) -> Axis:
    """Return an axis around some values with at most so many round ticks, whole if asked."""
    low, high = (min(max(end, -1e300), 1e300) for end in (min(values), max(values)))
    if high - low <= max(abs(high) * 1e-9, 1e-300):
        low, high = low - (abs(low) * 0.1 or 1) - 1e-300, high + (abs(high) * 0.1 or 1) + 1e-300
    margin = (high - low) * 0.04
    low, high = low - margin, high + margin
    least = max((high - low) / most_ticks, 1 if whole else 0)
    power = 10.0 ** floor(log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    decimals = max(0, -floor(log10(step) + 1e-9))
    style = f".{decimals}f" if decimals < 6 and max(-low, high) < 1e7 else ".10g"
    ticks = [step * count for count in range(ceil(low / step), floor(high / step) + 1)]
    return Axis(low, high, {tick: format(tick, style) for tick in ticks})


def log_axis(values: Sequence[float]) -> Axis:
    """Return a logarithmic axis around rising values, with ticks at powers of 2 or 10."""
    low, high = values[0] / 1.2, values[-1] * 1.2
    base = 2 if high / low < 1000 else 10
    powers = (base**power for power in range(int(high).bit_length()))
    return Axis(low, high, {tick: str(tick) for tick in powers if low <= tick <= high}, True)


class Frame:
    """A picture with axes, on which values have places."""

    def __init__(
        self, size: Point, x_axis: Axis, y_axis: Axis, labels: Sequence[str], legend: Picture
    ) -> None:
        """Lay out two axes and a legend at a size. The labels are the title, then x and y."""
        self.x_axis, self.y_axis, self._legend = x_axis, y_axis, legend
        self._labels = title, x_label, y_label = [legible(label, 80) for label in labels]
        self.left = 22 + max((text_width(text, 9) for text in y_axis.ticks.values()), default=0)
        self.top = 20 + legend.height
        needed = max(legend.width, text_width(title, 10, bold=True), text_width(x_label, 9.5))
        self.right = max(size[0] - 10, self.left + needed)
        self.bottom = self.top + max(size[1] - 64, text_width(y_label, 9.5))
        self.picture = Picture(self.right + 10, self.bottom + 31)

    def at(self, x: float, y: float) -> Point:
        """Return the place in the picture of the values x and y."""
        return (
            self.left + self.x_axis.share(x) * (self.right - self.left),
            self.bottom - self.y_axis.share(y) * (self.bottom - self.top),
        )

    def draw_axes(self, grid: bool) -> None:
        """Draw the frame, ticks, labels and legend, and a grid if asked."""
        left, top, right, bottom, add = (
            self.left,
            self.top,
            self.right,
            self.bottom,
            self.picture.add,
        )
        for tick, text in self.y_axis.ticks.items():
            _, y = self.at(self.x_axis.low, tick)
            add(Path([(left - 3, y), (left, y)], GREY), Text(left - 5, y + 3, text, 9, align=1))
            if grid:
                add(Path([(left, y), (right, y)], PALE, 0.5))
        places = [
            (self.at(tick, self.y_axis.low)[0], text) for tick, text in self.x_axis.ticks.items()
        ]
        crowding = (
            (text_width(a + b, 9) / 2 + 5) / (to - at) for (at, a), (to, b) in pairwise(places)
        )
        stride = ceil(max(crowding, default=1))  # Label every tick if the labels fit.
        for number, (x, text) in enumerate(places):
            add(Path([(x, bottom), (x, bottom + 3)], GREY))
            if number % stride == 0 and x + text_width(text, 9) / 2 <= self.picture.width:
                add(Text(x, bottom + 13, text, 9, align=0.5))
        add(Path([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], GREY))
        title, x_label, y_label = self._labels
        add(Text(left, 13, title, bold=True))
        add(Text((left + right) / 2, bottom + 26, x_label, 9.5, align=0.5))
        add(Text(11, (top + bottom) / 2, y_label, 9.5, align=0.5, upward=True))
        self.picture.place(self._legend, left, 17)
