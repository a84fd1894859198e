"""Choosing a picture's format by its file name."""

from dtree.drawing.pdf import pdf_bytes
from dtree.drawing.shapes import Picture
from dtree.drawing.svg import svg_bytes
from dtree.errors import DtreeError


def check_format(path: str) -> None:
    """Refuse a path that names neither format."""
    if not path.lower().endswith((".svg", ".pdf")):
        raise DtreeError(f"{path}: a picture's name must end in .svg or .pdf")


def render(picture: Picture, path: str) -> bytes:
    """Return a picture in the format that a path names."""
    return pdf_bytes([picture]) if path.lower().endswith(".pdf") else svg_bytes(picture)
