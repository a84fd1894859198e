"""Running a student's program in a scratch copy, within limits. This is no sandbox."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from threading import Event

PROGRAM = "run_dtree.py"
MAX_COPIED, MAX_WRITTEN, MAX_MEMORY = 200_000_000, 20_000_000, 4_000_000_000
_NOT_COPIED = {".git", ".venv", "venv", "__pycache__", "output"}
_MARK = "DTREE_GRADING"  # In the environment of the program, and so of all that it starts.


class RunError(Exception):
    """Why a program earned nothing, in words for its author."""


def copy_submission(source: Path, scratch: Path, data: Mapping[str, bytes]) -> None:
    """Copy a submission to a scratch folder, with an empty output/ and these files in input/."""
    files = list(_files_in(source, _NOT_COPIED))
    if sum(file.stat().st_size for file in files) > MAX_COPIED:
        raise RunError(f"the submission is over the limit of {MAX_COPIED:,} bytes")
    for folder in "input", "output":
        (scratch / folder).mkdir(parents=True)
    for file in files:
        copy = scratch / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    for name, content in data.items():
        (scratch / "input" / name).write_bytes(content)


def _files_in(top: Path, skipped: set[str]) -> Iterator[Path]:
    """Yield the ordinary files below a folder, other than in folders with the skipped names."""
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if name not in skipped]
        yield from filter(Path.is_file, (Path(folder, name) for name in names))


def _size(folder: Path) -> int:
    """Return how much is stored below a folder, in which files may come and go."""
    size = 0
    for file in _files_in(folder, set()):
        with suppress(OSError):
            size += file.stat().st_size + 4096
    return size


def run_program(folder: Path, arguments: list[str], seconds: float, cancelled: Event) -> str:
    """Return what the program in a folder prints for some arguments, or raise RunError.

    It is stopped after so many seconds, or if the run is cancelled. Its output goes to files in
    the folder's parent.
    """
    printed, errors, start = folder.parent / "stdout", folder.parent / "stderr", time.monotonic()
    most, mark = _size(folder) + MAX_WRITTEN, os.urandom(8).hex()
    with printed.open("wb") as stdout, errors.open("wb") as stderr:
        process = subprocess.Popen(
            [sys.executable, "-B", PROGRAM, *arguments],
            cwd=folder,
            env={**os.environ, _MARK: mark},
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
        )
    try:
        _limit(process.pid, seconds)
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.03)
            if _size(folder.parent) > most:
                raise RunError(f"it printed or wrote over {MAX_WRITTEN:,} bytes, and was stopped")
            if process.returncode is not None:
                break
            if time.monotonic() > start + seconds or cancelled.is_set():
                raise RunError(f"it did not end within {seconds:g} seconds, and was stopped")
    finally:
        _end_all(process, mark)
    said, complaint = (each.read_text("utf-8", "replace") for each in (printed, errors))
    if process.returncode:
        cause = f"it failed with exit status {process.returncode}."
        cause += " It seems to wait for input, which it must not." * ("EOFError" in complaint)
        last = last_lines((complaint or said).replace(str(folder) + os.sep, ""))
        raise RunError("\n  ".join([cause, *last]))
    return said


def last_lines(output: str) -> list[str]:
    """Return the end of a program's output, for its author to see."""
    return output[-1000:].splitlines()[-6:]


def _limit(pid: int, seconds: float) -> None:
    """Where the system allows, cap a process's memory, and its time should this one be killed."""
    if sys.platform == "linux":
        import resource

        with suppress(OSError, ValueError):
            resource.prlimit(pid, resource.RLIMIT_CPU, (int(10 * seconds) + 1,) * 2)
            resource.prlimit(pid, resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))


def _end_all(process: subprocess.Popen[bytes], mark: str) -> None:
    """End a process and those that it started, which have this mark in their environment."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        for environment in Path("/proc").glob("[0-9]*"):  # Linux shows those that left the group.
            with suppress(OSError):
                if f"{_MARK}={mark}".encode() in (environment / "environ").read_bytes():
                    os.kill(int(environment.name), signal.SIGKILL)
    process.wait()
