"""`dtree predict`: label new rows with a saved model."""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence

from dtree.api import load_model
from dtree.cli import learning
from dtree.cli.console import Console, json_text
from dtree.cli.parser import Parser, UsageError
from dtree.data.attribute import Attribute, look_up
from dtree.data.schema import find_column
from dtree.data.text import without_padding
from dtree.explaining.reasons import Reason, reasons
from dtree.files import replace_files
from dtree.formats.spreadsheet import csv_cell, csv_line
from dtree.formats.tree_text import label_text
from dtree.id3.splits import quoted
from dtree.readers.data_files import open_table
from dtree.readers.new_rows import read_new_table
from dtree.readers.table import DecimalMarks, Table


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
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
    parser.add_example("model.json new.csv", "Print a label for each row.")
    parser.add_example(
        "model.json new.csv --csv --keep id --probabilities -o scored.csv",
        "Write each row's id, its label and the probability of each class.",
    )


def run(args: Namespace, console: Console) -> None:
    """Label each row of the file that `args` name, on the `console` or in an output file."""
    if args.json and args.csv:
        raise UsageError("choose one of --csv and --json")
    if args.keep and not args.csv:
        raise UsageError("--keep needs --csv")
    tree = load_model(args.model)
    options = learning.read_options(args).checked()
    schema = tree.needed_schema()
    table = open_table(args.file, options, schema)
    kept = _kept_columns(table, args.keep)
    data = tree.conform(read_new_table(table, schema, options, scored=False))
    console.note(*data.notes)

    # Many rows share each reason, so what is said of it is worked out only once.
    row_reasons = reasons(tree, data, with_paths=args.why)
    lines: Iterable[str]
    if args.csv:
        lines = _csv_lines(args, tree.target, kept, row_reasons)
    elif args.json:
        entries = {reason: _json_entry(args, tree.target, reason) for reason in set(row_reasons)}
        lines = [json_text({"rows": look_up(entries, row_reasons)})]
    else:
        texts = {reason: _text_line(args, tree.target, reason) for reason in set(row_reasons)}
        lines = look_up(texts, row_reasons)

    if args.output:
        text = "".join([line + "\n" for line in lines])
        replace_files([(args.output, text.encode())])
    else:
        console.print_lines(lines, exact=True)


def _kept_columns(table: Table, names: Sequence[str]) -> dict[str, Sequence[str]]:
    """Return each row's text in those columns of `table` whose `names` were given to --keep."""
    if not names:
        return {}
    own_names = [find_column(name, table.names, "--keep") for name in names]
    cells = table.read_cells(table.rows, own_names, own_names, DecimalMarks())
    columns = {}
    for name in own_names:
        texts = cells[name].texts
        if not table.declared:
            texts = [without_padding(text) for text in texts]
        columns[name] = look_up([*texts, ""], cells[name].column)  # The last is for missing cells.
    return columns


def _json_entry(args: Namespace, target: Attribute, reason: Reason) -> dict[str, object]:
    """Return one row's prediction, as --json prints it.

    Args:
        args: The command's arguments, which may ask for --probabilities and --why.
        target: The class attribute.
        reason: The row's label, with its probabilities and its path through the tree.
    """
    entry: dict[str, object] = {"label": reason.label}
    if args.probabilities:
        entry["probabilities"] = dict(zip(target.values, reason.probabilities))
    if args.why:
        entry["path"] = reason.path
        entry["missing"] = reason.missing
    return entry


def _text_line(args: Namespace, target: Attribute, reason: Reason) -> str:
    """Return one row's prediction, as a line with tabs between its parts.

    Args:
        args: The command's arguments, which may ask for --probabilities and --why.
        target: The class attribute.
        reason: The row's label, with its probabilities and its path through the tree.
    """
    parts = [label_text(reason.label)]
    if args.probabilities:
        for label, probability in zip(target.values, reason.probabilities):
            parts.append(f"{quoted(label)}={probability:.3f}")
    if args.why:
        parts.append(reason.why())
    if len(parts) > 1 and "\t" in reason.label:  # Its tab would be taken for a separator.
        parts[0] = quoted(reason.label)
    return "\t".join(parts)


def _csv_lines(
    args: Namespace, target: Attribute, kept: dict[str, Sequence[str]], row_reasons: list[Reason]
) -> Iterator[str]:
    """Yield the CSV header, and then a line for each row: its kept cells, then its prediction.

    Args:
        args: The command's arguments, which may ask for --probabilities and --why.
        target: The class attribute.
        kept: The columns that --keep copies from the input, by name.
        row_reasons: Each row's label, with its probabilities and its path through the tree.
    """
    added_names = [target.name]
    if args.probabilities:
        added_names += [f"P({label})" for label in target.values]
    if args.why:
        added_names.append("why")
    # A kept column may be the true class, whose name the predicted one has taken.
    kept_names = [f"{name} (given)" if name in added_names else name for name in kept]
    yield csv_line([*kept_names, *added_names])

    predictions = {reason: csv_line(_added_cells(args, reason)) for reason in set(row_reasons)}
    kept_columns = [map(csv_cell, column) for column in kept.values()]
    prediction_column = look_up(predictions, row_reasons)
    rows = zip(*kept_columns, prediction_column)
    yield from map(",".join, rows)


def _added_cells(args: Namespace, reason: Reason) -> list[str]:
    """Return as cells the label in `reason`, then any probabilities and path that `args` want."""
    cells = [reason.label]
    if args.probabilities:
        cells += [f"{probability:.12g}" for probability in reason.probabilities]
    if args.why:
        cells.append(reason.why())
    return cells
