"""A learning curve as a chart."""

from collections.abc import Sequence

from dtree.drawing.charts import Series, line_chart
from dtree.drawing.shapes import Picture
from dtree.experiments.curves import Point

_X_LABELS = {
    "depth": "Maximum depth",
    "min-leaf": "Minimum rows in a leaf",
    "min-split": "Minimum rows to split",
    "size": "Training rows",
}


def curve_chart(
    points: Sequence[Point],
    by: str,
    title: str,
    size: tuple[float, float] = (480, 320),
    y_range: Sequence[float] = (),
    spread: str = "s.d.",
) -> Picture:
    """Return a titled chart of this size, of points by some limit, covering a range of y.

    Any bars show the named spread.
    """
    errors = by == "min-split"  # As the points assignment has it.
    values, train, test, train_sd, test_sd, _ = zip(*points)
    series = [
        Series(name, [1 - each for each in shares] if errors else shares, spreads)
        for name, shares, spreads in (("Training", train, train_sd), ("Test", test, test_sd))
    ]
    y_label = "Error" if errors else "Accuracy"
    if any(train_sd + test_sd):
        y_label += f" ± 1 {spread}"
    logarithmic = by.startswith("min-") and values[-1] >= 16 * values[0]
    return line_chart(values, series, (title, _X_LABELS[by], y_label), size, logarithmic, y_range)
