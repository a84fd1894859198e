"""`dtree grade`: from a folder of submissions to a gradebook and feedback."""

import os
from argparse import ArgumentTypeError, Namespace
from contextlib import closing
from functools import partial
from pathlib import Path

from dtree import progress
from dtree.cli import console
from dtree.cli.parser import Parser, UsageError, number_between, positive_integer
from dtree.data.read_options import ReadOptions
from dtree.errors import DtreeError, visible
from dtree.files import replace_files
from dtree.formats.spreadsheet import csv_line
from dtree.grading.marking.grade import Case, Mark, grade
from dtree.grading.programs.process import PROGRAM
from dtree.grading.trees.checker import Checker
from dtree.id3.options import THRESHOLD_RULES, Options
from dtree.readers.data_files import DataFiles, locate

_GRADEBOOK = "gradebook.csv"


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.set_usage("FOLDER --case DATASET[:DEPTH]... -o OUT")
    add = parser.add_argument
    add("folder", metavar="FOLDER", help="each folder in it is a submission, with its output/")
    add(
        "--case",
        action="append",
        required=True,
        metavar="DATASET[:DEPTH]",
        help="a run to grade, worth 1 (repeatable)",
    )
    add("-o", "--output", metavar="OUT", help=f"the folder for {_GRADEBOOK} and the feedback")
    add("--gradescope", metavar="FILE", help="FOLDER is one submission; write its results.json")
    add(
        "--run",
        action="store_true",
        help="run each run_dtree.py, with your rights: this is no sandbox",
    )
    seconds = partial(number_between, 0.01, 86400, "of seconds")
    add(
        "--timeout", type=seconds, default=10, metavar="S", help="the limit for a run (default: 10)"
    )
    add("--thresholds", choices=THRESHOLD_RULES, help="accept only this rule for thresholds")
    add("--input-dir", default="input", metavar="DIR", help="where data sets are (default: input)")
    parser.add_json()


def run(args: Namespace) -> None:
    """Grade the submissions that the arguments name, and write and print the scores."""
    if not (args.output or args.gradescope):
        raise UsageError("-o must name a folder for the results, or --gradescope a file")
    folders, cases = _submissions(args), [_case(title, args) for title in dict.fromkeys(args.case)]
    if not args.run and len({case.output("tree") for case in cases}) < len(cases):
        raise UsageError("a submission holds one tree for each data set, so two depths need --run")
    with closing(grade(folders, cases, args.timeout if args.run else None)) as grading:
        marks = {folders[at].name: next(grading) for at in progress.steps("grading", len(folders))}

    rows = [["submission", *(case.title for case in cases), "score", "max_score"]]
    for name, its in marks.items():
        scores = [mark.score for mark in its]
        rows.append([visible(name), *(f"{each:g}" for each in (*scores, sum(scores), len(cases)))])
    files = {}
    if args.output:
        files = {
            os.path.join(args.output, f"{name}.txt"): _feedback(cases, its)
            for name, its in marks.items()
        }
        files[os.path.join(args.output, _GRADEBOOK)] = "".join(csv_line(row) + "\n" for row in rows)
    if args.gradescope:
        files[args.gradescope] = (
            console.json_text({"tests": _tests(cases, marks[folders[0].name])}) + "\n"
        )
    replace_files([(path, text.encode()) for path, text in files.items()])
    if args.json:
        console.print_json(
            {
                "submissions": [
                    {"submission": name, "tests": _tests(cases, its)} for name, its in marks.items()
                ]
            }
        )
    else:
        console.print_lines(console.table(rows))


def _submissions(args: Namespace) -> list[Path]:
    """Return the folders to grade, none of which may hold the results, as the arguments say."""
    if not os.path.isdir(args.folder):
        raise UsageError(f"{args.folder} is not a folder")
    top = Path(os.path.abspath(args.folder))
    results = [Path(path).resolve() for path in (args.output, args.gradescope) if path]
    if args.gradescope:
        return [top]
    folders = [
        each
        for each in sorted(top.iterdir())
        if each.is_dir() and not each.name.startswith((".", "__MACOSX"))
        if each.resolve() not in results or not (each / _GRADEBOOK).exists() and any(each.iterdir())
    ]
    for folder in folders:
        if any(path.is_relative_to(folder.resolve()) for path in results):
            raise DtreeError(
                f"{args.output}: that is in the submission {folder.name}; name another"
            )
    if not folders:
        raise DtreeError(f"{args.folder}: there is no folder in it; each submission needs its own")
    for file in sorted(filter(Path.is_file, top.iterdir())):
        if file.name == PROGRAM:
            console.note(f"{args.folder} looks like one submission, but its folders were graded")
        elif file.suffix in (".zip", ".tar", ".gz", ".tgz", ".7z", ".rar", ".py"):
            console.note(f"{file.name} was not graded; each submission needs a folder of its own")
    return folders


def _case(title: str, args: Namespace) -> Case:
    """Return the case with a title such as heart:5, under the arguments."""
    name, colon, depth = title.rpartition(":")
    if not colon or os.sep in depth:
        name, depth = title, ""
    try:
        limit = positive_integer(depth) if name != title else None
    except ArgumentTypeError as error:
        raise UsageError(f"the depth in --case {title} {error}") from None
    paths = locate(name, args.input_dir, None)
    files = DataFiles(paths, ReadOptions())
    options = Options(limit, thresholds=args.thresholds or "midpoint")
    checker = Checker(files.training_set(), options, files.test_set, args.thresholds is not None)
    checker.our_labels()  # A fault in the grader's own files must not count against a student.
    data = {
        os.path.basename(path): Path(path).read_bytes()
        for path in (paths.train, paths.test)
        if path and args.run
    }
    return Case(title, [paths.name, *[str(limit)] * bool(limit)], data, checker)


def _feedback(cases: list[Case], marks: list[Mark]) -> str:
    """Return the feedback file for a submission's marks on the cases."""
    lines = [f"Score: {sum(mark.score for mark in marks):g} of {len(cases)}"]
    for case, mark in zip(cases, marks):
        lines += [
            "",
            f"{case.title}: {mark.score:g} of 1",
            *(f"  {line}" for line in mark.feedback),
        ]
    return "".join(visible(line) + "\n" for line in lines)


def _tests(cases: list[Case], marks: list[Mark]) -> list[dict[str, object]]:
    """Return a submission's marks on the cases as Gradescope's tests."""
    return [
        {
            "name": case.title,
            "score": mark.score,
            "max_score": 1,
            "output": "\n".join(map(visible, mark.feedback)),
        }
        for case, mark in zip(cases, marks)
    ]
