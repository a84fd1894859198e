"""One line of progress on a terminal, once work has lasted a second."""

import sys
import time
from collections.abc import Iterator

_due: float | None = None  # When the line may next be drawn. None keeps it off.
_drawn = False
_open_loops = 0


def enable(wanted: bool) -> None:
    """Turn the line on if it is `wanted` and standard error is a terminal, else off."""
    global _due
    _due = time.monotonic() + 1 if wanted and sys.stderr.isatty() else None


def show(status: str) -> None:
    """Draw `status` if an update is due, unless it is a detail of a loop that `steps` reports."""
    global _due, _drawn
    if _due is not None and not _open_loops and time.monotonic() >= _due:
        _due, _drawn = time.monotonic() + 0.1, True
        print(f"\r{status:<50}", end="", file=sys.stderr, flush=True)


def steps(title: str, count: int) -> Iterator[int]:
    """Yield the numbers below `count`, showing `title` and the share done."""
    global _open_loops
    for step in range(count):
        show(f"{title}: {step / count:.0%}")
        _open_loops += 1
        try:
            yield step
        finally:
            _open_loops -= 1


def clear() -> None:
    """Erase the line, so that other output starts on a clean one."""
    global _drawn
    if _drawn:
        _drawn = False
        print(f"\r{'':<50}\r", end="", file=sys.stderr, flush=True)
