"""Finding the work in a submission, which may be a folder or a zip file, or hold one."""

import shutil
import zipfile
from collections.abc import Callable
from math import inf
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


class Version(NamedTuple):
    """A `folder` that has the student's work, and the `top` of the files that it came with."""

    top: Path
    folder: Path

    @property
    def name(self) -> str:
        """Return where the work is, in words for the student."""
        path = self.folder.relative_to(self.top).as_posix()
        return "the top folder" if path == "." else path


class Found(NamedTuple):
    """The `likely` versions of a submission's work, and the `total` number, old copies included."""

    likely: list[Version]
    total: int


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
    """Find the work in a submission. The less deep it lies, the more likely it is to be meant.

    Args:
        source: The submission.
        work_folder: `program_folder` or `results_folder`, whichever kind of work is looked for.
        scratch: Where zip files may be unpacked.

    Returns:
        Where the work is.
    """
    likely: list[Version] = []
    count = 0
    top = source
    files = [source] if is_zip(source) else list(files_in(source, SKIPPED))
    for level in range(_MOST_ZIP_LEVELS + 1):
        # Each round looks through one level of zip files, starting with what is not zipped.
        found = [work_folder(file) for file in files]
        folders = list(dict.fromkeys(folder for folder in found if folder is not None))
        least_depth = min((len(folder.parts) for folder in folders), default=inf)
        likely += [Version(top, folder) for folder in folders if len(folder.parts) == least_depth]
        count += len(folders)

        # A zip beside the work, or below it, is taken for data or an old copy.
        archives = [file for file in files if is_zip(file) and len(file.parent.parts) < least_depth]
        if not archives or level == _MOST_ZIP_LEVELS:
            break
        top = scratch / f"unzipped-{level}"
        try:
            _unzip(archives, top)
        except SubmissionError:
            if not likely:  # A broken zip matters only if there is no other work to grade.
                raise
            break
        files = list(files_in(top, SKIPPED))
    return Found(likely[:_MOST_CANDIDATES], count)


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
