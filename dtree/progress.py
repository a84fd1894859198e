"""One line of progress on a terminal, once work has lasted a second."""

import sys
import time
from collections.abc import Iterator

_started = time.monotonic()
_due: float | None = None  # When the line may next be drawn. None keeps it off.
_drawn = False
_loops: list[str] = []  # How far each loop under way has come, the outermost first.


def enable(wanted: bool) -> None:
    """Turn the line on if it is wanted and standard error is a terminal, else off."""
    global _due
    _due = _started + 1 if wanted and sys.stderr and sys.stderr.isatty() else None


def show(activity: str) -> None:
    """Draw the line if that is due. It tells of the outermost loop, or else of this activity."""
    global _due, _drawn
    if _due is not None and (now := time.monotonic()) >= _due:
        _due, _drawn = now + 0.1, True
        status = f"{_loops[0] if _loops else activity} ({now - _started:.0f} s)"
        print(f"\r{status:<50}", end="", file=sys.stderr, flush=True)


def steps(title: str, count: int) -> Iterator[int]:
    """Yield the numbers below a count, showing a title and the share that is done."""
    for step in range(count):
        _loops.append(f"{title}: {step / count:.0%}")
        try:
            show(title)
            yield step
        finally:
            _loops.pop()


def clear() -> None:
    """Erase the line, so that other output starts on a clean one."""
    global _drawn
    if _drawn:
        _drawn = False
        print(f"\r{'':<50}\r", end="", file=sys.stderr, flush=True)
