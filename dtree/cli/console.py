"""What commands print. Control characters in users' text are spelled out on the way."""

import errno
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from dtree import progress
from dtree.errors import CONTROL, visible

_notes: list[str] = []


def note(*notes: str) -> None:
    """Keep notes for standard error. A command that fails prints only its error."""
    _notes.extend(notes)


def take_notes() -> list[str]:
    """Return the notes so far, each once, and forget them."""
    notes = list(dict.fromkeys(_notes))
    _notes.clear()
    return notes


def print_errors(lines: Iterable[str]) -> None:
    """Print lines on standard error, if there is anywhere to print them."""
    progress.clear()
    if sys.stderr:
        with suppress(OSError):
            sys.stderr.writelines(visible(line) + "\n" for line in lines)


def print_lines(lines: Iterable[str], exact: bool = False) -> None:
    """Print lines on standard output, after any notes.

    Exact lines are data for another program, and are changed only on their way to a terminal.
    """
    if sys.stdout is None:
        raise OSError(errno.EBADF, "it is closed")
    pending, as_they_are = iter(lines), exact and not sys.stdout.isatty()
    while batch := list(islice(pending, 1000)):
        print_errors(take_notes())
        if not (as_they_are or "".join(batch).replace("\t", "").isprintable()):
            batch = list(map(visible, batch))
        sys.stdout.write("\n".join(batch) + "\n")


def json_text(report: object) -> str:
    """Return a report as one line of JSON, with every control character as an escape."""
    import json

    text = json.dumps(report, ensure_ascii=False, allow_nan=False)
    return (
        text if text.isprintable() else re.sub(CONTROL, lambda char: f"\\u{ord(char[0]):04x}", text)
    )


def print_json(report: object) -> None:
    """Print a report as JSON on standard output."""
    print_lines([json_text(report)])


def table(rows: Sequence[Sequence[object]]) -> list[str]:
    """Return rows as lines in columns, the first set left and the others right."""
    texts = [list(map(str, row)) for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*texts))
    return [
        "  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]).rstrip() for row in texts
    ]
