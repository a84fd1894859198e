"""Choosing a picture's format by its file name."""

from dtree.drawing.pdf import pdf_bytes
from dtree.drawing.shapes import Picture
from dtree.drawing.svg import svg_bytes
from dtree.errors import DtreeError


def check_format(path: str) -> None:
    """Raise an error unless `path` names an SVG or a PDF file."""
    if not path.lower().endswith((".svg", ".pdf")):
        raise DtreeError(f"{path}: a picture's name must end in .svg or .pdf")


def render(picture: Picture, path: str) -> bytes:
    """Return the file that holds `picture`, in the format that `path` names."""
    if path.lower().endswith(".pdf"):
        return pdf_bytes([picture])
    return svg_bytes(picture)
