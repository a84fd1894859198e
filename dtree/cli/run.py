"""`dtree run`, the lab's command."""

import os
from argparse import Namespace

from dtree.cli import console, learning
from dtree.cli.parser import Parser
from dtree.files import replace_files
from dtree.formats.tree_text import labels_text, tree_text
from dtree.tree import DecisionTree


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.set_usage(
        "dataset [depth]",
        "dataset - base name of input arff files in the input/ folder",
        "depth (optional) - maximum depth of tree, set as a positive integer value",
    )
    add = parser.add_argument
    add("--output-dir", default="output", metavar="DIR", help="where to write (default: output)")
    add("--save", metavar="MODEL", help="also write the tree as JSON, for `dtree predict`")
    learning.add_arguments(parser)


def run(args: Namespace) -> None:
    """Train a tree, label the test rows, write both files and print the accuracy."""
    task = learning.Task(args)  # It finds the files, and opens an ARFF one with read_arff.
    train = task.training_set()
    tree = DecisionTree.from_options(task.options(train)).train(train)
    test = task.test_set(tree.needed_schema())
    labels = tree.predict(test)

    stem = os.path.join(args.output_dir, task.name)
    files = [(stem + ".tree", tree_text(tree.root)), (stem + ".labels", labels_text(labels))]
    if args.save:
        from dtree.formats.model_file import Model, model_text

        files.append((args.save, model_text(Model(tree.root, tree.schema, tree.options))))
    replace_files([(path, text.encode()) for path, text in files])

    correct, total = test.score(labels)
    share = f"{correct / total:.2f}" if total else "n/a"
    console.print_lines([f"Accuracy: {share} ({correct} out of {total} correct)"])
