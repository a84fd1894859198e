"""`dtree exam`: write fresh data that tells right programs from wrong ones."""

import os
import re
from argparse import Namespace

from dtree.cli import console
from dtree.cli.parser import Parser, UsageError
from dtree.errors import DtreeError
from dtree.files import replace_files
from dtree.grading.tables.exam import DEPTH, arff_text, make_exam


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.set_usage("NAME [--seed N]")
    add = parser.add_argument
    add("name", metavar="NAME", help="the name of the new data set")
    add("--seed", type=int, metavar="N", help="keep it secret: it gives the data (default: any)")
    add("--input-dir", default="input", metavar="DIR", help="where to write (default: input)")


def run(args: Namespace) -> None:
    """Write the exam that the arguments ask for."""
    if not re.fullmatch(r"\w[\w.-]*", args.name):
        raise UsageError("NAME may hold only letters, digits, and _ . or -")
    paths = [os.path.join(args.input_dir, f"{args.name}_{part}.arff") for part in ("train", "test")]
    for path in filter(os.path.lexists, paths):
        raise DtreeError(f"{path}: it exists already; choose another name")
    seed = int.from_bytes(os.urandom(4), "big") if args.seed is None else args.seed
    texts = (arff_text(args.name, rows) for rows in make_exam(seed))
    replace_files([(path, text.encode()) for path, text in zip(paths, texts)])
    cases = f"--case {args.name} --case {args.name}:{DEPTH}"
    console.print_lines(
        [f"Wrote {' and '.join(paths)} from seed {seed}.", f"Grade with --run {cases}"]
    )
