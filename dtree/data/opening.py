"""Opening a data file in whichever format it has."""

import os
from collections.abc import Sequence

from dtree.data.arff import ArffSheet
from dtree.data.dataset import Attribute
from dtree.data.reading import Reading
from dtree.data.sheet import MAX_CELLS, TOO_MANY_CELLS, Sheet
from dtree.errors import DtreeError
from dtree.files import MAX_BYTES, read_text


def open_sheet(path: str, reading: Reading, known: Sequence[Attribute] = ()) -> Sheet:
    """Return the ARFF or CSV file `path`, read by `reading`; `known` is as in `CsvSheet`."""
    _check_size(path)
    lines = read_text(path, reading.encoding).split("\n")
    first = next((line.lstrip() for line in lines if line.strip()[:1] not in "%"), "")
    if os.path.splitext(path)[1].lower() == ".arff" or first.lower().startswith("@relation"):
        return ArffSheet(path, lines)
    from dtree.data.csv_sheet import CsvSheet

    return CsvSheet(path, lines, reading, known)


def _check_size(path: str) -> None:
    """Refuse the file `path` if it has too many cells, without holding it in memory."""
    if not os.access(path, os.R_OK) or not 2 * MAX_CELLS < os.path.getsize(path) <= MAX_BYTES:
        return  # A smaller file is checked once its header is read.
    cells = 0
    with open(path, "rb") as file:
        while chunk := file.read(1 << 18):
            separator = next((each for each in (b"\t", b";") if each in chunk), b",")
            cells += chunk.count(separator) + chunk.count(b"\n")
            if cells > MAX_CELLS:
                raise DtreeError(f"{path}: {TOO_MANY_CELLS}")
