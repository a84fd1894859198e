"""The two shapes that every picture is made of. Units are points, and y runs down the page."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from dtree.errors import visible

Point = tuple[float, float]

INK, GREY, PALE, WHITE = "#1a1a1a", "#666666", "#dddddd", "#ffffff"


class Path(NamedTuple):
    """A line through `points`. With a `fill` it is closed."""

    points: Sequence[Point]
    stroke: str | None = INK
    width: float = 0.7
    fill: str | None = None
    dash: Sequence[float] = ()


class Text(NamedTuple):
    """A line of text. `align` is the share of it that lies before (x, y) on its baseline."""

    x: float
    y: float
    text: str
    size: float = 10
    align: float = 0
    bold: bool = False
    colour: str = INK
    upward: bool = False


class Picture:
    """Shapes on a white ground. Later ones lie on top."""

    def __init__(self, width: float, height: float) -> None:
        """Start an empty picture of this width and height."""
        self.width, self.height = width, height
        self.shapes: list[Path | Text] = []

    def add(self, *shapes: Path | Text) -> None:
        """Add shapes on top of the others."""
        self.shapes += shapes

    def place(self, other: "Picture", x: float, y: float) -> None:
        """Add another picture, with its top left corner at x and y."""
        for shape in other.shapes:
            if isinstance(shape, Text):
                self.add(shape._replace(x=shape.x + x, y=shape.y + y))
            else:
                self.add(shape._replace(points=[(px + x, py + y) for px, py in shape.points]))


def rectangle(
    left: float, top: float, right: float, bottom: float, fill: str, stroke: str | None = None
) -> Path:
    """Return the box with these four edges, its fill, and any stroke."""
    return Path([(left, top), (right, top), (right, bottom), (left, bottom)], stroke, fill=fill)


def legible(text: str, longest: int = 200) -> str:
    """Return a user's text with accents composed and controls spelled out, at most so long."""
    text = visible(normalize("NFC", text)).replace("\t", "\\t")
    return text if len(text) <= longest else f"{text[: longest // 2]}…{text[1 - longest // 2 :]}"


def figure(number: float) -> str:
    """Return a coordinate as both file formats write it."""
    return f"{round(number, 2) + 0.0:.2f}".rstrip("0").rstrip(".")
