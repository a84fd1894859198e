"""`dtree train`: from a table to a saved model, with an honest account of it."""

import os
from argparse import Namespace

from dtree.cli import learning
from dtree.cli.console import Console
from dtree.cli.parser import Parser
from dtree.cli.train_report import report_lines
from dtree.experiments.account import account_of
from dtree.experiments.tuning import choose_and_estimate
from dtree.files import replace_files
from dtree.formats.model_file import Model, model_text
from dtree.tree import train_quickly


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("FILE [--class NAME] -o MODEL")
    parser.add_argument(
        "-o", "--output", metavar="MODEL", help="where to save the tree (default: output/NAME.json)"
    )
    parser.add_json()
    learning.add_arguments(parser, always_tunes=True)
    parser.add_example(
        "sales.csv --class churned -o model.json", "Learn who leaves, and save the tree."
    )
    parser.add_example("sales.csv --class churned --max-leaves 6", "Learn a tree for one slide.")


def run(args: Namespace, console: Console) -> None:
    """Tune a tree on every row as `args` say, save it, and report on the `console`."""
    task = learning.Task(args, console, test_fraction=0)
    data = task.training_set()
    options, measurements = choose_and_estimate(data, task.chosen, args.seed)
    tree = train_quickly(data, options)

    path = args.output or os.path.join("output", task.name + ".json")
    model = Model(tree.root, tree.schema, options)
    replace_files([(path, model_text(model).encode())])

    account = account_of(tree, data, measurements, task.files.options.ignore)
    if args.json:
        console.print_json({"model": path, **account})
    else:
        console.print_lines(report_lines(tree, account, path))
