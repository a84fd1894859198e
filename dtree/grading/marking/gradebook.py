"""The gradebook: a CSV file that a regrade updates, and from which no row is ever lost."""

import csv
import io
import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from dtree.errors import DtreeError, visible
from dtree.formats.spreadsheet import csv_line
from dtree.grading.marking.one_submission import Result

GRADEBOOK = "gradebook.csv"
_NOT_CASES = ("submission", "score", "max_score", "review")
_ENCODING = "utf-8-sig"  # Without the byte order mark that this adds, Excel garbles accents.


class Gradebook(NamedTuple):
    """The `headings`, and the `rows`, each of which has its cells by heading."""

    headings: list[str]
    rows: list[dict[str, str]]

    def cells(self) -> list[list[str]]:
        """Return the headings and then each row, as lists of cells."""
        rows = [[row.get(heading, "") for heading in self.headings] for row in self.rows]
        return [self.headings, *rows]

    def names(self) -> set[str]:
        """Return the names of the submissions."""
        return {row.get("submission", "") for row in self.rows}

    def file_bytes(self) -> bytes:
        """Return the CSV file, with every cell just as it is."""
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(self.cells())
        return text.getvalue().encode(_ENCODING)

    def updated(self, newer: "Gradebook") -> "Gradebook":
        """Return this gradebook with the cells of a `newer` one. Other rows and columns stay."""
        added = [_as_text(heading) for heading in newer.headings]
        headings = list(dict.fromkeys([*self.headings, *added]))
        rows = [row.copy() for row in self.rows]
        by_name = {row.get("submission"): row for row in rows}
        for new_row in newer.rows:
            cells = {_as_text(heading): _as_text(cell) for heading, cell in new_row.items()}
            old_row = by_name.get(cells["submission"])
            if old_row is None:
                rows.append(cells)
            else:
                old_row.update(_with_kept_cases(cells, old_row))
        return Gradebook(headings, rows)


def _with_kept_cases(new_row: dict[str, str], old_row: dict[str, str]) -> dict[str, str]:
    """Return `new_row`, with totals that also count the cases that only `old_row` has."""
    regraded = [title for title in new_row if title not in _NOT_CASES and old_row.get(title)]
    try:
        kept_cases = int(old_row["max_score"]) - len(regraded)
        kept_score = float(old_row["score"]) - sum(float(old_row[title]) for title in regraded)
    except (KeyError, ValueError):  # Somebody has rewritten the totals, so they cannot be used.
        return new_row
    if kept_cases <= 0:
        return new_row

    reasons = f"{old_row.get('review', '')}; {new_row['review']}".split("; ")
    return {
        **new_row,
        "score": f"{round(float(new_row['score']) + kept_score, 2):g}",
        "max_score": str(int(new_row["max_score"]) + kept_cases),
        "review": "; ".join(reason for reason in dict.fromkeys(reasons) if reason),
    }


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


def require_writable(folder: Path) -> None:
    """Make `folder` if need be, and raise an error if no gradebook can be written in it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise DtreeError(f"{folder}: it cannot be written ({error.strerror})") from None


def read_gradebook(folder: Path) -> Gradebook:
    """Return the gradebook in `folder`, or an empty one. Raise an error if it is locked."""
    path = folder / GRADEBOOK
    if not os.path.lexists(path):
        return Gradebook([], [])
    try:
        # It is opened for writing too, which Windows refuses while Excel has it.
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
    repeats_a_heading = len(set(headings)) < len(headings)
    lacks_a_heading = any(len(row) > len(headings) for row in rows)
    if "submission" not in headings or repeats_a_heading or lacks_a_heading:
        raise _not_a_gradebook(path)
    return Gradebook(headings, [dict(zip(headings, row)) for row in rows])


def _not_a_gradebook(path: Path) -> DtreeError:
    """Return the error that the file at `path` cannot be updated without loss."""
    return DtreeError(
        f"{path}: to update this, dtree needs UTF-8, commas, a column called submission and a"
        " different heading over each column; save it so, or name another folder with -o"
    )


def _as_text(text: str) -> str:
    """Return a `text` as a cell that a spreadsheet will not run as a formula."""
    # csv_line makes formulas harmless, and reading its line back takes off the CSV quotes.
    line = csv_line([text, ""])
    cells = next(csv.reader([line]))
    return cells[0]
