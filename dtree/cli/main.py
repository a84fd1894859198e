"""The `dtree` command: find the subcommand, run it, and turn any failure into one line."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from dtree import __version__, files, parallel, progress
from dtree.cli.console import Console, print_errors
from dtree.cli.parser import Parser, UsageError
from dtree.errors import DtreeError, shown, suggestion
from dtree.readers.data_files import NotFoundError

# Each command is the module of the same name in this package.
GROUPS = {
    "For the lab": {
        "run": "learn a tree, print its accuracy, and write its .tree and .labels files",
        "explain": "show the entropy and gains at every node, or work one node by hand",
        "curve": "tabulate and plot accuracy by depth, size limit or training size",
        "analysis": "run the lab's experiments, and write them up as analysis.pdf",
        "samples": "copy the bundled data sets into input/",
    },
    "For a course": {
        "check": "tell whether a tree or a program is correct, and show where it goes wrong",
        "diff": "compare two trees, whatever their branch order",
        "grade": "turn a folder of submissions into a gradebook and feedback",
        "exam": "write a fresh data set whose answers students cannot have seen",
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

ERROR_STATUS = 2
SIGNAL_STATUS = 128  # By the shell's custom, a program that signal N ends exits with 128 + N.


class _Stopped(BaseException):
    """A signal that asks the program to end. Raising it lets every `finally` tidy up."""

    def __init__(self, signal_number: int) -> None:
        """Record the `signal_number` that arrived."""
        self.signal_number = signal_number


def main() -> int:
    """Run the `dtree` command on the program's arguments, and return its exit status."""
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    if name in COMMANDS:
        return run_command(name, sys.argv[2:], f"dtree {name}")

    try:
        _prepare_process()
        if name in ("-h", "--help"):
            Console().print_lines(_overview())
        elif name == "--version":
            Console().print_lines([f"dtree {__version__}"])
        elif name:
            raise UsageError(f"no command {shown(name)}{suggestion(name, list(COMMANDS))}")
        else:
            print_errors(_overview())
            return ERROR_STATUS
    except BaseException as failure:
        return _report_failure(failure, _overview())
    return 0


def run_command(name: str, arguments: list[str], program: str, brief_help: str = "") -> int:
    """Run one command, and report any failure in a line.

    Args:
        name: The command's name, which is also that of its module.
        arguments: The words that follow it on the command line.
        program: What the user typed to start it, for the help and usage messages.
        brief_help: A text for --help to print in place of the list of all options.

    Returns:
        The exit status.
    """
    parser = Parser(program, COMMANDS[name], brief_help)
    console = Console()
    try:
        _prepare_process()
        # Importing only the command that is wanted keeps every command's start quick.
        command = import_module(f"dtree.cli.{name}")
        command.add_arguments(parser)
        args = parser.read(arguments)
        status: int | None = command.run(args, console)
        if console.notes:
            console.print_notes()
    except SystemExit:  # This is how argparse says that it has printed the help.
        return 0
    except BaseException as failure:
        return _report_failure(failure, parser.short_usage)
    gc.freeze()  # Otherwise Python looks for cycles once more as it exits.
    return status or 0


def _prepare_process() -> None:
    """Make the settings that suit a process of our own, and that the Python API leaves alone."""
    # The output is UTF-8 with bare line feeds, whatever the system and its locale.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")

    # SIGTERM comes from `kill`, and SIGHUP from closing the terminal. Windows has no SIGHUP, and
    # under `nohup` it must stay ignored.
    signal.signal(signal.SIGTERM, _stop)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, _stop)

    gc.disable()  # Nothing here forms many cycles, and looking for them is a third of a large run.
    files.protect_inputs()
    parallel.enabled = True
    progress.enabled = True


def _stop(signal_number: int, _frame: object) -> None:
    """Handle the signal with `signal_number` by raising `_Stopped`."""
    raise _Stopped(signal_number)


def _report_failure(failure: BaseException, usage: Sequence[str]) -> int:
    """Print a line about `failure`, and return the exit status that it calls for.

    The `usage` follows a mistake in the arguments.
    """
    if isinstance(failure, KeyboardInterrupt):
        print_errors(["Interrupted"])
        return SIGNAL_STATUS + signal.SIGINT
    if isinstance(failure, _Stopped):
        print_errors(["Terminated"])
        return SIGNAL_STATUS + failure.signal_number

    if isinstance(failure, UsageError | NotFoundError):
        print_errors([f"Error, {failure}", *usage])
    elif isinstance(failure, DtreeError):
        print_errors([str(failure)])
    elif isinstance(failure, MemoryError):
        print_errors(["Error, out of memory; use fewer rows or columns"])
    elif isinstance(failure, OSError):
        # Python flushes standard output again as it exits. That must not fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        # A broken pipe only means that the reader, such as `head`, has seen enough.
        if not isinstance(failure, BrokenPipeError):
            print_errors([f"{failure.filename or 'standard output'}: {failure.strerror}"])
    else:
        raise failure  # This is a bug in dtree, and its traceback will help to find it.
    return ERROR_STATUS


def _overview() -> list[str]:
    """Return the lines of `dtree --help`."""
    lines = ["Usage: dtree COMMAND ..."]
    for title, commands in GROUPS.items():
        lines += ["", f"{title}:"]
        for name, summary in commands.items():
            lines.append(f"  {name:<10}{summary}")
    lines += [
        "",
        "For example, `dtree run heart 5` learns a tree of depth 5 from the heart data.",
        "`dtree COMMAND --help` tells more, and `dtree --version` gives the version.",
    ]
    return lines
