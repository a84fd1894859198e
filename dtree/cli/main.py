"""The `dtree` command: find the subcommand, run it, and turn any failure into one line."""

import gc
import io
import os
import sys
from importlib import import_module

from dtree import __version__, parallel, progress
from dtree.cli import console
from dtree.cli.parser import Parser, UsageError
from dtree.errors import DtreeError, shown, suggestion

COMMANDS = {
    "run": "learn a tree, print its accuracy, and write its .tree and .labels files",
    "samples": "copy the bundled data sets into input/",
    "predict": "label the rows of a file with a saved model",
    "evaluate": "measure a tree: accuracy, confusion matrix, size and important attributes",
    "curve": "tabulate and plot accuracy by depth, size limit or training size",
    "analysis": "rebuild analysis.pdf",
    "diff": "compare two .tree files, whatever their branch order",
    "check": "tell whether .tree files are correct under some way of breaking ties",
    "explain": "show the entropy and every attribute's gain, node by node",
    "rules": "print a tree as if-then rules",
    "draw": "draw a tree, or its decision regions, as SVG or PDF",
}
ERROR, INTERRUPTED = 2, 130


def main() -> int:
    """Run the subcommand on the command line, and return its exit status."""
    name, *arguments = sys.argv[1:] or [""]
    if name in COMMANDS:
        return run_command(name, arguments, f"dtree {name}")
    listing = "".join(f"  {command:<10}{summary}\n" for command, summary in COMMANDS.items())
    overview = f"Usage: dtree COMMAND ...\n\n{listing}\n`dtree COMMAND --help` tells more."
    if name in ("-h", "--help", "--version"):
        print(f"dtree {__version__}" if name == "--version" else overview)
        return 0
    if name:
        print(f"Error, no command {shown(name)}{suggestion(name, list(COMMANDS))}", file=sys.stderr)
    print(overview, file=sys.stderr)
    return ERROR


def run_command(name: str, arguments: list[str], program: str) -> int:
    """Run the command `name`, called as `program`, on `arguments`; return its exit status."""
    gc.disable()  # Nothing here forms many cycles, and looking for them is a third of a large run.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    parallel.enable()
    progress.enable(True)
    parser = Parser(program, COMMANDS[name])
    try:
        command = import_module(f"dtree.cli.{name}")
        command.add_arguments(parser)
        status: int = command.run(parser.read(arguments)) or 0
        console.print_notes()
        sys.stdout.flush()
        gc.freeze()  # Else Python looks for cycles once more as it exits.
        return status
    except UsageError as error:
        message, status = f"Error, {error}\n{parser.short_usage}", ERROR
    except DtreeError as error:
        message, status = str(error), ERROR
    except KeyboardInterrupt:
        message, status = "Interrupted", INTERRUPTED
    except MemoryError:
        message, status = "Error, out of memory; use fewer rows or columns", ERROR
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Nothing more can go out.
        if isinstance(error, BrokenPipeError):  # The reader, such as `head`, has seen enough.
            return ERROR
        message, status = f"{error.filename or 'standard output'}: {error.strerror}", ERROR
    progress.clear()
    print(message, file=sys.stderr)
    return status
