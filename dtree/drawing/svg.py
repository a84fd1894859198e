"""Writing a picture as SVG."""

from html import escape

from dtree.drawing.shapes import INK, WHITE, Path, Picture, Text, figure

_ANCHORS = {0: "", 0.5: ' text-anchor="middle"', 1: ' text-anchor="end"'}


def svg_bytes(picture: Picture) -> bytes:
    """Return the SVG file of a picture."""
    width, height = figure(picture.width), figure(picture.height)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt"'
        f' viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif"'
        f' fill="{INK}" stroke-linejoin="round">',
        f'<rect width="{width}" height="{height}" fill="{WHITE}"/>',
        *(_text(shape) if isinstance(shape, Text) else _path(shape) for shape in picture.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _path(path: Path) -> str:
    """Return the element for a path."""
    points = " ".join(f"{figure(x)},{figure(y)}" for x, y in path.points)
    style = f'fill="{path.fill or "none"}"'
    if path.stroke:
        style += f' stroke="{path.stroke}" stroke-width="{figure(path.width)}"'
    if path.dash:
        style += f' stroke-dasharray="{" ".join(map(figure, path.dash))}"'
    return f'<{"polygon" if path.fill else "polyline"} points="{points}" {style}/>'


def _text(text: Text) -> str:
    """Return the element for a text."""
    x, y = figure(text.x), figure(text.y)
    style = f'font-size="{figure(text.size)}"{_ANCHORS[text.align]}'
    if text.colour != INK:
        style += f' fill="{text.colour}"'
    if text.bold:
        style += ' font-weight="bold"'
    if text.upward:
        style += f' transform="rotate(-90 {x} {y})"'
    return f'<text x="{x}" y="{y}" {style}>{escape(text.text, quote=False)}</text>'
