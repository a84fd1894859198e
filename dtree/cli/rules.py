"""`dtree rules`: print a tree as if-then rules, SQL or Python."""

from argparse import Namespace
from collections.abc import Iterable, Iterator

from dtree.cli import learning, trees
from dtree.cli.console import Console
from dtree.cli.parser import Parser, UsageError
from dtree.data.attribute import Attribute
from dtree.errors import DtreeError, shown, suggestion
from dtree.formats.merged_rules import merged_rules
from dtree.formats.model_file import json_value
from dtree.formats.python_module import python_lines
from dtree.formats.rules import Rule, probability_text, rules
from dtree.formats.sql import sql_lines
from dtree.formats.tree_text import counts_order
from dtree.id3.estimates import probabilities
from dtree.id3.splits import quoted
from dtree.tree import DecisionTree


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("MODEL | dataset [depth]")
    parser.add_argument(
        "--format",
        choices=["text", "sql", "python"],
        default="text",
        help="sql is one expression, and python is a module with predict(row)",
    )
    parser.add_argument("--probability", metavar="CLASS", help="give the probability of this class")
    parser.add_json()
    learning.add_arguments(parser)
    parser.add_example("tennis", "Print the tree for the tennis data as if-then rules.")
    parser.add_example(
        "model.json --format sql --probability yes",
        "Print SQL that gives each row's probability of the class yes.",
    )


def run(args: Namespace, console: Console) -> None:
    """Print on the `console` the tree that `args` name, in the format that they ask for."""
    if args.json and args.format != "text":
        raise UsageError(f"--json and --format {args.format} cannot go together")
    if args.json and args.probability is not None:
        raise UsageError("--json and --probability cannot go together")
    tree = trees.tree_to_show(args, console)
    code = None if args.probability is None else _class_code(tree.target, args.probability)
    if args.format != "text":
        console.note(*_repeated_name_notes(tree))

    if args.format == "sql":
        console.print_lines(_sql(tree, code), exact=True)
    elif args.format == "python":
        estimates = probabilities(tree.root, tree.options)
        lines = python_lines(tree.root, tree.needed_schema(), estimates, args.probability)
        console.print_lines(lines)
    elif args.json:
        console.print_json({"classes": tree.target.values, "rules": _json_rules(tree)})
    else:
        console.note(counts_order(tree.target.values) + " An unseen value counts as missing.")
        console.print_lines(_label_rules(tree) if code is None else _probability_rules(tree, code))


def _class_code(target: Attribute, label: str) -> int:
    """Return the position of a `label` among the values of the `target`, or raise an error."""
    if label in target.codes:
        return target.codes[label]
    advice = suggestion(label, target.values)
    if not advice:
        advice = f"; name one such as {' or '.join(map(shown, target.values[:3]))}"
    raise DtreeError(f"--probability: the tree has no class {shown(label)}{advice}")


def _repeated_name_notes(tree: DecisionTree) -> Iterator[str]:
    """Yield a note for each column in the training file of `tree` that repeated another's name.

    The reader numbered such a column, so that a second `age` became `age.1`.
    """
    columns = set(tree.schema.conventions.columns)
    for name in tree.schema.conventions.columns:
        original, _, number = name.rpartition(".")
        if number.isdigit() and original in columns:
            yield (
                f"this code calls the repeated columns {shown(original)} and {shown(name)};"
                " give them those names in your table"
            )


def _sql(tree: DecisionTree, code: int | None) -> list[str]:
    """Return the lines of an SQL expression that gives the label that `tree` predicts.

    If `code` is the position of a class, the expression gives that class's probability instead.
    """
    if code is None:
        return sql_lines(tree.root, tree.needed_schema())
    estimates = probabilities(tree.root, tree.options)
    of_class = {node: estimate[code] for node, estimate in estimates.items()}
    return sql_lines(tree.root, tree.needed_schema(), of_class)


def _label_rules(tree: DecisionTree) -> Iterator[str]:
    """Yield a `tree`'s rules, with the label's probability unless the counts already tell it."""
    is_tuned = tree.options.counts_leaves
    found: Iterable[Rule] = merged_rules(tree.root) if is_tuned else rules(tree.root)
    estimates = tree.adjusted_probabilities()
    for rule in found:
        if estimates:
            yield rule.text(rule.probability(estimates, tree.target.codes[rule.label]))
        else:
            yield rule.text()


def _probability_rules(tree: DecisionTree, code: int) -> Iterator[str]:
    """Yield the rule for each leaf of `tree`, with the probability of class number `code`."""
    estimates = probabilities(tree.root, tree.options)
    label = quoted(tree.target.values[code])
    for rule in rules(tree.root):
        yield f"{rule.text()} P({label}){probability_text(rule.probability(estimates, code))}"


def _json_rules(tree: DecisionTree) -> list[dict[str, object]]:
    """Return the rule for each leaf of a `tree`, as --json prints it."""
    estimates = tree.adjusted_probabilities()
    entries: list[dict[str, object]] = []
    for rule in rules(tree.root):
        entry: dict[str, object] = {
            "if": _json_conditions(rule),
            "label": rule.label,
            "counts": rule.counts,
        }
        if estimates:
            entry["probabilities"] = estimates[rule.leaves[0]]
        entries.append(entry)
    return entries


def _json_conditions(rule: Rule) -> list[dict[str, object]]:
    """Return all the conditions of a `rule`, as --json prints them."""
    entries: list[dict[str, object]] = []
    for clause in rule.clauses:
        for test, operand in clause.conditions:
            entries.append(
                {
                    "attribute": clause.attribute.name,
                    "test": test,
                    "value": None if test in ("missing", "present") else json_value(operand),
                    "or_missing": clause.or_missing,
                }
            )
    return entries
