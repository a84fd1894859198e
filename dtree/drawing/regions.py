"""Points in the plane, over the regions into which a tree divides it."""

from collections.abc import Iterator, Sequence
from math import isfinite
from typing import NamedTuple

from dtree.data.sampling import shuffled
from dtree.dataset import Dataset
from dtree.drawing import styles
from dtree.drawing.axes import Axis, linear_axis
from dtree.drawing.frame import Frame
from dtree.drawing.shapes import Path, Picture, Size, rectangle
from dtree.errors import DtreeError, plural
from dtree.id3.node import Node
from dtree.id3.splits import MissingSplit, ThresholdSplit

_MOST_POINTS = 3000
_MOST_LARGE_POINTS = 500  # More than these are drawn smaller.
_PALENESS = 0.78


class _Region(NamedTuple):
    """A rectangle of the plane, given by the values of the two attributes at its edges."""

    x_low: float
    x_high: float
    y_low: float
    y_high: float


def check_plane(data: Dataset) -> None:
    """Raise an error unless `data` has exactly two attributes, both numeric."""
    numeric = [attribute for attribute in data.attributes if attribute.numeric]
    if len(data.attributes) != 2 or len(numeric) != 2:
        raise DtreeError(
            f"--regions needs exactly two numeric attributes, but this data set has"
            f" {plural(len(data.attributes), 'attribute')}, {len(numeric)} numeric;"
            " leave out the others with --ignore"
        )


def regions_picture(root: Node, data: Dataset, title: str, size: Size = (480, 440)) -> Picture:
    """Plot rows over a tree's regions, each of which is tinted in the colour of its label.

    Args:
        root: The root of a tree that was learned from the data.
        data: The rows to plot. They have two numeric attributes.
        title: The picture's title. It is extended if some rows are not plotted.
        size: The picture's width and height.

    Returns:
        The plot, with its axes and a legend of the classes.
    """
    width, height = size
    x_attribute, y_attribute = data.attributes
    xs = data.column(x_attribute)
    ys = data.column(y_attribute)
    # A row with a missing or infinite value has no position in the plane.
    rows = [row for row in range(len(data)) if isfinite(xs[row]) and isfinite(ys[row])]
    x_axis = _axis([xs[row] for row in rows], width)
    y_axis = _axis([ys[row] for row in rows], height)

    rows = shuffled(rows, 1)  # So that no class always lies on top.
    rows = rows[:_MOST_POINTS]
    if len(rows) < len(data):
        title += f" ({len(rows):,} of {len(data):,} rows)"

    legend = styles.legend(data.target.values, _legend_sample, width - 50)
    frame = Frame(size, x_axis, y_axis, [title, x_attribute.name, y_attribute.name], legend)
    _draw_regions(frame, root, data)
    frame.draw_axes(grid=False)

    # Markers grow with the picture, and are smaller where they would crowd it.
    radii_across = 170 if len(rows) <= _MOST_LARGE_POINTS else 300
    radius = min(size) / radii_across + 0.3
    for row in rows:
        x, y = frame.position(xs[row], ys[row])
        frame.picture.add(styles.marker(data.labels[row], x, y, radius))
    return frame.picture


def _axis(values: Sequence[float], length: float) -> Axis:
    """Return an axis around `values`, with as many ticks as suit its `length` on the page."""
    return linear_axis(values or [0], most_ticks=4 + int(length / 80))


def _draw_regions(frame: Frame, root: Node, data: Dataset) -> None:
    """Tint in `frame` the region of each leaf below `root`, whose tree was learned from `data`."""
    plane = _Region(frame.x_axis.low, frame.x_axis.high, frame.y_axis.low, frame.y_axis.high)
    tiles = []
    for leaf, region in _leaf_regions(root, plane, data.attributes[0].name):
        left, bottom = frame.position(region.x_low, region.y_low)
        right, top = frame.position(region.x_high, region.y_high)
        tint = styles.colour(data.target.codes[leaf.label], _PALENESS)
        # A thin outline hides the seams between tiles, and lets even a sliver be seen.
        tile = rectangle(left, top, right, bottom, fill=tint, stroke=tint)._replace(width=0.3)
        thickness = min(right - left, bottom - top)
        tiles.append((thickness, tile))

    # Slivers go on top, or their neighbours' outlines would hide them.
    tiles.sort(key=lambda entry: entry[0], reverse=True)
    for _, tile in tiles:
        frame.picture.add(tile)


def _leaf_regions(root: Node, plane: _Region, x_name: str) -> Iterator[tuple[Node, _Region]]:
    """Yield each leaf below `root` with its part of the `plane`, whose x is named `x_name`."""
    pending = [(root, plane)]
    while pending:
        node, region = pending.pop()
        split = node.split
        if isinstance(split, ThresholdSplit):
            below, above = node.children
            if split.attribute.name == x_name:
                pending.append((below, region._replace(x_high=split.threshold)))
                pending.append((above, region._replace(x_low=split.threshold)))
            else:
                pending.append((below, region._replace(y_high=split.threshold)))
                pending.append((above, region._replace(y_low=split.threshold)))
        elif isinstance(split, MissingSplit):
            _, present = node.children  # Every point of the plane has both values.
            pending.append((present, region))
        else:
            yield node, region


def _legend_sample(number: int, x: float, y: float) -> list[Path]:
    """Return the marker of the class with this `number` on its tint, centred on `x` and `y`."""
    tint = rectangle(x - 9, y - 5, x + 9, y + 5, styles.colour(number, _PALENESS))
    return [tint, styles.marker(number, x, y)]
