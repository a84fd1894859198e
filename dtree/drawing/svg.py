"""Writing a picture as SVG."""

from html import escape

from dtree.drawing.shapes import CENTRE, INK, RIGHT, WHITE, Path, Picture, Text, short_decimal


def svg_bytes(picture: Picture) -> bytes:
    """Return the SVG file that holds `picture`."""
    width = short_decimal(picture.width)
    height = short_decimal(picture.height)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt"'
        f' viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif"'
        f' fill="{INK}" stroke-linejoin="round">',
        f'<rect width="{width}" height="{height}" fill="{WHITE}"/>',
    ]
    for shape in picture.shapes:
        if isinstance(shape, Text):
            lines.append(_text_element(shape))
        else:
            lines.append(_path_element(shape))
    lines.append("</svg>\n")
    return "\n".join(lines).encode()


def _path_element(path: Path) -> str:
    """Return the element that draws `path`."""
    points = " ".join(f"{short_decimal(x)},{short_decimal(y)}" for x, y in path.points)
    style = f'fill="{path.fill or "none"}"'
    if path.stroke:
        style += f' stroke="{path.stroke}" stroke-width="{short_decimal(path.width)}"'
    if path.dash:
        lengths = " ".join(short_decimal(length) for length in path.dash)
        style += f' stroke-dasharray="{lengths}"'
    tag = "polygon" if path.fill else "polyline"
    return f'<{tag} points="{points}" {style}/>'


def _text_element(text: Text) -> str:
    """Return the element that draws `text`. It is escaped, so it can never become markup."""
    x = short_decimal(text.x)
    y = short_decimal(text.y)
    style = f'font-size="{short_decimal(text.size)}"'
    if text.align == CENTRE:
        style += ' text-anchor="middle"'
    elif text.align == RIGHT:
        style += ' text-anchor="end"'
    if text.colour != INK:
        style += f' fill="{text.colour}"'
    if text.bold:
        style += ' font-weight="bold"'
    if text.upward:
        style += f' transform="rotate(-90 {x} {y})"'
    return f'<text x="{x}" y="{y}" {style}>{escape(text.text, quote=False)}</text>'
