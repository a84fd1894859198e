"""The options of --run, which `check` and `grade` share."""

from functools import partial

from dtree.cli.parser import Parser, number_between

DEFAULT_SECONDS = 60


def add_run_options(parser: Parser) -> None:
    """Declare in `parser` the options for running programs."""
    add = parser.add_argument_group("with --run").add_argument
    add("--python", metavar="PATH", help="the interpreter (default: the one that runs dtree)")
    seconds = partial(number_between, 0.01, 86400, "of seconds")
    explanation = f"the time limit for one run, in seconds (default: {DEFAULT_SECONDS})"
    add("--timeout", type=seconds, metavar="S", help=explanation)
