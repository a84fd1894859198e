"""`dtree analysis`: run the lab's experiments, and write the report."""

from argparse import Namespace

from dtree.cli.console import Console
from dtree.cli.parser import Parser
from dtree.drawing.pdf import pdf_bytes
from dtree.files import replace_files
from dtree.report.text import write_report


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.add_argument(
        "-o",
        "--output",
        default="analysis.pdf",
        metavar="FILE",
        help="the PDF file to write (default: analysis.pdf)",
    )
    parser.add_argument(
        "--input-dir", default="input", metavar="DIR", help="where the samples are (default: input)"
    )
    parser.add_example("-o report.pdf", "Measure every figure afresh, and write report.pdf.")


def run(args: Namespace, console: Console) -> None:
    """Write the report where `args` say, and note that on the `console`."""
    pages = write_report(args.input_dir)
    replace_files([(args.output, pdf_bytes(pages))])
    console.note(f"Wrote {args.output}")
