"""The `dtree` command: find the subcommand, run it, and turn any failure into one line."""

import gc
import io
import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module

from dtree import __version__, files, parallel, progress
from dtree.cli import console
from dtree.cli.parser import Parser, UsageError
from dtree.errors import DtreeError, shown, suggestion
from dtree.readers.data_files import NotFoundError

GROUPS = {
    "For the lab": {
        "run": "learn a tree, print its accuracy, and write its .tree and .labels files",
        "explain": "show the entropy and gains at every node, or work one node by hand",
        "curve": "tabulate and plot accuracy by depth, size limit or training size",
        "analysis": "rebuild analysis.pdf",
        "samples": "copy the bundled data sets into input/",
    },
    "For a course": {
        "check": "tell whether .tree files are correct, and name the slip behind a wrong one",
        "diff": "compare two trees, whatever their branch order",
        "grade": "turn a folder of submissions into a gradebook and feedback",
        "exam": "write fresh data on which every slip shows",
    },
    "For your own table": {
        "train": "tune a tree, say how good it is, and save it as a model",
        "predict": "label the rows of a file with a saved model",
        "evaluate": "measure a tree: accuracy, confusion matrix, size and important attributes",
        "rules": "print a tree as if-then rules, SQL or Python",
        "draw": "draw a tree, or its decision regions, as SVG or PDF",
    },
}
COMMANDS = {name: summary for group in GROUPS.values() for name, summary in group.items()}
ERROR = 2


class _Stopped(BaseException):
    """A signal that asks the program to end. Raising it lets every `finally` tidy up."""


def main() -> int:
    """Run the subcommand on the command line, and return its exit status."""
    name, *arguments = sys.argv[1:] or [""]
    if name in COMMANDS:
        return run_command(name, arguments, f"dtree {name}")
    overview = ["Usage: dtree COMMAND ..."]
    for title, group in GROUPS.items():
        overview += [
            "",
            f"{title}:",
            *(f"  {each:<10}{summary}" for each, summary in group.items()),
        ]
    overview += ["", "`dtree COMMAND --help` tells more, and `dtree --version` gives the version."]
    if name in ("-h", "--help", "--version"):
        lines = [f"dtree {__version__}"] if name == "--version" else overview
        return _guarded(lambda: console.print_lines(lines), [])
    unknown = [f"Error, no command {shown(name)}{suggestion(name, list(COMMANDS))}"] * bool(name)
    console.print_errors(unknown + overview)
    return ERROR


def run_command(name: str, arguments: list[str], program: str) -> int:
    """Run the named command on its arguments, as this program, and return its exit status."""
    gc.disable()  # Nothing here forms many cycles, and looking for them is a third of a large run.
    files.protect_inputs()
    parallel.enable()
    progress.enable(True)
    parser = Parser(program, COMMANDS[name])

    def run() -> int | None:
        """Return any exit status of the command."""
        command = import_module(f"dtree.cli.{name}")
        command.add_arguments(parser)
        status: int | None = command.run(parser.read(arguments))
        return status

    return _guarded(run, parser.short_usage)


def _guarded(run: Callable[[], int | None], usage: list[str]) -> int:
    """Return the exit status of a run. Report any failure in a line, with the usage if it helps."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        signal.signal(signal.SIGTERM, _stop)
        try:
            status = run() or 0
        except SystemExit:  # The help has been printed.
            status = 0
        console.print_errors(console.take_notes())
        if sys.stdout:
            sys.stdout.flush()
        gc.freeze()  # Else Python looks for cycles once more as it exits.
        return status
    except (UsageError, NotFoundError) as error:
        lines, status = [f"Error, {error}", *usage], ERROR
    except DtreeError as error:
        lines, status = [str(error)], ERROR
    except KeyboardInterrupt:
        lines, status = ["Interrupted"], 128 + signal.SIGINT
    except _Stopped:
        lines, status = ["Terminated"], 128 + signal.SIGTERM
    except MemoryError:
        lines, status = ["Error, out of memory; use fewer rows or columns"], ERROR
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Nothing more can go out.
        lines, status = [f"{error.filename or 'standard output'}: {error.strerror}"], ERROR
        if isinstance(error, BrokenPipeError):  # The reader, such as `head`, has seen enough.
            lines = []
    console.print_errors(lines)
    return status


def _stop(number: int, frame: object) -> None:
    """Handle a signal with this number, in whatever frame it comes."""
    raise _Stopped
