"""Line charts, whose curves differ in marker and dash as well as in colour."""

from collections.abc import Sequence
from typing import NamedTuple

from dtree.drawing import styles
from dtree.drawing.axes import linear_axis, log_axis
from dtree.drawing.frame import Frame
from dtree.drawing.shapes import Path, Picture, Point, Size

_MOST_MARKERS = 40  # A longer curve has a marker only at every few points.
_MARKER_RADIUS = 2.6
_LINE_WIDTH = 1.4
_ROOM_FOR_A_Y_TICK = 22


class Series(NamedTuple):
    """One curve. Its `values` are shares from 0 to 1, and its `spreads` give their error bars."""

    name: str
    values: Sequence[float]
    spreads: Sequence[float]

    def error_bar(self, index: int) -> tuple[float, float]:
        """Return the ends of the error bar of the value at `index`, kept between 0 and 1."""
        value = self.values[index]
        spread = self.spreads[index]
        return max(value - spread, 0), min(value + spread, 1)


def line_chart(
    xs: Sequence[int],
    series: Sequence[Series],
    labels: Sequence[str],
    size: Size,
    logarithmic: bool,
    y_range: Sequence[float],
) -> Picture:
    """Draw curves over a shared x axis.

    Args:
        xs: The x of each point, in rising order.
        series: The curves, each with a value for every x.
        labels: The title, the x axis's label and the y axis's label.
        size: The chart's width and height.
        logarithmic: Whether the x axis is logarithmic.
        y_range: Values that the y axis must cover even if no curve reaches them.

    Returns:
        The chart, with its legend.
    """
    width, height = size
    ys = list(y_range)
    for curve in series:
        for index in range(len(xs)):
            ys.extend(curve.error_bar(index))
    y_axis = linear_axis(ys, most_ticks=int(height / _ROOM_FOR_A_Y_TICK))

    if logarithmic:
        x_axis = log_axis(xs)
    else:
        room_for_a_tick = 20 if xs[-1] < 100 else 30  # Three digits need more room than two.
        x_axis = linear_axis(xs, most_ticks=int(width / room_for_a_tick), whole=True)

    legend = styles.legend([curve.name for curve in series], _legend_sample, width - 40)
    frame = Frame(size, x_axis, y_axis, labels, legend)
    frame.draw_axes(grid=True)
    for number, curve in enumerate(series):
        _draw_curve(frame, number, xs, curve)
    return frame.picture


def _draw_curve(frame: Frame, number: int, xs: Sequence[int], curve: Series) -> None:
    """Draw one curve's line, markers and error bars.

    Args:
        frame: The plot to draw in.
        number: The curve's position in the legend, which picks its colour, dash and marker.
        xs: The x of each point.
        curve: The y of each point, and its spread.
    """
    points = [frame.position(x, value) for x, value in zip(xs, curve.values)]
    frame.picture.add(_line(number, points))

    stride = len(xs) // _MOST_MARKERS + 1
    for index in range(0, len(xs), stride):
        x, y = points[index]
        low, high = curve.error_bar(index)
        _, bottom = frame.position(xs[index], low)
        _, top = frame.position(xs[index], high)
        if bottom != top:
            frame.picture.add(_error_bar(number, x, bottom, top))
        frame.picture.add(styles.marker(number, x, y, _MARKER_RADIUS))


def _line(number: int, points: Sequence[Point]) -> Path:
    """Return the line through `points`, in the colour and dash of curve `number`."""
    return Path(points, styles.colour(number), _LINE_WIDTH, dash=styles.dash(number))


def _error_bar(number: int, x: float, bottom: float, top: float) -> Path:
    """Return an I-shaped bar at `x` from `bottom` to `top`, in the colour of curve `number`."""
    lower_cap = [(x - 2, bottom), (x + 2, bottom)]
    stem = [(x, bottom), (x, top)]
    upper_cap = [(x - 2, top), (x + 2, top)]
    return Path(lower_cap + stem + upper_cap, styles.colour(number))


def _legend_sample(number: int, x: float, y: float) -> list[Path]:
    """Return a short piece of the curve with this `number`, centred on `x` and `y`."""
    return [_line(number, [(x - 10, y), (x + 10, y)]), styles.marker(number, x, y)]
