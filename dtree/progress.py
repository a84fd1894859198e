"""One line of progress on standard error, once work has lasted a second.

The line is drawn only on a terminal, and only after a program has set `enabled`. Before printing
anything else, a program erases it: `if progress.is_drawn: progress.clear()`.
"""

import sys
import time
from collections.abc import Iterator

enabled = False  # The command line sets this. Programs that import dtree get no progress line.
is_drawn = False  # Whether the line is on the screen now.

_WIDTH = 50  # The line is padded with spaces, so that it covers a longer one before it.
_SECONDS_BEFORE_FIRST_DRAWING = 1
_SECONDS_BETWEEN_DRAWINGS = 0.1

_start_time = time.monotonic()
_next_drawing_time = _start_time + _SECONDS_BEFORE_FIRST_DRAWING
_running_loops: list[str] = []  # How far each loop of `steps` has come, the outermost first.


def show(activity: str) -> None:
    """Draw the line if it is due. It tells of the outermost loop, or else names the `activity`."""
    global is_drawn, _next_drawing_time
    now = time.monotonic()
    if not enabled or now < _next_drawing_time:
        return
    _next_drawing_time = now + _SECONDS_BETWEEN_DRAWINGS
    if sys.stderr is None or not sys.stderr.isatty():
        return

    if _running_loops:
        activity = _running_loops[0]
    status = f"{activity} ({now - _start_time:.0f} s)"
    is_drawn = True
    # A carriage return goes back to the start of the line, so each drawing replaces the last.
    print("\r" + status.ljust(_WIDTH), end="", file=sys.stderr, flush=True)


def steps(title: str, count: int) -> Iterator[int]:
    """Yield the numbers of `range(count)`, showing the `title` and how much of `count` is done."""
    for step in range(count):
        _running_loops.append(f"{title}: {step / count:.0%}")
        try:
            show(title)
            yield step
        finally:
            _running_loops.pop()


def clear() -> None:
    """Erase the line if it is drawn, so that other output starts on a clean one."""
    global is_drawn
    if is_drawn:
        is_drawn = False
        print("\r" + " " * _WIDTH + "\r", end="", file=sys.stderr, flush=True)
