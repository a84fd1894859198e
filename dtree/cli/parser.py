"""Parsing arguments, with errors in the lab's style: one line, then a short usage."""

from __future__ import annotations

import argparse
from functools import partial
from typing import NoReturn

from dtree.cli import console
from dtree.errors import DtreeError, shown


class UsageError(DtreeError):
    """A mistake in the arguments."""


class Parser(argparse.ArgumentParser):
    """The arguments of one command."""

    def __init__(self, program: str, summary: str) -> None:
        """Start the parser for a program, with a summary of what it does."""
        super().__init__(
            program,
            description=summary[0].upper() + summary[1:] + ".",
            formatter_class=partial(argparse.HelpFormatter, width=100, max_help_position=32),
            allow_abbrev=False,
        )
        self.short_usage: list[str] = []
        self.set_usage("")

    def set_usage(self, synopsis: str, *details: str) -> None:
        """Set the synopsis that follows the command's name, and any details to show on an error."""
        self.usage = f"%(prog)s {synopsis} [options]"
        lines = details or ("--help shows the options",)
        self.short_usage[:] = [
            f"Usage: {self.prog} {synopsis}".rstrip(),
            *(f"  {each}" for each in lines),
        ]

    def read(self, arguments: list[str]) -> argparse.Namespace:
        """Return the arguments, parsed. Options may stand anywhere among the others."""
        # Before Python 3.13, argparse drops the value in --missing=--. A space keeps it.
        arguments = [each[:-2] + " --" if each.endswith("=--") else each for each in arguments]
        parsed, surplus = self.parse_known_intermixed_args(arguments)
        for word in surplus:
            if word.startswith("-"):
                self.error(f"unknown option {shown(word)}; --help lists the options")
        if surplus:
            self.error(f"incorrect number of arguments: {shown(surplus[0])} is one too many")
        return parsed

    def print_help(self, file: object = None) -> None:
        """Print the help on standard output, which is the only file that it is asked for."""
        console.print_lines(self.format_help().splitlines())

    def error(self, message: str) -> NoReturn:
        """Raise the usage error for a message from argparse."""
        raise UsageError(message.removeprefix("argument ").replace(": must", " must", 1))

    def add_json(self) -> None:
        """Add the option of commands that report."""
        self.add_argument("--json", action="store_true", help="print JSON instead")


def positive_integer(text: str) -> int:
    """Return an argument's text as a whole number above zero."""
    digits = text.removeprefix("+")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 100 and int(digits) > 0):
        raise argparse.ArgumentTypeError(f"must be a positive integer, not {shown(text)}")
    return int(digits)


def number_between(low: float, high: float, wording: str, text: str) -> float:
    """Return an argument's text as a number from low to high. The wording describes that range."""
    try:
        if low <= float(text) <= high:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a number {wording}, not {shown(text)}")
