"""Putting the report's measurements into words."""

from collections.abc import Sequence

from dtree.experiments.curves import Point
from dtree.report.study import Comparison


def percentage_points(difference: float) -> str:
    """Return a `difference` in accuracy, given as a share, in percentage points.

    >>> percentage_points(0.052)
    '5.2 points'
    """
    return f"{100 * difference:.1f} points"


def change_with_size(curve: Sequence[Point]) -> str:
    """Return how test accuracy changes from one end of a `curve` by training size to the other."""
    first = curve[0]
    last = curve[-1]
    return (
        f"from {first.test:.1%} with {first.value} rows to {last.test:.1%} with {last.value} rows"
    )


def range_of_errors(curve: Sequence[Point]) -> str:
    """Return the lowest and highest test error on a `curve`, as "between ... and ..."."""
    errors = [1 - point.test for point in curve]
    return f"between {min(errors):.3f} and {max(errors):.3f}"


def outcome(comparison: Comparison) -> str:
    """Return the result of a `comparison`, to follow the name of its first tree.

    >>> outcome(Comparison(wins=14, losses=11, rows=103))
    'wins 14 rows and loses 11 (p = 0.69), which could be chance'
    """
    p_value = comparison.p_value
    if p_value < 0.001:
        p_text = "p < 0.001"
    elif p_value < 0.1:
        p_text = f"p = {p_value:.3f}"
    else:
        p_text = f"p = {p_value:.2f}"
    verdict = "is significant" if comparison.is_significant else "could be chance"
    return f"wins {comparison.wins} rows and loses {comparison.losses} ({p_text}), which {verdict}"
