"""The frame of a plot: two labelled axes, a title and a legend."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from dtree.drawing.axes import Axis
from dtree.drawing.fonts import text_width
from dtree.drawing.shapes import (
    CENTRE,
    GREY,
    PALE,
    RIGHT,
    Path,
    Picture,
    Point,
    Size,
    Text,
    legible,
)

_TITLE_SIZE = 10
_LABEL_SIZE = 9.5
_TICK_LABEL_SIZE = 9
_TICK_LENGTH = 3
_LONGEST_LABEL = 80  # In characters.


class Frame:
    """A `picture` in which the area from `left` to `right` and `top` to `bottom` shows values."""

    def __init__(
        self, size: Size, x_axis: Axis, y_axis: Axis, labels: Sequence[str], legend: Picture
    ) -> None:
        """Work out where everything goes. Nothing is drawn yet.

        Args:
            size: About how large the picture is. It grows if the labels need more room.
            x_axis: The axis along the bottom.
            y_axis: The axis up the left side.
            labels: The title, the x axis's label and the y axis's label.
            legend: The picture that goes under the title.
        """
        self.x_axis = x_axis
        self.y_axis = y_axis
        self._legend = legend
        self._title, self._x_label, self._y_label = [
            legible(label, _LONGEST_LABEL) for label in labels
        ]

        width, height = size
        tick_widths = [text_width(label, _TICK_LABEL_SIZE) for label in y_axis.ticks.values()]
        least_width = max(
            legend.width,
            text_width(self._title, _TITLE_SIZE, bold=True),
            text_width(self._x_label, _LABEL_SIZE),
        )
        least_height = text_width(self._y_label, _LABEL_SIZE)
        self.left = 22 + max(tick_widths, default=0)  # The y axis's label and ticks come first.
        self.top = 20 + legend.height  # The title and the legend come first.
        self.right = max(width - 10, self.left + least_width)
        self.bottom = self.top + max(height - 64, least_height)
        self.picture = Picture(self.right + 10, self.bottom + 31)

    def position(self, x: float, y: float) -> Point:
        """Return the point of the picture that stands for the values `x` and `y`."""
        across = self.x_axis.share(x) * (self.right - self.left)
        up = self.y_axis.share(y) * (self.bottom - self.top)
        return self.left + across, self.bottom - up

    def draw_axes(self, grid: bool) -> None:
        """Draw the ticks, border, labels and legend. With `grid`, rule a line at each y tick."""
        self._draw_y_ticks(grid)
        self._draw_x_ticks()

        left, right = self.left, self.right
        top, bottom = self.top, self.bottom
        self.picture.add(
            Path([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], GREY),
            Text(left, 13, self._title, _TITLE_SIZE, bold=True),
            Text((left + right) / 2, bottom + 26, self._x_label, _LABEL_SIZE, CENTRE),
            Text(11, (top + bottom) / 2, self._y_label, _LABEL_SIZE, CENTRE, upward=True),
        )
        self.picture.paste(self._legend, left, 17)

    def _draw_y_ticks(self, grid: bool) -> None:
        """Draw and label each tick of the y axis. With `grid`, rule a pale line from it."""
        for tick, label in self.y_axis.ticks.items():
            _, y = self.position(self.x_axis.low, tick)
            self.picture.add(Path([(self.left - _TICK_LENGTH, y), (self.left, y)], GREY))
            self.picture.add(Text(self.left - 5, y + 3, label, _TICK_LABEL_SIZE, RIGHT))
            if grid:
                self.picture.add(Path([(self.left, y), (self.right, y)], PALE, width=0.5))

    def _draw_x_ticks(self) -> None:
        """Draw each tick of the x axis, and label as many as there is room for."""
        ticks = []
        for tick, label in self.x_axis.ticks.items():
            x, _ = self.position(tick, self.y_axis.low)
            ticks.append((x, label))

        stride = _label_stride(ticks)
        for index, (x, label) in enumerate(ticks):
            self.picture.add(Path([(x, self.bottom), (x, self.bottom + _TICK_LENGTH)], GREY))
            label_end = x + text_width(label, _TICK_LABEL_SIZE) / 2
            if index % stride == 0 and label_end <= self.picture.width:
                self.picture.add(Text(x, self.bottom + 13, label, _TICK_LABEL_SIZE, CENTRE))


def _label_stride(ticks: Sequence[tuple[float, str]]) -> int:
    """Return 1 if all the `ticks` have room for labels, 2 if every second one has, and so on.

    Each tick is an x on the page and a label.
    """
    stride = 1
    for (x, label), (next_x, next_label) in pairwise(ticks):
        # Half of each label lies between the two ticks, with a little space to part them.
        needed = text_width(label + next_label, _TICK_LABEL_SIZE) / 2 + 5
        stride = max(stride, ceil(needed / (next_x - x)))
    return stride
