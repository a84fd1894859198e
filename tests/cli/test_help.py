"""Each command's help: it has an example, and offers only what the command accepts."""

import re
import shlex
from importlib import import_module

import pytest

from dtree.cli.console import Console
from dtree.cli.main import COMMANDS
from dtree.cli.parser import Parser, UsageError
from dtree.errors import DtreeError

# Arguments with which each command runs, in the folder that the fixture `in_folder` makes.
USUAL_ARGUMENTS = {
    "run": "t.csv",
    "explain": "t.csv",
    "curve": "t.csv",
    "analysis": "--input-dir nowhere",  # This spares the time of writing the report.
    "samples": "",
    "check": "t.csv --tree t.tree",
    "diff": "t.tree t.tree",
    "grade": "class --case toy",
    "exam": "heart",  # The name is taken, which spares the time of making an exam.
    "train": "t.csv",
    "predict": "t.json t.csv",
    "evaluate": "t.csv",
    "rules": "t.csv",
    "draw": "t.csv",
}
# What follows an option. Any other takes its first choice, or else the number 2.
VALUES = {
    "--case": "tennis",
    "--class": "class",
    "--confidence": "0.1 --prune",
    "--encoding": "utf-8",
    "--keep": "x --csv",
    "--node": "root",
    "--probability": "a --format sql",
    "--python": "python --run",
    "--repeats": "2 --by size",
    "--separator": ",",
    "--test-fraction": "0.5",
    "--timeout": "60 --run",
    "--tree": "t.tree",
}


@pytest.fixture
def in_folder(work, monkeypatch):
    """Make the working folder one that holds a table, its tree, its model and a submission."""
    rows = [f"{number % 7}.5,{number % 5}.5,{'ab'[number % 7 > 3]}" for number in range(24)]
    work.write("t.csv", "\n".join(["x,y,class", *rows]))
    work.ok("run", "t.csv", "--output-dir", ".", "--save", "t.json")
    (work.path / "class" / "ann").mkdir(parents=True)
    work.write("class/ann/run_dtree.py", "")
    monkeypatch.chdir(work.path)


def load_command(name):
    """Return a command's module, and a parser in which it has declared its arguments."""
    command = import_module(f"dtree.cli.{name}")
    parser = Parser(f"dtree {name}", COMMANDS[name])
    command.add_arguments(parser)
    return command, parser


def sample_uses(parser):
    """Yield each option of a parser as a user might type it, with a value if it takes one."""
    for action in parser._actions:
        if not action.option_strings or action.dest == "help":
            continue
        option = action.option_strings[-1]
        if option in VALUES:
            yield f"{option} {VALUES[option]}"
        elif action.nargs == 0:
            yield option
        elif action.choices:
            yield f"{option} {next(iter(action.choices))}"
        else:
            yield f"{option} 2"


def test_the_overview_lists_every_command(work):
    lines = work.ok("--help").splitlines()
    listed = [line.split()[0] for line in lines if line.startswith("  ")]
    assert listed == list(COMMANDS)
    assert len(listed) == 14


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_an_example_that_its_command_can_read(work, name):
    text = work.ok(name, "--help")
    assert text.startswith(f"usage: dtree {name}")
    examples = re.findall(rf"(?m)^  dtree {name}(.*)$", text)
    assert examples
    _, parser = load_command(name)
    for arguments in examples:
        parser.read(shlex.split(arguments))  # This raises an error if it cannot read them.


@pytest.mark.parametrize("name", COMMANDS)
def test_no_help_offers_an_option_that_its_command_refuses(in_folder, name):
    command, parser = load_command(name)
    refused = []
    for use in sample_uses(parser):
        arguments = f"{USUAL_ARGUMENTS[name]} {use}"
        if name == "check" and "--run" in use:  # A program is checked with no data set or tree.
            arguments = re.sub("--run.*", "--run class/ann", use)
        try:
            command.run(parser.read(arguments.split()), Console())
        except UsageError as error:
            refused.append(f"{use}: {error}")
        except DtreeError:
            pass  # The option was accepted, and only the sample value or the data did not suit.
    assert refused == []


def test_the_labs_help_is_short_and_says_where_the_rest_is(work):
    result = work.lab("--help")
    assert result.returncode == 0
    options = re.findall(r"(?m)^  (--[\w-]+)", result.stdout)
    assert options == ["--binary", "--min-leaf", "--prune"]
    assert "python run_dtree.py heart 5" in result.stdout
    assert "python -m dtree run" in result.stdout


def test_the_labs_command_accepts_the_options_that_its_help_leaves_out(work):
    arguments = ["heart", "--criterion", "gain-ratio", "--output-dir", "answers"]
    assert work.lab(*arguments).stdout == work.ok("run", *arguments)
