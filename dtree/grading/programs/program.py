"""A scratch copy of a student's program, which can be run on any data."""

import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from threading import Event
from typing import NamedTuple

from dtree.grading.programs.folders import files_in
from dtree.grading.programs.process import Ending, run_process
from dtree.grading.programs.submission import PROGRAM, SKIPPED, Version, require_within_limits
from dtree.grading.trees.faults import Fault, read_submitted

_RESULTS = (".tree", ".labels")
_NO_DTREE = 'raise ImportError("the lab is to write a learner, so an installed dtree is hidden")\n'


class RunSettings(NamedTuple):
    """How students' programs are run.

    Attributes:
        python: The interpreter.
        seconds: The time limit of one run.
        cancelled: It is set when grading is to stop, as after Ctrl-C.
    """

    python: str
    seconds: float
    cancelled: Event


class Work(NamedTuple):
    """What a submission has for one run. A file is its text, a Fault if unreadable, or None.

    Attributes:
        tree: The .tree file.
        labels: The .labels file.
        ending: How the run ended, or None if the program was not run.
    """

    tree: str | Fault | None
    labels: str | Fault | None
    ending: Ending | None = None

    @property
    def trouble(self) -> str:
        """Return CRASHED or TIMED_OUT if the run ended so, or else ""."""
        return self.ending.trouble if self.ending else ""

    @property
    def has_no_files(self) -> bool:
        """Return whether the tree and the labels are both absent."""
        return self.tree is None and self.labels is None

    def last_words(self) -> list[str]:
        """Return how the run ended and the last lines that it printed, for its author to see."""
        if self.ending is None:
            return []
        lines = []
        if self.ending.trouble:
            lines.append(f"The program {self.ending.cause}.")
        if "EOFError" in self.ending.stderr:
            lines.append("It seems to wait for input, which it must not.")
        output = self.ending.stderr or self.ending.stdout
        return lines + [f"  {line}" for line in output[-1000:].splitlines()[-6:]]


def read_work(folders: Sequence[Path], name: str) -> Work:
    """Return the files for the data set `name` from the output/ of any of the `folders`."""
    texts = []
    for suffix in _RESULTS:
        paths = [folder / "output" / (name + suffix) for folder in folders]
        present = [path for path in paths if os.path.exists(path)]
        texts.append(read_submitted(str(present[0])) if present else None)
    return Work(texts[0], texts[1])


class Program:
    """One run_dtree.py, in a copy of its submission. The submission itself is never touched."""

    def __init__(self, version: Version, scratch: Path, settings: RunSettings) -> None:
        """Make the copy, leaving out any trees and labels, which the program must make anew.

        Args:
            version: Where the program is.
            scratch: An empty folder for the copy.
            settings: How programs are run.
        """
        top, folder = version
        files = [file for file in files_in(top, SKIPPED) if file.suffix not in _RESULTS]
        require_within_limits([file.stat().st_size for file in files])
        copy = scratch / "work" / "submission"
        for file in files:
            target = copy / file.relative_to(top)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
            if target.parent.name == "dtree" and target.suffix == ".py":
                # Without this file, Python would prefer an installed dtree to the student's own.
                (target.parent / "__init__.py").touch()

        self.settings = settings
        self._scratch = scratch
        self._folder = copy / folder.relative_to(top)
        # A program under src/ may look for input/ and output/ one folder up.
        self._data_folders = [self._folder]
        if folder != top:
            self._data_folders.append(self._folder.parent)
        self._environment = _environment(scratch, [file.relative_to(top) for file in files])

    def run(
        self, arguments: list[str], data: Mapping[str, bytes], seconds: float | None = None
    ) -> Work:
        """Run the program once.

        Args:
            arguments: Its command line. The first is the name of the data set.
            data: The files to put in input/, by name.
            seconds: A time limit in place of the usual one.

        Returns:
            The files that it wrote, even if it then failed, and how it ended.
        """
        name = arguments[0] if arguments else ""
        for folder in self._data_folders:
            (folder / "input").mkdir(parents=True, exist_ok=True)
            (folder / "output").mkdir(exist_ok=True)
            for file_name, content in data.items():
                (folder / "input" / file_name).unlink(missing_ok=True)  # It may now be a link.
                (folder / "input" / file_name).write_bytes(content)
            for suffix in _RESULTS:
                (folder / "output" / (name + suffix)).unlink(missing_ok=True)

        ending = run_process(
            [self.settings.python, PROGRAM, *arguments],
            self._folder,
            self._scratch,
            self._environment,
            seconds or self.settings.seconds,
            self.settings.cancelled,
        )
        return read_work(self._data_folders, name)._replace(ending=ending)


def _environment(scratch: Path, files: list[Path]) -> dict[str, str]:
    """Return the environment for a program that is made of these `files`, and runs in `scratch`."""
    # With no buffer, what it prints before it is stopped is kept. With UTF-8, it may print any
    # character, even on Windows.
    environment = {**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
    environment["PYTHONIOENCODING"] = "utf-8"

    # A module of the same name, early on the path, hides an installed dtree. It would hide the
    # student's own package of that name too, so it is left out if there is one.
    modules = [file.with_suffix("") for file in files if file.suffix == ".py"]
    has_own_dtree = any(
        "dtree" in module.parts[-2:] and module.name != "run_dtree" for module in modules
    )
    if not has_own_dtree:
        hiding = scratch / "hiding"
        hiding.mkdir()
        (hiding / "dtree.py").write_text(_NO_DTREE)
        search_path = [str(hiding), os.environ.get("PYTHONPATH", "")]
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, search_path))
    return environment
