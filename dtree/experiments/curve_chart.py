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
_WIDE_RANGE = 16  # A minimum of rows that grows by this factor gets a logarithmic axis.


def curve_chart(
    points: Sequence[Point],
    by: str,
    title: str,
    size: tuple[float, float] = (480, 320),
    y_range: Sequence[float] = (),
    spread: str = "s.d.",
) -> Picture:
    """Draw the training and test scores of a curve.

    Args:
        points: The curve.
        by: What is on the x axis: "depth", "min-leaf", "min-split" or "size".
        title: The chart's title.
        size: Its width and height.
        y_range: Values that the y axis must take in, so that several charts can share a scale.
        spread: What the error bars show, if there are any.

    Returns:
        The chart.
    """
    values = [point.value for point in points]
    train = [point.train for point in points]
    test = [point.test for point in points]
    train_spreads = [point.train_sd for point in points]
    test_spreads = [point.test_sd for point in points]

    y_label = "Accuracy"
    if by == "min-split":  # The points assignment plots errors.
        y_label = "Error"
        train = [1 - accuracy for accuracy in train]
        test = [1 - accuracy for accuracy in test]
    if any(train_spreads) or any(test_spreads):
        y_label += f" ± 1 {spread}"

    series = [Series("Training", train, train_spreads), Series("Test", test, test_spreads)]
    logarithmic = by in ("min-leaf", "min-split") and values[-1] >= _WIDE_RANGE * values[0]
    return line_chart(values, series, (title, _X_LABELS[by], y_label), size, logarithmic, y_range)
