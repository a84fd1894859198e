"""Points in the plane, over the regions into which a tree divides it."""

from math import isfinite

from dtree.data.sampling import shuffled
from dtree.dataset import Dataset
from dtree.drawing import styles
from dtree.drawing.axes import Frame, linear_axis
from dtree.drawing.shapes import Picture, Point, rectangle
from dtree.errors import DtreeError, plural
from dtree.id3.node import Node
from dtree.id3.splits import ThresholdSplit

_MOST_POINTS = 3000
_PALENESS = 0.78


def check_plane(data: Dataset) -> None:
    """Refuse data unless it has exactly two attributes, both numeric."""
    numeric = sum(attribute.numeric for attribute in data.attributes)
    if not numeric == len(data.attributes) == 2:
        raise DtreeError(
            f"--regions needs exactly two numeric attributes, but this data set has"
            f" {plural(len(data.attributes), 'attribute')}, {numeric} numeric;"
            " leave out the others with --ignore"
        )


def regions_picture(root: Node, data: Dataset, title: str, size: Point = (480, 440)) -> Picture:
    """Return the data's rows on the regions of a root's tree, with this title and size."""
    xs, ys = map(data.column, data.attributes)
    rows = [row for row in range(len(data)) if isfinite(xs[row]) and isfinite(ys[row])]
    x_axis, y_axis = (
        linear_axis([column[row] for row in rows] or [0], 4 + int(length / 80))
        for column, length in zip((xs, ys), size)
    )
    rows = shuffled(rows, 1)[:_MOST_POINTS]  # Shuffled, so that no class always lies on top.
    if len(rows) < len(data):
        title += f" ({len(rows):,} of {len(data):,} rows)"
    legend = styles.legend(
        data.target.values,
        lambda number, x, y: [
            rectangle(x - 9, y - 5, x + 9, y + 5, styles.colour(number, _PALENESS)),
            styles.marker(number, x, y),
        ],
        size[0] - 50,
    )
    names = [attribute.name for attribute in data.attributes]
    frame = Frame(size, x_axis, y_axis, [title, *names], legend)
    boxes = []
    pending = [(root, [x_axis.low, y_axis.low], [x_axis.high, y_axis.high])]
    while pending:
        node, low, high = pending.pop()
        if isinstance(node.split, ThresholdSplit):
            side = names.index(node.split.attribute.name)
            lower_high, upper_low = high.copy(), low.copy()
            lower_high[side] = upper_low[side] = node.split.threshold
            pending += [(node.children[0], low, lower_high), (node.children[1], upper_low, high)]
        else:
            (left, bottom), (right, top) = frame.at(*low), frame.at(*high)
            fill = styles.colour(data.target.codes[node.label], _PALENESS)
            box = rectangle(left, top, right, bottom, fill, stroke=fill)._replace(width=0.3)
            boxes.append((min(right - left, bottom - top), box))
    boxes.sort(key=lambda each: -each[0])  # Slivers go on top, or their neighbours would hide them.
    frame.picture.add(*(box for _, box in boxes))
    frame.draw_axes(grid=False)
    radius = min(size) / (170 if len(rows) <= 500 else 300) + 0.3
    for row in rows:
        frame.picture.add(styles.marker(data.labels[row], *frame.at(xs[row], ys[row]), radius))
    return frame.picture
