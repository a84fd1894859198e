"""The two shapes that every picture is made of. Units are points, and y runs down the page."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from dtree.errors import visible

Point = tuple[float, float]  # x and y
Size = tuple[float, float]  # width and height

INK = "#1a1a1a"
GREY = "#666666"
PALE = "#dddddd"
WHITE = "#ffffff"

# How a text is aligned: the share of its width that lies before its x.
LEFT = 0
CENTRE = 0.5
RIGHT = 1


class Path(NamedTuple):
    """A line through `points`, in the colour `stroke`. With a `fill` it is a closed polygon.

    `dash` gives the lengths that are drawn and skipped in turn. With none, the line is solid.
    """

    points: Sequence[Point]
    stroke: str | None = INK
    width: float = 0.7
    fill: str | None = None
    dash: Sequence[float] = ()


class Text(NamedTuple):
    """A line of text whose baseline passes through (x, y). `upward` text reads from the bottom."""

    x: float
    y: float
    text: str
    size: float = 10
    align: float = LEFT
    bold: bool = False
    colour: str = INK
    upward: bool = False


class Picture:
    """Shapes on a white ground. Later ones lie on top."""

    def __init__(self, width: float, height: float) -> None:
        """Start an empty picture of this `width` and `height`."""
        self.width = width
        self.height = height
        self.shapes: list[Path | Text] = []

    def add(self, *shapes: Path | Text) -> None:
        """Add `shapes` on top of the others."""
        self.shapes.extend(shapes)

    def paste(self, other: "Picture", left: float, top: float) -> None:
        """Add the shapes of the `other` picture, with its corner moved to `left` and `top`."""
        for shape in other.shapes:
            if isinstance(shape, Text):
                self.add(shape._replace(x=shape.x + left, y=shape.y + top))
            else:
                moved = [(x + left, y + top) for x, y in shape.points]
                self.add(shape._replace(points=moved))


def rectangle(
    left: float, top: float, right: float, bottom: float, fill: str, stroke: str | None = None
) -> Path:
    """Return the rectangle whose edges are at `left`, `top`, `right` and `bottom`.

    `fill` is the colour inside it, and `stroke` is the colour of its outline, if it has one.
    """
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return Path(corners, stroke, fill=fill)


def legible(text: str, longest: int = 200) -> str:
    """Return a user's `text` in a form that can be drawn, with at most `longest` characters.

    Accents are joined to their letters, and control characters are spelled out. A long text loses
    its middle, since long names often differ only at the end.

    >>> legible("Did you travel by train?", 12)
    'Did yo…rain?'
    """
    text = visible(normalize("NFC", text)).replace("\t", "\\t")
    if len(text) <= longest:
        return text
    half = longest // 2
    return text[:half] + "…" + text[-(half - 1) :]


def short_decimal(number: float) -> str:
    """Return `number` as SVG and PDF files hold it here: with at most two decimals.

    >>> [short_decimal(number) for number in (12.0, 1.5, 1 / 3, -0.001)]
    ['12', '1.5', '0.33', '0']
    """
    rounded = round(number, 2) + 0.0  # Adding zero turns -0.0 into 0.0.
    return f"{rounded:.2f}".rstrip("0").rstrip(".")
