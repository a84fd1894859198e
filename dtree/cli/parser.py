"""Parsing arguments, with errors in the lab's style: one line, then a short usage."""

from __future__ import annotations

import argparse
from functools import partial
from typing import NoReturn

from dtree.cli.console import Console
from dtree.errors import DtreeError, shown

_MOST_DIGITS = 99  # Python refuses to convert a very long number, and no option needs one.


class UsageError(DtreeError):
    """A mistake in the arguments."""


class Parser(argparse.ArgumentParser):
    """The arguments of one command, with its usage message and the examples in its help."""

    def __init__(self, program: str, summary: str, brief_help: str = "") -> None:
        """Start the parser for the command typed as `program`, which does what `summary` says.

        If there is a `brief_help`, --help prints that and nothing else.
        """
        super().__init__(
            program,
            description=summary[0].upper() + summary[1:] + ".",
            formatter_class=partial(argparse.HelpFormatter, width=100, max_help_position=32),
            allow_abbrev=False,
        )
        self.brief_help = brief_help
        self.examples: list[tuple[str, str]] = []
        self.short_usage: list[str] = []  # The lines that follow a mistake in the arguments.
        self.set_usage("")

    def set_usage(self, synopsis: str, *details: str) -> None:
        """Set the `synopsis` that follows the command's name in the help and after a mistake.

        After a mistake, each of the `details` is printed below it.
        """
        command = f"{self.prog} {synopsis}".rstrip()
        self.usage = f"{command} [options]"
        self.short_usage = [f"Usage: {command}"]
        for detail in details or ["--help shows the options"]:
            self.short_usage.append(f"  {detail}")

    def add_example(self, arguments: str, explanation: str) -> None:
        """End the help with the command run on `arguments`, and a sentence of `explanation`."""
        self.examples.append((arguments, explanation))

    def add_json(self) -> None:
        """Add the --json option, which every command that prints a report has."""
        self.add_argument("--json", action="store_true", help="print JSON instead of text")

    def read(self, arguments: list[str]) -> argparse.Namespace:
        """Return the parsed `arguments`. Options may stand anywhere among the others."""
        words = []
        for word in arguments:
            if word.endswith("=--"):
                # Before Python 3.13, argparse drops the value in --missing=--. A space keeps it.
                word = word.removesuffix("--") + " --"
            words.append(word)

        parsed, surplus = self.parse_known_intermixed_args(words)
        for word in surplus:
            if word.startswith("-"):
                self.error(f"unknown option {shown(word)}; --help lists the options")
        if surplus:
            self.error(f"incorrect number of arguments: {shown(surplus[0])} is one too many")
        return parsed

    def print_help(self, _file: object = None) -> None:
        """Print the help and then the examples on standard output. argparse calls this."""
        if self.brief_help:
            Console().print_lines(self.brief_help.splitlines())
            return
        lines = self.format_help().splitlines()
        lines += ["", "example:" if len(self.examples) == 1 else "examples:"]
        for arguments, explanation in self.examples:
            lines.append(f"  {self.prog} {arguments}".rstrip())
            lines.append(f"      {explanation}")
        Console().print_lines(lines)

    def error(self, message: str) -> NoReturn:
        """Raise a `UsageError` with `message`, where argparse would print it and exit."""
        # This turns "argument depth: must be ..." into the sentence "depth must be ...".
        sentence = message.removeprefix("argument ").replace(": must", " must", 1)
        raise UsageError(sentence)


def positive_integer(text: str) -> int:
    """Return the whole number above zero that an argument's `text` holds, or refuse it."""
    digits = text.removeprefix("+")
    # `isdigit` alone would accept characters such as ², which `int` cannot read.
    is_whole_number = digits.isascii() and digits.isdigit() and len(digits) <= _MOST_DIGITS
    if not is_whole_number or int(digits) == 0:
        raise argparse.ArgumentTypeError(f"must be a positive integer, not {shown(text)}")
    return int(digits)


def number_between(low: float, high: float, wording: str, text: str) -> float:
    """Return the number from `low` to `high` that an argument's `text` holds, or refuse it.

    The refusal describes the range by its `wording`, such as "from 0 to 1".
    """
    refusal = argparse.ArgumentTypeError(f"must be a number {wording}, not {shown(text)}")
    try:
        number = float(text)
    except ValueError:
        raise refusal from None
    if not low <= number <= high:
        raise refusal
    return number
