"""Running one process within limits, and leaving nothing of it behind. This is no sandbox."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple

from dtree.grading.programs.folders import stored_bytes

MAX_WRITTEN = 20_000_000
MAX_MEMORY = 4_000_000_000

CRASHED = "crashed"
TIMED_OUT = "timed out"

_TAG = "DTREE_GRADING"  # In the environment of the program, and so of all that it starts.
_SECONDS_BETWEEN_LOOKS = 0.2
_SECONDS_FOR_TASKKILL = 10


class Cancelled(Exception):
    """The grader has been told to stop."""


class Ending(NamedTuple):
    """How a process ended.

    Attributes:
        stdout: What it printed.
        stderr: What it printed as errors.
        seconds: How long it took.
        trouble: CRASHED, TIMED_OUT, or "" if it ended well.
        cause: The trouble in words for the program's author, which follow "The program".
    """

    stdout: str
    stderr: str
    seconds: float
    trouble: str = ""
    cause: str = ""


def run_process(
    command: list[str],
    folder: Path,
    scratch: Path,
    environment: Mapping[str, str],
    seconds: float,
    cancelled: Event,
) -> Ending:
    """Run a command with no input, and then end all that it has started.

    Args:
        command: The program and its arguments.
        folder: Its working folder.
        scratch: A folder above that one, to hold its output. It may grow by MAX_WRITTEN bytes.
        environment: Its environment variables.
        seconds: The time limit.
        cancelled: If this is set, the process is ended and Cancelled is raised.

    Returns:
        How it ended.
    """
    if cancelled.is_set():
        raise Cancelled
    tag = os.urandom(8).hex()
    start = time.monotonic()
    with open(scratch / "stdout", "wb") as stdout, open(scratch / "stderr", "wb") as stderr:
        most_bytes = stored_bytes(scratch) + MAX_WRITTEN
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**environment, _TAG: tag},
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
        )
    try:
        _set_limits(process.pid, seconds)
        trouble = ""
        cause = ""
        while process.returncode is None and not trouble:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_BETWEEN_LOOKS)
            if cancelled.is_set():
                raise Cancelled
            if stored_bytes(scratch) > most_bytes:
                trouble = CRASHED
                cause = f"printed or wrote over {MAX_WRITTEN:,} bytes, and was stopped"
            elif process.returncode is None and time.monotonic() > start + seconds:
                trouble = TIMED_OUT
                cause = f"did not end within {seconds:.3g} seconds, and was stopped"
    finally:
        _end_all(process, tag)

    if not trouble and process.returncode != 0:
        trouble = CRASHED
        cause = f"failed with exit status {process.returncode}"
    printed = _read_output(scratch / "stdout")
    errors = _read_output(scratch / "stderr").replace(str(folder) + os.sep, "")
    return Ending(printed, errors, time.monotonic() - start, trouble, cause)


def _read_output(path: Path) -> str:
    """Return the output that was caught at `path`, up to a length that any honest one is within."""
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read(MAX_WRITTEN)


def _set_limits(pid: int, seconds: float) -> None:
    """On Linux, cap the memory of the process `pid`, and its time at ten times `seconds`.

    The cap on time ends it even if the grader itself is killed.
    """
    if sys.platform == "linux":
        import resource

        cpu_seconds = int(10 * seconds) + 1
        with suppress(OSError, ValueError):
            resource.prlimit(pid, resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
            resource.prlimit(pid, resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def _end_all(process: "subprocess.Popen[bytes]", tag: str) -> None:
    """End a `process` and those that it started, which have this `tag` in their environment."""
    if sys.platform == "win32":
        if process.poll() is None:
            with suppress(OSError, subprocess.TimeoutExpired):
                command = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
                quiet = subprocess.DEVNULL
                subprocess.run(command, stdout=quiet, stderr=quiet, timeout=_SECONDS_FOR_TASKKILL)
    else:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        for entry in Path("/proc").glob("[0-9]*"):  # Linux shows those that have left the group.
            with suppress(OSError):
                if f"{_TAG}={tag}".encode() in (entry / "environ").read_bytes():
                    os.kill(int(entry.name), signal.SIGKILL)
    process.kill()  # If all else has failed, the wait must still end.
    process.wait()
