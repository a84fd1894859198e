"""Finding the work in a submission, which may be a folder or a zip file, or hold one."""

import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from dtree.errors import shown
from dtree.grading.programs.folders import MAX_LEVELS, files_in

PROGRAM = "run_dtree.py"
MAX_BYTES = 200_000_000
MAX_FILES = 10_000
SKIPPED = {".git", ".venv", "venv", "__pycache__", "__MACOSX"}
_MOST_ZIP_LEVELS = 3  # A zip in a zip in a zip.
_MOST_CANDIDATES = 3


class SubmissionError(Exception):
    """Why a submission cannot be opened, in words for its author."""


class Found(NamedTuple):
    """Where a submission's work is.

    Attributes:
        top: The folder that holds it all.
        folders: The least deep of the folders that have the work, if any has.
        others: The deeper ones, such as an old copy.
    """

    top: Path
    folders: list[Path]
    others: list[Path]


def is_zip(path: Path) -> bool:
    """Return whether `path` is named as a zip file."""
    return path.suffix.lower() == ".zip" and path.is_file()


def program_folder(file: Path) -> Path | None:
    """Return the folder of `file` if that is the lab's program."""
    return file.parent if file.name == PROGRAM else None


def results_folder(file: Path) -> Path | None:
    """Return the folder that has output/, if `file` is a tree or labels in there."""
    if file.parent.name == "output" and file.suffix in (".tree", ".labels"):
        return file.parent.parent
    return None


def find_work(source: Path, work_folder: Callable[[Path], Path | None], scratch: Path) -> Found:
    """Find the work in a submission. Its zip files are opened only if there is none outside them.

    Args:
        source: The submission.
        work_folder: Given a file, returns the folder of the work that it shows, or else None.
        scratch: Where zip files may be unpacked.

    Returns:
        Where the work is.
    """
    top = source
    files = [source] if is_zip(source) else list(files_in(source, SKIPPED))
    for level in range(_MOST_ZIP_LEVELS):
        archives = list(filter(is_zip, files))
        if any(map(work_folder, files)) or not archives:
            break
        top = scratch / f"unzipped-{level}"
        _unzip(archives, top)
        files = list(files_in(top, SKIPPED))

    folders = list(dict.fromkeys(filter(None, map(work_folder, files))))
    least_deep = [folder for folder in folders if len(folder.parts) == len(folders[0].parts)]
    chosen = least_deep[:_MOST_CANDIDATES]
    return Found(top, chosen, folders[len(chosen) :])


def require_within_limits(sizes: list[int]) -> None:
    """Raise SubmissionError if files of these `sizes` are too much for one submission."""
    if sum(sizes) > MAX_BYTES or len(sizes) > MAX_FILES:
        limits = f"{MAX_BYTES:,} bytes or {MAX_FILES:,} files"
        raise SubmissionError(f"the submission is over the limit of {limits}")


def _unzip(archives: list[Path], top: Path) -> None:
    """Unpack each of the `archives` into a folder of its own below `top`."""
    sizes: list[int] = []
    for path in archives:
        try:
            with zipfile.ZipFile(path) as archive:
                members = _wanted_members(archive)
                # zipfile never gives more bytes than a member declares, so these can be trusted.
                sizes += [member.file_size for member in members]
                require_within_limits(sizes)
                for member, parts in members.items():
                    target = top.joinpath(path.name, *parts)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with archive.open(member) as packed, open(target, "wb") as file:
                        shutil.copyfileobj(packed, file)
        except SubmissionError:
            raise
        except Exception as error:  # Each method of compression fails in its own way.
            raise SubmissionError(f"{path.name} cannot be unzipped: {error}") from None


def _wanted_members(archive: zipfile.ZipFile) -> dict[zipfile.ZipInfo, tuple[str, ...]]:
    """Return the files to take from `archive`, with the parts of each one's path."""
    members = {}
    for member in archive.infolist():
        path = PureWindowsPath(member.filename)  # That takes both / and \ between names.
        if path.anchor or ".." in path.parts:
            raise SubmissionError(f"the zip has the path {shown(member.filename)}, outside itself")
        is_folder = member.filename.endswith(("/", "\\"))
        if not is_folder and len(path.parts) < MAX_LEVELS and SKIPPED.isdisjoint(path.parts):
            members[member] = path.parts
    return members
