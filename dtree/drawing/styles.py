"""Telling classes and curves apart, by colour and by shape, and the legend that says how.

Classes and curves are numbered from 0, and each number has its own colour, marker and dash.
"""

from collections.abc import Callable, Sequence
from math import cos, pi, sin
from typing import NamedTuple

from dtree.drawing.fonts import room_for
from dtree.drawing.shapes import Path, Picture, Text, legible


class _Outline(NamedTuple):
    """The shape of a marker: a polygon whose corners are evenly spread around its centre."""

    corners: int
    turn: float = 0  # Where the first corner points, as a share of a full clockwise turn.
    waist: float = 1  # How far out every second corner is, as a share of the others' distance.
    scale: float = 1.3  # This gives every marker about the same area.


# Okabe and Ito's colours, which people with any common colour blindness can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#333333")
_STRENGTHS = (1, 0.6, 0.3)  # When the colours run out, they are used again, but paler.
_OUTLINES = (
    _Outline(12, scale=1),  # A circle, near enough.
    _Outline(3, turn=-0.25),  # A triangle that points up.
    _Outline(4, turn=0.125),  # A square.
    _Outline(4),  # A diamond.
    _Outline(3, turn=0.25),  # A triangle that points down.
    _Outline(10, turn=-0.25, waist=0.45),  # A star.
    _Outline(8, turn=0.125, waist=0.4),  # A cross.
)
_DASHES = ((), (5, 3), (1.5, 2.5), (6, 2, 1.5, 2))

_LEGEND_FONT_SIZE = 9
_LEGEND_LINE_HEIGHT = 13
_SAMPLE_WIDTH = 24
_ENTRY_SPACING = 10


def colour(number: int, paleness: float = 0) -> str:
    """Return the colour with this `number`, mixed with a share of white given by `paleness`.

    >>> colour(0), colour(0, paleness=1)
    ('#0072b2', '#ffffff')
    """
    repeat, index = divmod(number, len(_COLOURS))
    strength = (1 - paleness) * _STRENGTHS[repeat % len(_STRENGTHS)]
    channels = bytes.fromhex(_COLOURS[index].removeprefix("#"))  # Red, green and blue.
    mixed = [round(255 - (255 - channel) * strength) for channel in channels]
    return "#" + bytes(mixed).hex()


def dash(number: int) -> Sequence[float]:
    """Return the pattern of dashes with this `number`. The first is a solid line."""
    return _DASHES[number % len(_DASHES)]


def marker(number: int, x: float, y: float, radius: float = 3) -> Path:
    """Return the marker with this `number`, centred on `x` and `y`, of about this `radius`."""
    outline = _OUTLINES[number % len(_OUTLINES)]
    points = []
    for corner in range(outline.corners):
        angle = 2 * pi * (outline.turn + corner / outline.corners)
        distance = radius * outline.scale
        if corner % 2 == 1:
            distance *= outline.waist
        # Sines differ between systems in their last digits. Rounding keeps the files the same.
        across = round(distance * cos(angle), 3)
        down = round(distance * sin(angle), 3)
        points.append((x + across, y + down))
    return Path(points, stroke=None, fill=colour(number))


def legend(
    names: Sequence[str], sample: Callable[[int, float, float], Sequence[Path]], width: float
) -> Picture:
    """Return a legend of `names`, in lines of at most this `width`.

    Before each name stand the shapes that `sample` returns for the name's number and an x and y.
    """
    picture = Picture(0, _LEGEND_LINE_HEIGHT)
    x = 0.0
    for number, name in enumerate(names):
        text = legible(name)
        entry_width = _SAMPLE_WIDTH + room_for(text, _LEGEND_FONT_SIZE)
        if x > 0 and x + entry_width > width:
            x = 0
            picture.height += _LEGEND_LINE_HEIGHT
        picture.add(*sample(number, x + 10, picture.height - 7))
        picture.add(Text(x + _SAMPLE_WIDTH, picture.height - 4, text, _LEGEND_FONT_SIZE))
        picture.width = max(picture.width, x + entry_width)
        x += entry_width + _ENTRY_SPACING
    return picture
