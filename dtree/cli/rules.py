"""`dtree rules`: print a tree as if-then rules, SQL or Python."""

from argparse import Namespace
from collections.abc import Sequence

from dtree.cli import console, learning, trees
from dtree.cli.parser import Parser, UsageError
from dtree.formats.model_file import json_value
from dtree.formats.python_module import python_lines
from dtree.formats.rules import Rule, rules
from dtree.formats.sql import sql_lines
from dtree.formats.tree_text import counts_order


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.set_usage("MODEL | dataset [depth]")
    explanation = "sql: one CASE expression; python: a module with predict(row)"
    parser.add_argument(
        "--format", choices=["text", "sql", "python"], default="text", help=explanation
    )
    parser.add_json()
    learning.add_arguments(parser)


def run(args: Namespace) -> None:
    """Print the rules of the tree that the arguments ask for."""
    if args.json and args.format != "text":
        raise UsageError(f"--json and --format {args.format} cannot go together")
    tree = trees.tree_to_show(args)
    root, estimates = tree.root, tree.adjusted_probabilities()
    if args.format == "sql":
        console.print_lines(list(sql_lines(root, tree.schema.conventions)), exact=True)
    elif args.format == "python":
        console.print_lines(python_lines(root, tree.needed_schema()))
    elif args.json:
        entries = [_entry(rule, estimates.get(rule.leaf, ())) for rule in rules(root)]
        console.print_json({"classes": tree.target.values, "rules": entries})
    else:
        console.note(counts_order(tree.target.values) + " An unseen value counts as missing.")
        console.print_lines(rule.text(estimates.get(rule.leaf, ())) for rule in rules(root))


def _entry(rule: Rule, probabilities: Sequence[float]) -> dict[str, object]:
    """Return the JSON for a rule, with its probabilities if they are not plain shares."""
    conditions = [
        {
            "attribute": attribute.name,
            "test": test,
            "value": json_value(value),
            "or_missing": or_missing,
        }
        for attribute, its_conditions, or_missing, _ in rule.clauses
        for test, value in its_conditions
    ]
    entry: dict[str, object] = {
        "if": conditions,
        "label": rule.leaf.label,
        "counts": rule.leaf.counts,
    }
    return {**entry, "probabilities": probabilities} if probabilities else entry
