"""`dtree samples`: copy the bundled data sets."""

from argparse import Namespace
from pathlib import Path

from dtree.cli.console import Console
from dtree.cli.parser import Parser
from dtree.errors import plural
from dtree.files import replace_files

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the folder inside the package; a clone has it beside the package.
SAMPLES = _PACKAGE / "input" if (_PACKAGE / "input").is_dir() else _PACKAGE.parent / "input"


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.add_argument(
        "--input-dir", default="input", metavar="DIR", help="where to copy them (default: input)"
    )
    parser.add_example("--input-dir data", "Copy the samples into data/, and overwrite nothing.")


def run(args: Namespace, console: Console) -> None:
    """Copy each sample that the folder in `args` lacks, and say how many on the `console`."""
    folder = Path(args.input_dir)
    samples = sorted(path for path in SAMPLES.iterdir() if path.is_file())
    new_samples = [sample for sample in samples if not (folder / sample.name).exists()]
    replace_files([(str(folder / sample.name), sample.read_bytes()) for sample in new_samples])

    message = f"Copied {plural(len(new_samples), 'file')} to {folder}"
    if len(new_samples) < len(samples):
        message += f"; kept the {len(samples) - len(new_samples)} already there"
    console.print_lines([message])
