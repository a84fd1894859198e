"""What commands print and write."""

import os
import sys
from collections.abc import Iterable, Sequence
from itertools import islice

from dtree import progress
from dtree.errors import DtreeError
from dtree.files import replace_files

_notes: list[str] = []


def note(*notes: str) -> None:
    """Keep `notes` for standard error. A command that fails prints only its error."""
    _notes.extend(notes)


def take_notes() -> list[str]:
    """Return the notes so far, each once, and forget them."""
    notes = list(dict.fromkeys(_notes))
    _notes.clear()
    return notes


def print_notes() -> None:
    """Print the notes so far."""
    progress.clear()
    sys.stderr.writelines(f"{text}\n" for text in take_notes())


def print_lines(lines: Iterable[str]) -> None:
    """Print `lines` on standard output, after any notes."""
    pending = iter(lines)
    while batch := list(islice(pending, 1000)):
        print_notes()
        sys.stdout.write("\n".join(batch) + "\n")


def print_json(report: object) -> None:
    """Print `report` as JSON on standard output."""
    import json

    print_lines([json.dumps(report, ensure_ascii=False, allow_nan=False)])


def table(rows: Sequence[Sequence[object]]) -> list[str]:
    """Return `rows` as lines in columns, the first set left and the others right."""
    texts = [list(map(str, row)) for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*texts))
    return [
        "  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]).rstrip() for row in texts
    ]


def write(files: Sequence[tuple[str, bytes]], inputs: Iterable[str | None]) -> None:
    """Write `files`, each a path and its bytes, unless that would lose one of them or `inputs`."""
    taken = {os.path.realpath(path) for path in inputs if path}
    for path, _ in files:
        if os.path.realpath(path) in taken:
            raise DtreeError(f"{path}: this command also reads or writes that file; name another")
        taken.add(os.path.realpath(path))
    replace_files(dict(files))
