"""Placing the boxes of a tree side by side, as closely as they fit."""

from collections.abc import Sequence


def centres(widths: Sequence[float], children: Sequence[Sequence[int]], gap: float) -> list[float]:
    """Return the x of each box's centre, given the boxes' widths and children, parents first.

    A subtree moves as a whole, until on some level just the gap parts it from its neighbours. A
    parent is centred over its children, and the leftmost edge is at 0.
    """
    offsets = [0.0] * len(widths)  # From the parent's centre.
    outlines: dict[int, list[tuple[float, float]]] = {}  # A subtree's two edges on each level.
    for box in reversed(range(len(widths))):
        joined: list[tuple[float, float]] = []
        for child in children[box]:
            outline = outlines.pop(child)
            needed = (right + gap - left for (_, right), (left, _) in zip(joined, outline))
            offsets[child] = shift = max(needed, default=0)
            moved = [(left + shift, right + shift) for left, right in outline]
            shared = [(left, right) for (left, _), (_, right) in zip(joined, moved)]
            joined = shared + joined[len(shared) :] + moved[len(shared) :]
        middle = offsets[children[box][-1]] / 2 if children[box] else 0
        for child in children[box]:
            offsets[child] -= middle
        below = [(left - middle, right - middle) for left, right in joined]
        outlines[box] = [(-widths[box] / 2, widths[box] / 2), *below]
    offsets[0] = -min(left for left, _ in outlines[0])
    for box, its_children in enumerate(children):
        for child in its_children:
            offsets[child] += offsets[box]
    return offsets
