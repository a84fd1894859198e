"""What a class is graded on: some *cases*, each one run of the lab's command."""

import os
from pathlib import Path
from typing import NamedTuple

from dtree.data.read_options import ReadOptions
from dtree.errors import DtreeError
from dtree.grading.trees.checker import Checker
from dtree.id3.options import Options
from dtree.readers.data_files import DataFiles, Paths

COMMAND_LINE = "command line"  # The title of the marks for the handout's rules about arguments.
# The handout's six example runs.
LAB_RUNS = [(name, depth) for name in ("heart", "diabetes") for depth in (None, 5, 1)]


class Case(NamedTuple):
    """One run that is graded.

    Attributes:
        title: Its heading in the gradebook, such as heart:5.
        name: The name of its data set.
        data: That set's files by name, if programs are run.
        checker: Judges the tree and the labels.
        is_secret: Whether its feedback must be hidden until the grades are published.
    """

    title: str
    name: str
    data: dict[str, bytes]
    checker: Checker
    is_secret: bool

    @property
    def arguments(self) -> list[str]:
        """Return the program's command line."""
        depth = self.checker.options.max_depth
        return [self.name] if depth is None else [self.name, str(depth)]

    def output_path(self, kind: str) -> str:
        """Return where a submission has this case's file of a `kind`: "tree" or "labels"."""
        return f"output/{self.name}.{kind}"


def case_checker(paths: Paths, depth: int | None, thresholds: str | None) -> Checker:
    """Return the checker for the data at `paths`, with `depth` as the depth limit.

    `thresholds` names the one rule for finding thresholds that is allowed. With None, every honest
    reading is.
    """
    files = DataFiles(paths, ReadOptions())
    options = Options(depth, thresholds=thresholds or "midpoint")
    checker = Checker(files.training_set(), options, files.test_set, thresholds is not None)
    checker.our_labels()  # A fault in the grader's own files must not count against a student.
    return checker


def program_input(paths: Paths) -> dict[str, bytes]:
    """Return the files at `paths` by name, or raise an error if a lab program cannot find them."""
    names = [f"{paths.name}_train.arff", f"{paths.name}_test.arff"]
    if paths.test is None or list(map(os.path.basename, [paths.train, paths.test])) != names:
        raise DtreeError(
            f"{paths.train}: students' programs could not read this case,"
            f" as they look for {names[0]} and {names[1]}"
        )
    return {names[0]: Path(paths.train).read_bytes(), names[1]: Path(paths.test).read_bytes()}
