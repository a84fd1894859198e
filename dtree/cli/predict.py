"""`dtree predict`: label new rows with a saved model."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain

from dtree.api import load_model
from dtree.cli import console, learning
from dtree.cli.parser import Parser, UsageError
from dtree.data.attribute import Attribute
from dtree.explaining.reasons import Reason, reasons
from dtree.files import replace_files
from dtree.formats.spreadsheet import csv_cell, csv_line
from dtree.formats.tree_text import label_text
from dtree.id3.splits import quoted
from dtree.readers.loading import open_table, read_as_written, read_later_table


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.set_usage("MODEL FILE")
    add = parser.add_argument
    add("model", metavar="MODEL", help="a file from `dtree train` or `dtree run --save`")
    add("file", metavar="FILE", help="ARFF or CSV rows, with or without a class column")
    add("--probabilities", action="store_true", help="add the probability of each class")
    add("--why", action="store_true", help="add the branches that the row took")
    add("--csv", action="store_true", help="print CSV, with a header")
    add(
        "--keep",
        action="append",
        default=[],
        metavar="COLUMN",
        help="with --csv: copy a column (repeatable)",
    )
    add("-o", "--output", metavar="FILE", help="write to a file instead of printing")
    parser.add_json()
    learning.add_file_options(parser)


def run(args: Namespace) -> None:
    """Print, or write, a line for each row of the file in the arguments."""
    if args.json and args.csv:
        raise UsageError("choose one of --csv and --json")
    if args.keep and not args.csv:
        raise UsageError("--keep needs --csv")
    tree, options = load_model(args.model), learning.read_options(args)
    schema = tree.needed_schema()
    table = open_table(args.file, options, schema)
    kept = read_as_written(table, args.keep, "--keep")
    data = tree.conform(read_later_table(table, schema, options, scored=False))
    console.note(*data.notes)
    found = reasons(tree, data, with_paths=args.why)
    if args.csv:
        lines = _csv_lines(args, tree.target, kept, found)
    elif args.json:
        entries = map(cache(partial(_entry, args, tree.target)), found)
        lines = iter([console.json_text({"rows": list(entries)})])
    else:
        lines = map(cache(partial(_line, args, tree.target)), found)
    if args.output:
        replace_files([(args.output, "".join([line + "\n" for line in lines]).encode())])
    else:
        console.print_lines(lines, exact=True)


def _entry(args: Namespace, target: Attribute, reason: Reason) -> dict[str, object]:
    """Return the JSON that the arguments ask for, for rows with a reason about the target."""
    fields: dict[str, object] = {"label": reason.label}
    if args.probabilities:
        fields["probabilities"] = dict(zip(target.values, reason.probabilities))
    if args.why:
        fields.update(path=reason.path, missing=reason.missing)
    return fields


def _line(args: Namespace, target: Attribute, reason: Reason) -> str:
    """Return the line that the arguments ask for, for rows with a reason about the target."""
    parts = [label_text(reason.label)]
    if args.probabilities:
        parts += map("{}={:.3f}".format, map(quoted, target.values), reason.probabilities)
    if args.why:
        parts.append(reason.why())
    if len(parts) > 1 and "\t" in reason.label:
        parts[0] = quoted(reason.label)
    return "\t".join(parts)


def _csv_lines(
    args: Namespace, target: Attribute, kept: dict[str, Sequence[str]], found: list[Reason]
) -> Iterator[str]:
    """Return the CSV for the arguments: kept columns, then what was found of the target."""
    added = [
        target.name,
        *(f"P({each})" for each in target.values if args.probabilities),
        *["why"] * args.why,
    ]
    header = [*(f"{name} (given)" if name in added else name for name in kept), *added]

    @cache
    def ending(reason: Reason) -> str:
        """Return the added cells of rows with a reason."""
        numbers = (f"{each:.12g}" for each in reason.probabilities if args.probabilities)
        return csv_line([reason.label, *numbers, *[reason.why()] * args.why])

    columns = (map(csv_cell, column) for column in kept.values())
    return chain([csv_line(header)], map(",".join, zip(*columns, map(ending, found))))
