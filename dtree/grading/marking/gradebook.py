"""The gradebook: a CSV file that a regrade updates, and from which no row is ever lost."""

import csv
import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from dtree.errors import DtreeError, visible
from dtree.formats.spreadsheet import csv_line
from dtree.grading.marking.one_submission import Result

GRADEBOOK = "gradebook.csv"
_ENCODING = "utf-8-sig"  # Without the byte order mark that this adds, Excel garbles accents.


class Gradebook(NamedTuple):
    """The `headings`, and the `rows`, each of which has its cells by heading."""

    headings: list[str]
    rows: list[dict[str, str]]

    def cells(self) -> list[list[str]]:
        """Return the headings and then each row, as lists of cells."""
        rows = [[row.get(heading, "") for heading in self.headings] for row in self.rows]
        return [self.headings, *rows]

    def file_bytes(self) -> bytes:
        """Return the CSV file."""
        return "".join(csv_line(row) + "\n" for row in self.cells()).encode(_ENCODING)

    def updated(self, newer: "Gradebook") -> "Gradebook":
        """Return this gradebook with the cells of a `newer` one. Other rows and columns stay."""
        added = [_as_saved(heading) for heading in newer.headings]
        headings = list(dict.fromkeys([*self.headings, *added]))
        rows = [row.copy() for row in self.rows]
        by_name = {row.get("submission"): row for row in rows}
        for new_row in newer.rows:
            cells = {_as_saved(heading): _as_saved(cell) for heading, cell in new_row.items()}
            if cells["submission"] in by_name:
                by_name[cells["submission"]].update(cells)
            else:
                rows.append(cells)
        return Gradebook(headings, rows)


def gradebook_of(titles: list[str], results: Mapping[str, Result]) -> Gradebook:
    """Return the gradebook with a column for each of the `titles`, for the `results` by name."""
    rows = []
    for name, result in results.items():
        row = {title: f"{mark.score:g}" for title, mark in result.marks.items()}
        row["submission"] = visible(name)
        row["score"] = f"{result.score:g}"
        row["max_score"] = str(len(titles))
        row["review"] = "; ".join(result.reasons_for_review())
        rows.append(row)
    return Gradebook(["submission", *titles, "score", "max_score", "review"], rows)


def open_gradebook(folder: Path) -> Gradebook:
    """Return the gradebook in `folder`, which may be empty. Raise an error if it is locked."""
    path = folder / GRADEBOOK
    try:
        if not os.path.lexists(path):
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
            return Gradebook([], [])
        # Windows refuses to open a file for writing while Excel has it.
        with open(path, "r+", encoding=_ENCODING, newline="") as file:
            lines = [line for line in csv.reader(file) if line]
    except OSError as error:
        advice = "if a spreadsheet has it open, close that"
        raise DtreeError(f"{path}: it cannot be written ({error.strerror}); {advice}") from None
    except (UnicodeDecodeError, csv.Error):
        raise _not_a_gradebook(path) from None

    if not lines:
        return Gradebook([], [])
    headings, *rows = lines
    has_one_heading_per_cell = len(set(headings)) == len(headings) >= max(map(len, lines))
    if "submission" not in headings or not has_one_heading_per_cell:
        raise _not_a_gradebook(path)
    return Gradebook(headings, [dict(zip(headings, row)) for row in rows])


def _not_a_gradebook(path: Path) -> DtreeError:
    """Return the error that the file at `path` cannot be updated without loss."""
    return DtreeError(
        f"{path}: to update this, dtree needs UTF-8, commas, a column called submission and a"
        " different heading over each column; save it so, or name another folder with -o"
    )


def _as_saved(text: str) -> str:
    """Return a `text` as it reads back from the file, where a formula has gained a quote."""
    return next(csv.reader([csv_line([text, ""])]))[0]
