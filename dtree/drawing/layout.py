"""Placing the boxes of a tree side by side, as closely as they fit.

This is Reingold and Tilford's method. Working up from the leaves, each subtree is laid out on its
own. It is then moved, as a whole, as near to its siblings on the left as it can get.
"""

from collections.abc import Sequence
from typing import NamedTuple


class _Span(NamedTuple):
    """The outer edges of the boxes on one level of a subtree."""

    left: float
    right: float


_Outline = list[_Span]  # The span of each level of a subtree, from the top down.


def centres(
    widths: Sequence[float], children: Sequence[Sequence[int]], spacing: float
) -> list[float]:
    """Return the x of each box's centre, with the leftmost edge of any box at 0.

    Boxes are known by their index, and a parent comes before its children. A parent is centred
    over its children.

    Args:
        widths: The width of each box.
        children: The indexes of each box's children, from left to right.
        spacing: The least distance between two boxes on one level.

    >>> centres([10, 20, 20], [[1, 2], [], []], spacing=4)
    [22.0, 10.0, 34.0]
    """
    offsets = [0.0] * len(widths)  # How far each box's centre is to the right of its parent's.
    outlines: dict[int, _Outline] = {}  # Each is measured from the centre of its top box.
    for box in reversed(range(len(widths))):
        # Line the children's subtrees up, measuring from the first child's centre.
        siblings: _Outline = []
        for child in children[box]:
            outline = outlines.pop(child)
            offsets[child] = _clearance(siblings, outline, spacing)
            siblings = _joined(siblings, _moved(outline, offsets[child]))

        # Then measure from halfway between the first child and the last, where the parent goes.
        middle = offsets[children[box][-1]] / 2 if children[box] else 0
        for child in children[box]:
            offsets[child] -= middle
        own_span = _Span(-widths[box] / 2, widths[box] / 2)
        outlines[box] = [own_span, *_moved(siblings, -middle)]

    xs = [0.0] * len(widths)
    xs[0] = -min(span.left for span in outlines[0])
    for box in range(len(widths)):
        for child in children[box]:
            xs[child] = xs[box] + offsets[child]
    return xs


def _clearance(first: _Outline, second: _Outline, spacing: float) -> float:
    """Return how far right `second` must move to stay `spacing` from `first` on every level."""
    distances = [left.right + spacing - right.left for left, right in zip(first, second)]
    return max(distances, default=0)


def _moved(outline: _Outline, distance: float) -> _Outline:
    """Return `outline`, moved this `distance` to the right."""
    return [_Span(span.left + distance, span.right + distance) for span in outline]


def _joined(first: _Outline, second: _Outline) -> _Outline:
    """Return the outline around both `first` and `second`, which lies to its right."""
    shared_levels = [_Span(left.left, right.right) for left, right in zip(first, second)]
    # Below the levels that both have, the deeper one alone gives the outline.
    deeper = max(first, second, key=len)
    return shared_levels + deeper[len(shared_levels) :]
