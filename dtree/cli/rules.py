"""`dtree rules`: print a tree as if-then rules."""

from argparse import Namespace

from dtree.cli import console, learning
from dtree.cli.parser import Parser
from dtree.formats.model_file import json_value
from dtree.formats.rules import Clause, rules
from dtree.formats.tree_text import counts_order, counts_text
from dtree.id3.node import Node
from dtree.id3.splits import quoted


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("dataset [depth]")
    parser.add_json()
    learning.add_arguments(parser)


def run(args: Namespace) -> None:
    """Learn the tree that `args` ask for, and print its rules."""
    task = learning.Task(args, test_fraction=0)
    train = task.training_set()
    found = rules(task.learn(train).root)
    if args.json:
        entries = [_entry(*rule) for rule in found]
        console.print_json({"classes": train.target.values, "rules": entries})
    else:
        console.note(
            counts_order(train.target.values)
            + " A value that training did not have counts as missing."
        )
        console.print_lines(_line(*rule) for rule in found)


def _line(leaf: Node, clauses: dict[str, Clause]) -> str:
    """Return the rule that `clauses` lead to `leaf`."""
    premise = " AND ".join([clause.text for clause in clauses.values()]) or "true"
    return f"IF {premise} THEN {quoted(leaf.label)} {counts_text(leaf.counts)}"


def _entry(leaf: Node, clauses: dict[str, Clause]) -> dict[str, object]:
    """Return the JSON for the rule that `clauses` lead to `leaf`."""
    conditions = [
        {"attribute": name, "test": test, "value": json_value(value), "or_missing": each.or_missing}
        for name, each in clauses.items()
        for test, value in each.conditions
    ]
    return {"if": conditions, "label": leaf.label, "counts": leaf.counts}
