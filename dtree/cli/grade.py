"""`dtree grade`: from a folder of submissions to a gradebook and feedback."""

import os
from argparse import Namespace
from pathlib import Path

from dtree.cli.console import Console, json_text, table
from dtree.cli.grade_cases import named_cases, small_table_header, whole_lab_cases
from dtree.cli.parser import Parser, UsageError
from dtree.cli.programs import prepare_to_run
from dtree.cli.run_options import add_run_options
from dtree.errors import DtreeError
from dtree.files import replace_files
from dtree.grading.marking.class_run import (
    grade_class,
    is_one_submission,
    setup_warning,
    submissions_in,
)
from dtree.grading.marking.feedback import (
    feedback_text,
    gradescope_tests,
    require_feedback_or_nothing,
    require_results_or_nothing,
)
from dtree.grading.marking.gradebook import (
    GRADEBOOK,
    gradebook_of,
    read_gradebook,
    require_writable,
)
from dtree.grading.marking.one_submission import Grader, Result
from dtree.grading.programs.folders import scratch_folder
from dtree.grading.programs.submission import is_zip
from dtree.id3.options import THRESHOLD_RULES

_DEFAULT_OUTPUT = "marks"
# A file with one of these endings is probably a student's work, handed in the wrong way.
_UNGRADED_SUFFIXES = (".tar", ".gz", ".tgz", ".7z", ".rar", ".py")


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("FOLDER (--run | --case DATASET[:DEPTH]...) [-o OUT]")
    add = parser.add_argument
    add("folder", metavar="FOLDER", help="each folder or zip file in it is a submission")
    explanation = "run each run_dtree.py, with your rights: this is no sandbox"
    add("--run", action="store_true", help=explanation)
    explanation = "a run to grade, worth 1 (repeatable; default: the whole lab)"
    add("--case", action="append", metavar="DATASET[:DEPTH]", help=explanation)
    explanation = f"the folder for {GRADEBOOK} and the feedback (default: {_DEFAULT_OUTPUT})"
    add("-o", "--output", metavar="OUT", help=explanation)
    add("--gradescope", metavar="FILE", help="FOLDER is one submission; write its results.json")
    add("--thresholds", choices=THRESHOLD_RULES, help="accept only this rule for thresholds")
    add("--input-dir", default="input", metavar="DIR", help="where data sets are (default: input)")
    parser.add_json()
    add_run_options(parser)
    parser.add_example("submissions --run", "Grade the whole lab, and write marks/gradebook.csv.")
    parser.add_example("submissions --case heart:5", "Grade the files that each has in output/.")


def run(args: Namespace, console: Console) -> None:
    """Grade the submissions that `args` name, write the results, and print them on `console`."""
    if args.gradescope is None:
        _grade(args, console)
        return

    # Gradescope needs its file whatever happens, so one that says so is written first.
    require_results_or_nothing(Path(args.gradescope))
    _write_unfinished(args.gradescope, "The grader was stopped before it had finished.")
    try:
        _grade(args, console)
    except DtreeError as error:
        _write_unfinished(args.gradescope, f"The grader could not run: {error}")
        raise


def _write_unfinished(path: str, explanation: str) -> None:
    """Write a Gradescope results file at `path`, with a score of 0 and an `explanation`."""
    results = {"score": 0, "output": f"{explanation} Please tell the course staff.", "tests": []}
    replace_files([(path, (json_text(results) + "\n").encode())])


def _grade(args: Namespace, console: Console) -> None:
    """Do all the work that `args` ask for, and print the scores on the `console`."""
    if not args.case and not args.run:
        raise UsageError("give --run to grade the whole lab, or --case to grade files in output/")
    output = None
    if args.output or not args.gradescope:
        output = Path(args.output or _DEFAULT_OUTPUT)
    submissions = _submissions(args, output, console)
    settings = prepare_to_run(args) if args.run else None
    cases = named_cases(args) if args.case else []

    # Whatever would stop the results from being written is found out before the work.
    if output is not None:
        for name in submissions:
            require_feedback_or_nothing(output / f"{name}.txt")
        require_writable(output)

    with scratch_folder() as scratch:
        if not args.case:
            cases = whole_lab_cases(args, exam_folder=output or scratch)
        grader = Grader(cases, settings, small_table_header(args), whole_lab=not args.case)
        results = grade_class(grader, submissions)

    _write_results(grader, results, output, args.gradescope)
    warning = setup_warning(results.values())
    if warning:
        console.note(warning)
    if args.json:
        entries = [_as_json(grader, name, result) for name, result in results.items()]
        console.print_json({"submissions": entries})
        return
    console.print_lines(table(gradebook_of(grader.titles, results).cells()))
    if output is not None:
        console.note(f"{output} has {GRADEBOOK}, and a file of feedback for each submission")


def _submissions(args: Namespace, output: Path | None, console: Console) -> dict[str, Path]:
    """Find the submissions to grade.

    Args:
        args: The command's arguments, which name the folder or zip file to look in.
        output: The folder for the results, if any. It may lie among the submissions.
        console: Takes a note about each file that is passed over.

    Returns:
        The path of each submission, by name.
    """
    top = Path(os.path.abspath(args.folder))
    if not top.is_dir() and not is_zip(top):
        raise UsageError(f"{args.folder} is not a folder or a zip file")
    graded_names = read_gradebook(output).names() if output else set()
    if args.gradescope or is_one_submission(top, graded_names):
        return {top.stem if is_zip(top) else top.name: top}

    submissions = {}
    for name, path in submissions_in(top).items():
        holds_output = output is not None and output.resolve().is_relative_to(path.resolve())
        if not holds_output:
            submissions[name] = path
        elif not _is_results_folder(path):
            raise DtreeError(f"{output}: that is in the submission {name}; name another with -o")
    if not submissions:
        raise DtreeError(f"{args.folder}: it holds no folder or zip file, so no submission")
    for file in sorted(top.iterdir()):
        if file.suffix in _UNGRADED_SUFFIXES and file.is_file():
            console.note(f"{file.name} was not graded; a submission is a folder or a zip file")
    return submissions


def _is_results_folder(folder: Path) -> bool:
    """Return whether `folder` is empty or was filled by an earlier run, and so is no submission."""
    names = os.listdir(folder)
    # The exam's files are written first, so a run that was stopped leaves only those.
    return GRADEBOOK in names or all(name.startswith("exam_") for name in names)


def _write_results(
    grader: Grader, results: dict[str, Result], output: Path | None, gradescope: str | None
) -> None:
    """Write all the files, or none.

    Args:
        grader: Has the cases.
        results: Each submission's result, by name.
        output: The folder for the gradebook and the feedback, if they are wanted.
        gradescope: The path for Gradescope's results, if they are wanted.
    """
    files = []
    if output is not None:
        for name, result in results.items():
            files.append((str(output / f"{name}.txt"), feedback_text(result).encode()))
        # It is read again, since it may have been edited while the programs ran.
        gradebook = read_gradebook(output).updated(gradebook_of(grader.titles, results))
        files.append((str(output / GRADEBOOK), gradebook.file_bytes()))
    if gradescope is not None:
        (result,) = results.values()
        text = json_text({"tests": gradescope_tests(result, grader.secret_titles)})
        files.append((gradescope, (text + "\n").encode()))
    replace_files(files)


def _as_json(grader: Grader, name: str, result: Result) -> dict[str, object]:
    """Return the `result` that `grader` gave the submission `name`, as --json prints it."""
    return {
        "submission": name,
        "score": result.score,
        "review": result.reasons_for_review(),
        "tests": gradescope_tests(result, grader.secret_titles),
    }
