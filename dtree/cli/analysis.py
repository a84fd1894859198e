"""`dtree analysis`: rebuild the report."""

from argparse import Namespace

from dtree.cli import console
from dtree.cli.parser import Parser
from dtree.drawing.pdf import pdf_bytes
from dtree.files import replace_files
from dtree.report.text import write_report


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    add = parser.add_argument
    add("-o", "--output", default="analysis.pdf", metavar="FILE", help="(default: analysis.pdf)")
    add(
        "--input-dir", default="input", metavar="DIR", help="where the samples are (default: input)"
    )


def run(args: Namespace) -> None:
    """Write the report where the arguments say."""
    replace_files([(args.output, pdf_bytes(write_report(args.input_dir)))])
    console.note(f"Wrote {args.output}")
