"""The cases that the arguments of `dtree grade` ask for."""

import os
import re
from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from dtree.cli.parser import UsageError, positive_integer
from dtree.cli.programs import find_course_data
from dtree.cli.samples import SAMPLES
from dtree.errors import DtreeError
from dtree.files import replace_files
from dtree.grading.marking.cases import LAB_RUNS, Case, case_checker, program_input
from dtree.grading.tables.header import Header, read_header
from dtree.readers.data_files import Paths, locate

_EXAM = "exam"


def named_cases(args: Namespace) -> list[Case]:
    """Return a case for each --case in `args`."""
    cases = []
    for title in dict.fromkeys(args.case):
        name, depth = _name_and_depth(title)
        cases.append(_case(title, locate(name, args.input_dir, None), depth, args))
    if not args.run and len({case.name for case in cases}) < len(cases):
        raise UsageError("a submission holds one tree for each data set, so two depths need --run")
    return cases


def whole_lab_cases(args: Namespace, exam_folder: Path) -> list[Case]:
    """Return the cases for the whole lab: the handout's runs, and then two runs on an exam.

    `args` are the command's arguments. The exam is kept in `exam_folder` for later runs to reuse.
    """
    from dtree.grading.tables.fairness import EXAM_DEPTH

    runs = [(find_course_data(name, [args.input_dir]), depth) for name, depth in LAB_RUNS]
    exam = _kept_exam(exam_folder, args.input_dir)
    runs += [(exam, None), (exam, EXAM_DEPTH)]
    cases = []
    for paths, depth in runs:
        title = paths.name if depth is None else f"{paths.name}:{depth}"
        cases.append(_case(title, paths, depth, args))
    return cases


def small_table_header(args: Namespace) -> Header | None:
    """Return the header for small tables: that of the first case in `args`, or else heart's.

    Return None if they would not be fair, or cannot be made.
    """
    if not args.run or args.thresholds == "value":
        return None
    name, _ = _name_and_depth(args.case[0] if args.case else "heart")
    try:
        return read_header(find_course_data(name, [args.input_dir]).train)
    except DtreeError:
        return None


def _kept_exam(folder: Path, input_folder: str) -> Paths:
    """Return the paths of the exam in `folder`, and write the exam if it is not there yet.

    A new exam takes its header from the heart data, which is looked for in `input_folder`.
    """
    from dtree.grading.tables.exam import make_exam, random_seed

    train = folder / f"{_EXAM}_train.arff"
    test = folder / f"{_EXAM}_test.arff"
    if not train.exists() and not test.exists():
        header = read_header(find_course_data("heart", [input_folder]).train)
        exam = make_exam(header, random_seed())
        files = header.files(_EXAM, exam.train, exam.test)
        replace_files([(str(folder / name), content) for name, content in files.items()])
    return Paths(_EXAM, str(train), str(test))


def _name_and_depth(title: str) -> tuple[str, int | None]:
    """Return the data set and any depth in a `title` such as heart:5.

    A colon that a folder follows is that of a drive, as in C:/data/toy.
    """
    match = re.fullmatch(r"(.*):([^/\\]*)", title)
    if match is None:
        return title, None
    try:
        return match[1], positive_integer(match[2])
    except ArgumentTypeError as error:
        raise UsageError(f"the depth in --case {title} {error}") from None


def _case(title: str, paths: Paths, depth: int | None, args: Namespace) -> Case:
    """Return one run to grade, with the checker that judges its output.

    Args:
        title: What the gradebook calls it, such as heart:5.
        paths: The data set's files.
        depth: The depth limit, if there is one.
        args: The command's arguments, for --run and --thresholds.
    """
    data = program_input(paths) if args.run else {}
    # Students have the samples. Any other data set is kept secret from them.
    is_sample = (SAMPLES / os.path.basename(paths.train)).exists()
    checker = case_checker(paths, depth, args.thresholds)
    return Case(title, paths.name, data, checker, is_secret=not is_sample)
