"""Line charts, whose curves differ in marker and dash as well as colour."""

from collections.abc import Sequence
from typing import NamedTuple

from dtree.drawing import styles
from dtree.drawing.axes import Frame, linear_axis, log_axis
from dtree.drawing.shapes import Path, Picture, Point

_MOST_MARKERS = 40


class Series(NamedTuple):
    """One curve of shares from 0 to 1, with the half-length of each one's error bar."""

    name: str
    values: Sequence[float]
    spreads: Sequence[float]


def line_chart(
    xs: Sequence[int],
    series: Sequence[Series],
    labels: Sequence[str],
    size: Point,
    logarithmic: bool,
    y_range: Sequence[float],
) -> Picture:
    """Return a chart of this size with series over the xs, on a logarithmic x axis or not.

    The labels are the title and those of the axes. The y axis covers at least the given range.
    """
    bars = [
        [(max(value - spread, 0), min(value + spread, 1)) for value, spread in zip(values, spreads)]
        for _, values, spreads in series
    ]
    ends = [end for curve in bars for bar in curve for end in bar]
    y_axis = linear_axis([*ends, *y_range], most_ticks=int(size[1] / 22))
    x_ticks = int(size[0] / (20 if xs[-1] < 100 else 30))
    x_axis = log_axis(xs) if logarithmic else linear_axis(xs, x_ticks, whole=True)
    legend = styles.legend(
        [each.name for each in series],
        lambda number, x, y: [
            _line(number, [(x - 10, y), (x + 10, y)]),
            styles.marker(number, x, y),
        ],
        size[0] - 40,
    )
    frame = Frame(size, x_axis, y_axis, labels, legend)
    frame.draw_axes(grid=True)
    for number, (each, its_bars) in enumerate(zip(series, bars)):
        points = list(map(frame.at, xs, each.values))
        frame.picture.add(_line(number, points))
        for place in range(0, len(xs), len(xs) // _MOST_MARKERS + 1):
            (x, low), (_, high) = (frame.at(xs[place], end) for end in its_bars[place])
            if low != high:
                bar = [
                    (x - 2, low),
                    (x + 2, low),
                    (x, low),
                    (x, high),
                    (x - 2, high),
                    (x + 2, high),
                ]
                frame.picture.add(Path(bar, styles.colour(number)))
            frame.picture.add(styles.marker(number, *points[place], 2.6))
    return frame.picture


def _line(number: int, points: Sequence[Point]) -> Path:
    """Return the line through some points, in the style of the curve with this number."""
    dash = styles.DASHES[number % len(styles.DASHES)]
    return Path(points, styles.colour(number), 1.4, dash=dash)
