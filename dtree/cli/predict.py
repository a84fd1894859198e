"""`dtree predict`: label new rows with a saved model."""

from argparse import Namespace
from functools import cache

from dtree.api import load_model
from dtree.cli import console, learning
from dtree.cli.parser import Parser
from dtree.experiments.reasons import Reason, reasons
from dtree.formats.tree_text import label_text
from dtree.id3.splits import quoted
from dtree.readers.loading import read_later_file


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("MODEL FILE")
    add = parser.add_argument
    add("model", metavar="MODEL", help="a file from `dtree run --save`")
    add("file", metavar="FILE", help="ARFF or CSV rows, with or without a class column")
    add("--probabilities", action="store_true", help="add each class's share of the row's leaf")
    add("--why", action="store_true", help="add the branches that the row took")
    parser.add_json()
    learning.add_file_options(parser)


def run(args: Namespace) -> None:
    """Print a line for each row of the file in `args`."""
    tree = load_model(args.model)
    data = read_later_file(
        args.file, tree.needed_schema(), learning.read_options(args), scored=False
    )
    console.note(*data.notes)

    @cache
    def entry(reason: Reason) -> dict[str, object]:
        """Return the JSON for rows with this `reason`."""
        fields: dict[str, object] = {"label": reason.label}
        if args.probabilities:
            fields["probabilities"] = dict(zip(tree.target.values, reason.shares))
        if args.why:
            fields.update(path=reason.path, missing=reason.missing)
        return fields

    @cache
    def line(reason: Reason) -> str:
        """Return the line for rows with this `reason`, with tabs between its parts."""
        parts = [quoted(reason.label) if "\t" in reason.label else label_text(reason.label)]
        if args.probabilities:
            parts += map("{}={:.3f}".format, map(quoted, tree.target.values), reason.shares)
        if args.why:
            parts.append(", ".join(reason.path) or "(the tree is one leaf)")
            if reason.missing:
                parts[-1] += (
                    f" (largest branch for missing {', '.join(map(quoted, reason.missing))})"
                )
        return "\t".join(parts)

    if args.json:
        console.print_json({"rows": list(map(entry, reasons(tree, tree.conform(data))))})
    elif args.probabilities or args.why:
        console.print_lines(map(line, reasons(tree, tree.conform(data))), exact=True)
    else:
        console.print_lines(map(label_text, tree.predict(data)), exact=True)
