"""Looking through, and removing, folders that anybody may have made. Nothing here recurses."""

import os
import stat
import tempfile
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

MAX_LEVELS = 20  # Folders that lie deeper than this are not looked into.
_BYTES_PER_ENTRY = 4096  # Even an empty file takes room.


def files_in(top: Path, skipped: Container[str] = ()) -> Iterator[Path]:
    """Yield the ordinary files below `top`, shallowest first, but none in a `skipped` folder."""
    level = [top]
    for _ in range(MAX_LEVELS):
        next_level = []
        for folder in level:
            for entry in _entries(folder):
                if entry.is_file(follow_symlinks=False):
                    yield Path(entry)
                elif entry.is_dir(follow_symlinks=False) and entry.name not in skipped:
                    next_level.append(Path(entry))
        level = next_level


def stored_bytes(folder: Path) -> int:
    """Return about how much is stored below `folder`, in which files may come and go."""
    size = 0
    for file in files_in(folder):
        with suppress(OSError):
            size += file.stat().st_size + _BYTES_PER_ENTRY
    return size


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yield a new empty folder, and afterwards remove it with all that it holds."""
    top = Path(tempfile.mkdtemp(prefix="dtree-")).resolve()
    try:
        yield top
    finally:
        _remove(top)


def _remove(top: Path) -> None:
    """Remove the folder `top`, as far as possible, however deep its folders are nested.

    `shutil.rmtree` recurses, and so fails on deep ones. Here each inner folder is first moved up
    into `top`, which also keeps every path short.
    """
    spare_names = (top / f"removing-{number}" for number in count())
    folders = [top]
    for folder in folders:  # The list grows as inner folders are found.
        for entry in _entries(folder):
            with suppress(OSError):
                if not entry.is_symlink():
                    os.chmod(entry, stat.S_IRWXU)  # It may have been made read-only.
                if entry.is_dir(follow_symlinks=False):
                    folders.append(Path(entry).rename(next(spare_names)))
                else:
                    os.unlink(entry)
    for folder in reversed(folders):
        with suppress(OSError):
            folder.rmdir()


def _entries(folder: Path) -> "list[os.DirEntry[str]]":
    """Return what `folder` holds, in order of name, or nothing if it cannot be read."""
    try:
        return sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        return []
