"""Writing pictures as the pages of a PDF. Nothing is dated or compressed, so the bytes repeat.

A PDF file is a list of numbered objects, and then a table of where each one starts. One object
refers to another as "7 0 R". A page's drawing is a stream of operators, each written after its
operands, so "10 20 m" moves the pen to (10, 20).
"""

from collections.abc import Sequence

from dtree.drawing.fonts import text_width
from dtree.drawing.shapes import Path, Picture, Text, short_decimal
from dtree.errors import DtreeError

_LARGEST_PAGE = 14_400  # PDF viewers refuse a page with a longer side.
_FONT = "<< /Type /Font /Subtype /Type1 /BaseFont /{} /Encoding /WinAnsiEncoding >>"
_FIRST_PAGE_OBJECT = 5  # Before it come the catalog, the list of pages, and two fonts.


def pdf_bytes(pages: Sequence[Picture]) -> bytes:
    """Return the PDF file that has these `pages`."""
    # Each page takes two objects: its description, and then its drawing.
    page_numbers = [_FIRST_PAGE_OBJECT + 2 * index for index in range(len(pages))]
    page_references = " ".join(f"{number} 0 R" for number in page_numbers)
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{page_references}] /Count {len(pages)} >>",
        _FONT.format("Helvetica"),
        _FONT.format("Helvetica-Bold"),
    ]
    for page, number in zip(pages, page_numbers):
        objects += _page_objects(page, number)
    return _file_text(objects).encode("ascii")


def _file_text(objects: Sequence[str]) -> str:
    """Return the file that holds `objects`, numbered from 1, and the table of their offsets."""
    body = "%PDF-1.4\n"
    offsets = "0000000000 65535 f \n"  # The table starts with an object 0, which is never used.
    for number, content in enumerate(objects, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    entries = len(objects) + 1
    table = f"xref\n0 {entries}\n{offsets}"
    trailer = f"trailer\n<< /Size {entries} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    return body + table + trailer


def _page_objects(page: Picture, number: int) -> list[str]:
    """Return the two objects of a `page`, of which the first will have this `number`."""
    scale = min(1, _LARGEST_PAGE / max(page.width, page.height))
    width = short_decimal(page.width * scale)
    height = short_decimal(page.height * scale)

    # PDF's y runs up the page and ours runs down, so `cm` flips the page. `1 j` rounds corners.
    operators = [f"{scale:.6f} 0 0 {-scale:.6f} 0 {height} cm 1 j"]
    for shape in page.shapes:
        if isinstance(shape, Text):
            operators.append(_text_operators(shape))
        else:
            operators.append(_path_operators(shape))
    stream = "\n".join(operators)

    description = (
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {width} {height}] /Contents"
        f" {number + 1} 0 R /Resources << /Font << /F0 3 0 R /F1 4 0 R >> >> >>"
    )
    drawing = f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream"
    return [description, drawing]


def _path_operators(path: Path) -> str:
    """Return the operators that draw `path`."""
    operators = []
    if path.fill:
        operators.append(f"{_colour_operands(path.fill)} rg")
    if path.stroke:
        dash = " ".join(short_decimal(length) for length in path.dash)
        operators.append(f"{_colour_operands(path.stroke)} RG")
        operators.append(f"{short_decimal(path.width)} w")
        operators.append(f"[{dash}] 0 d")

    for index, (x, y) in enumerate(path.points):
        operator = "m" if index == 0 else "l"  # Move to the first point, and draw to the others.
        operators.append(f"{short_decimal(x)} {short_decimal(y)} {operator}")

    if not path.fill:
        operators.append("S")  # Stroke.
    elif path.stroke:
        operators.append("b")  # Close the path, and both fill and stroke it.
    else:
        operators.append("f")  # Fill.
    return " ".join(operators)


def _text_operators(text: Text) -> str:
    """Return the operators that draw `text`."""
    # PDF can only start a text at a point, so alignment is done here.
    shift = text.align * text_width(text.text, text.size, text.bold)
    # Both matrices flip the letters back, since the whole page is flipped.
    if text.upward:
        matrix = f"0 -1 -1 0 {short_decimal(text.x)} {short_decimal(text.y + shift)}"
    else:
        matrix = f"1 0 0 -1 {short_decimal(text.x - shift)} {short_decimal(text.y)}"
    font = "/F1" if text.bold else "/F0"
    return (
        f"BT {_colour_operands(text.colour)} rg {font} {short_decimal(text.size)} Tf"
        f" {matrix} Tm ({_escaped(text.text)}) Tj ET"
    )


def _escaped(text: str) -> str:
    """Return `text` as the inside of a PDF string, or raise an error if the fonts cannot show it.

    Brackets, backslashes and all but ASCII become octal escapes, so text never becomes operators.
    """
    try:
        encoded = text.encode("cp1252")  # This is what PDF calls WinAnsiEncoding.
    except UnicodeEncodeError as error:
        raise DtreeError(
            f"PDF's base fonts lack {text[error.start]!r}, in {text!r};"
            " write an SVG file (.svg) instead"
        ) from None
    pieces = []
    for byte in encoded:
        if byte < 127 and byte not in b"()\\":
            pieces.append(chr(byte))
        else:
            pieces.append(f"\\{byte:03o}")
    return "".join(pieces)


def _colour_operands(colour: str) -> str:
    """Return a `colour` written as #rrggbb as PDF's three numbers, each from 0 to 1."""
    channels = bytes.fromhex(colour.removeprefix("#"))
    return " ".join(short_decimal(channel / 255) for channel in channels)
