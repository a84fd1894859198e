"""`dtree exam`: write fresh data that tells right programs from wrong ones."""

import os
import re
from argparse import Namespace

from dtree.cli.console import Console
from dtree.cli.parser import Parser, UsageError
from dtree.cli.programs import find_course_data
from dtree.errors import DtreeError
from dtree.files import replace_files
from dtree.grading.tables.exam import make_exam, random_seed
from dtree.grading.tables.fairness import EXAM_DEPTH
from dtree.grading.tables.header import read_header
from dtree.readers.data_files import EXTENSIONS


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("NAME [--seed N]")
    add = parser.add_argument
    add("name", metavar="NAME", help="the name of the new data set")
    add("--seed", type=int, metavar="N", help="keep it secret: it gives the data (default: any)")
    add("--like", default="heart", metavar="DATASET", help="whose header to copy (default: heart)")
    add("--input-dir", default="input", metavar="DIR", help="where to write (default: input)")
    parser.add_example("final", "Write input/final_train.arff and input/final_test.arff.")


def run(args: Namespace, console: Console) -> None:
    """Write the exam that `args` ask for, and say so on the `console`."""
    if not re.fullmatch(r"\w[\w.-]*", args.name):
        raise UsageError("NAME may hold only letters, digits, and _ . or -")
    _require_unused_name(args.name, args.input_dir)
    header = read_header(find_course_data(args.like, [args.input_dir]).train)
    seed = random_seed() if args.seed is None else args.seed
    exam = make_exam(header, seed)

    files = header.files(args.name, exam.train, exam.test)
    paths = [os.path.join(args.input_dir, name) for name in files]
    replace_files(list(zip(paths, files.values())))
    console.print_lines(
        [
            f"Wrote {' and '.join(paths)} from seed {seed}, under the header of {header.path}.",
            f"Grade with --run --case {args.name} --case {args.name}:{EXAM_DEPTH}",
        ]
    )


def _require_unused_name(name: str, folder: str) -> None:
    """Raise an error if an exam called `name` would replace or hide a data set in `folder`."""
    for part in ("_train", "_test", ""):
        for extension in EXTENSIONS:
            path = os.path.join(folder, name + part + extension)
            if os.path.lexists(path):
                raise DtreeError(f"{path}: it exists already; choose another name")
