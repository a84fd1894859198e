"""`dtree check --run`: find the smallest table on which a program goes wrong."""

import os
from argparse import Namespace
from pathlib import Path

from dtree.cli.console import Console
from dtree.cli.learning import given
from dtree.cli.parser import UsageError
from dtree.cli.programs import find_course_data, prepare_to_run
from dtree.errors import DtreeError, visible
from dtree.grading.programs.failure_report import failure_json, failure_lines
from dtree.grading.programs.folders import scratch_folder
from dtree.grading.programs.program import Program
from dtree.grading.programs.smallest import smallest_failure
from dtree.grading.programs.submission import PROGRAM, SubmissionError, find_work, program_folder
from dtree.grading.tables.header import read_header
from dtree.grading.tables.series import small_tables
from dtree.id3.options import Options


def check_program(args: Namespace, console: Console) -> int:
    """Try the program that `args` name, and report on the `console`. Return 1 if it fails, or 0."""
    if args.tree or given(args, Options._fields):
        raise UsageError(
            "--run chooses its own tables, so give it no depth, tree or learning option"
        )
    source = Path(os.path.abspath(args.run))
    if source.name == PROGRAM:
        source = source.parent
    if not source.exists():
        raise UsageError(f"{args.run} does not exist")
    settings = prepare_to_run(args)

    with scratch_folder() as unzipped, scratch_folder() as scratch:
        try:
            found = find_work(source, program_folder, unzipped)
            if not found.likely:
                raise SubmissionError(f"there is no {PROGRAM} in it")
            chosen = found.likely[0]  # A folder may hold several versions of the program.
            program = Program(chosen, scratch, settings)
        except SubmissionError as error:
            raise DtreeError(f"{args.run}: {error}") from None
        if len(found.likely) > 1:
            console.note(f"{args.run} holds several programs; this is the one in {chosen.name}")

        # The small tables borrow a real data set's header, since a program may rely on it.
        input_folders = [args.input_dir, str(chosen.folder / "input")]
        header = read_header(find_course_data(args.dataset or "heart", input_folders).train)
        tables = small_tables(header)
        if not tables:
            raise DtreeError(f"{header.path}: no small table can be made under this header")
        failure = smallest_failure(program, header, tables)

    if args.json:
        smallest = failure_json(header, failure) if failure else None
        console.print_json({"ok": failure is None, "smallest": smallest})
    elif failure:
        console.print_lines(map(visible, failure_lines(header, failure)))
    else:
        console.print_lines(
            [
                f"{PROGRAM} gave the right labels on all {len(tables)} small tables.",
                "To check a tree's text too, run: dtree check heart --tree output/heart.tree",
            ]
        )
    return 1 if failure else 0
