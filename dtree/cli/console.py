"""What commands print. Control characters in users' text are spelled out on the way."""

import errno
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from dtree import progress
from dtree.errors import CONTROL, visible

_BATCH_LINES = 1000  # Checking and writing many lines at once is much quicker than one by one.


class Console:
    """The output of one command: results on standard output, and notes on standard error.

    A note, such as "this column was left out", is held back until there is a result to print or
    the command ends well. A command that fails therefore prints its error and nothing else.
    """

    def __init__(self) -> None:
        """Start with no notes."""
        self.notes: list[str] = []

    def note(self, *notes: str) -> None:
        """Hold `notes` for standard error."""
        self.notes.extend(notes)

    def take_notes(self) -> list[str]:
        """Return the notes that are held, without repeats, and forget them."""
        notes = list(dict.fromkeys(self.notes))
        self.notes.clear()
        return notes

    def print_notes(self) -> None:
        """Print the notes that are held on standard error, and forget them."""
        print_errors(self.take_notes())

    def print_lines(self, lines: Iterable[str], exact: bool = False) -> None:
        """Print `lines` on standard output, after any notes.

        Lines that are `exact` are data for another program. Their control characters are spelled
        out only on the way to a terminal.
        """
        if sys.stdout is None:
            raise OSError(errno.EBADF, "it is closed")
        spell_out_controls = not exact or sys.stdout.isatty()
        remaining = iter(lines)
        while batch := list(islice(remaining, _BATCH_LINES)):
            if progress.is_drawn:
                progress.clear()
            if self.notes:
                self.print_notes()
            if spell_out_controls and not "".join(batch).replace("\t", "").isprintable():
                batch = [visible(line) for line in batch]
            sys.stdout.write("\n".join(batch) + "\n")
        sys.stdout.flush()  # A full disk shows only now, while it can still be reported.

    def print_json(self, report: object) -> None:
        """Print `report` as one line of JSON on standard output, after any notes."""
        self.print_lines([json_text(report)])


def print_errors(lines: Iterable[str]) -> None:
    """Print `lines` on standard error at once, if there is anywhere to print them."""
    if progress.is_drawn:
        progress.clear()
    if sys.stderr is None:
        return
    with suppress(OSError):  # There is nowhere left to report that standard error has failed.
        for line in lines:
            sys.stderr.write(visible(line) + "\n")


def json_text(report: object) -> str:
    """Return `report` as one line of JSON, with every control character as an escape."""
    import json  # The lab's command prints no JSON, and starts sooner without this import.

    text = json.dumps(report, ensure_ascii=False, allow_nan=False)
    if text.isprintable():
        return text
    # `json` escapes only the first 32 characters, but others can upset a terminal too.
    return re.sub(CONTROL, lambda match: f"\\u{ord(match[0]):04x}", text)


def table(rows: Sequence[Sequence[object]]) -> list[str]:
    """Return `rows` as lines in columns. The first column is aligned left, and the others right.

    >>> table([["depth", "leaves"], [1, 3], [10, 45]])
    ['depth  leaves', '1           3', '10         45']
    """
    text_rows = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*text_rows)]
    lines = []
    for row in text_rows:
        cells = [row[0].ljust(widths[0])]
        for cell, width in zip(row[1:], widths[1:]):
            cells.append(cell.rjust(width))
        lines.append("  ".join(cells).rstrip())
    return lines
