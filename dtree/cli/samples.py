"""`dtree samples`: copy the bundled data sets."""

from argparse import Namespace
from pathlib import Path

from dtree.cli import console
from dtree.cli.parser import Parser
from dtree.errors import plural
from dtree.files import replace_files

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the folder inside the package; a clone has it beside the package.
SAMPLES = _PACKAGE / "input" if (_PACKAGE / "input").is_dir() else _PACKAGE.parent / "input"


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.add_argument("--input-dir", default="input", metavar="DIR", help="(default: input)")


def run(args: Namespace) -> None:
    """Copy each sample that the folder in the arguments does not have yet."""
    folder = Path(args.input_dir)
    samples = sorted(filter(Path.is_file, SAMPLES.iterdir()))
    new = [sample for sample in samples if not (folder / sample.name).exists()]
    replace_files([(str(folder / sample.name), sample.read_bytes()) for sample in new])
    kept = f"; kept the {len(samples) - len(new)} already there" if len(new) < len(samples) else ""
    console.print_lines([f"Copied {plural(len(new), 'file')} to {folder}{kept}"])
