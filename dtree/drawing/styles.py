"""Telling classes and curves apart, by colour and by shape, and the legend that says how."""

from collections.abc import Callable, Sequence
from math import cos, pi, sin

from dtree.drawing.fonts import room_for
from dtree.drawing.shapes import Path, Picture, Text, legible

# Okabe and Ito's colours, which people with any common colour blindness can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#333333")
# Each marker's corners, the turn of its first corner, and how far out its odd corners are.
_MARKERS = (
    (12, 0, 1),
    (3, -0.25, 1),
    (4, 0.125, 1),
    (4, 0, 1),
    (3, 0.25, 1),
    (10, -0.25, 0.45),
    (8, 0.125, 0.4),
)
DASHES = ((), (5, 3), (1.5, 2.5), (6, 2, 1.5, 2))
LEGEND_LINE = 13


def colour(number: int, paleness: float = 0) -> str:
    """Return the colour with this number, mixed with so much white. Past eight they get paler."""
    strength = (1 - paleness) * (1, 0.6, 0.3)[number // len(_COLOURS) % 3]
    channels = bytes.fromhex(_COLOURS[number % len(_COLOURS)][1:])
    return "#" + bytes(round(255 - (255 - channel) * strength) for channel in channels).hex()


def marker(number: int, x: float, y: float, radius: float = 3) -> Path:
    """Return the marker with this number, in its colour, of about this radius around x and y."""
    corners, turn, waist = _MARKERS[number % len(_MARKERS)]
    radius *= 1.3 if corners < 12 else 1  # So that all have about the same area.
    points = []
    for corner in range(corners):
        angle, reach = 2 * pi * (turn + corner / corners), radius * (waist if corner % 2 else 1)
        points.append((x + round(reach * cos(angle), 3), y + round(reach * sin(angle), 3)))
    return Path(points, None, fill=colour(number))


def legend(
    names: Sequence[str], sample: Callable[[int, float, float], Sequence[Path]], width: float
) -> Picture:
    """Return names in lines of at most a width, each after a sample drawn around a point."""
    picture = Picture(0, LEGEND_LINE)
    x = 0.0
    for number, name in enumerate(map(legible, names)):
        needed = 24 + room_for(name, 9)
        if x and x + needed > width:
            x, picture.height = 0, picture.height + LEGEND_LINE
        picture.add(*sample(number, x + 10, picture.height - 7))
        picture.add(Text(x + 24, picture.height - 4, name, 9))
        picture.width = max(picture.width, x + needed)
        x += needed + 10
    return picture
