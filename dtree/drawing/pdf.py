"""Writing pictures as the pages of a PDF. Nothing is dated or compressed, so bytes repeat."""

from collections.abc import Sequence

from dtree.drawing.fonts import text_width
from dtree.drawing.shapes import Path, Picture, Text, figure
from dtree.errors import DtreeError

_LARGEST_PAGE = 14_400  # Readers refuse a longer side.
_FONT = "<< /Type /Font /Subtype /Type1 /BaseFont /{} /Encoding /WinAnsiEncoding >>"


def pdf_bytes(pages: Sequence[Picture]) -> bytes:
    """Return the PDF file with these pages."""
    page_ids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{page_ids}] /Count {len(pages)} >>",
        _FONT.format("Helvetica"),
        _FONT.format("Helvetica-Bold"),
    ]
    for page in pages:
        scale = min(1, _LARGEST_PAGE / max(page.width, page.height))
        width, height = figure(page.width * scale), figure(page.height * scale)
        drawn = (_text(shape) if isinstance(shape, Text) else _path(shape) for shape in page.shapes)
        stream = "\n".join([f"{scale:.6f} 0 0 {-scale:.6f} 0 {height} cm 1 j", *drawn])
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {width} {height}] /Contents"
            f" {len(objects) + 2} 0 R /Resources << /Font << /F0 3 0 R /F1 4 0 R >> >> >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    count = len(objects) + 1
    trailer = f"trailer\n<< /Size {count} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {count}\n{table}{trailer}".encode("ascii")


def _path(path: Path) -> str:
    """Return the operators that draw a path."""
    first, *rest = (f"{figure(x)} {figure(y)}" for x, y in path.points)
    words = []
    if path.fill:
        words.append(f"{_colour(path.fill)} rg")
    if path.stroke:
        dash = " ".join(map(figure, path.dash))
        words.append(f"{_colour(path.stroke)} RG {figure(path.width)} w [{dash}] 0 d")
    paint = "S" if not path.fill else "b" if path.stroke else "f"
    return " ".join([*words, f"{first} m", *(f"{point} l" for point in rest), paint])


def _text(text: Text) -> str:
    """Return the operators that draw a text."""
    try:
        encoded = text.text.encode("cp1252")
    except UnicodeEncodeError as error:
        raise DtreeError(
            f"PDF's base fonts lack {text.text[error.start]!r}, in {text.text!r};"
            " write an SVG file (.svg) instead"
        ) from None
    string = "".join(
        chr(byte) if byte < 127 and byte not in b"()\\" else f"\\{byte:03o}" for byte in encoded
    )
    shift = text.align * text_width(text.text, text.size, text.bold)
    if text.upward:
        matrix = f"0 -1 -1 0 {figure(text.x)} {figure(text.y + shift)}"
    else:
        matrix = f"1 0 0 -1 {figure(text.x - shift)} {figure(text.y)}"
    font = f"/F{int(text.bold)} {figure(text.size)} Tf"
    return f"BT {_colour(text.colour)} rg {font} {matrix} Tm ({string}) Tj ET"


def _colour(colour: str) -> str:
    """Return a #rrggbb colour as PDF's three numbers."""
    return " ".join(figure(byte / 255) for byte in bytes.fromhex(colour[1:]))
