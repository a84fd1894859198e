"""`dtree run`, the lab's command: read, train, predict, write."""

import os
from argparse import Namespace

from dtree.cli import learning
from dtree.cli.console import Console
from dtree.cli.parser import Parser
from dtree.files import replace_files
from dtree.formats.tree_text import labels_text, tree_text
from dtree.tree import DecisionTree


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage(
        "dataset [depth]",
        "dataset - base name of input arff files in the input/ folder",
        "depth (optional) - maximum depth of tree, set as a positive integer value",
    )
    parser.add_argument(
        "--output-dir", default="output", metavar="DIR", help="where to write (default: output)"
    )
    parser.add_argument(
        "--save", metavar="MODEL", help="also write the tree as JSON, for `dtree predict`"
    )
    learning.add_arguments(parser)
    parser.add_example("heart 5", "Learn a tree of depth 5 from input/heart_train.arff.")
    parser.add_example(
        "diabetes --prune --output-dir answers", "Learn a pruned tree, and write it in answers/."
    )


def run(args: Namespace, console: Console) -> None:
    """Learn and test the tree that `args` ask for, and print its accuracy on the `console`."""
    task = learning.Task(args, console)  # It finds the files; readers/arff.py reads an ARFF one.
    training_set = task.training_set()
    options = task.options(training_set)
    tree = DecisionTree.from_options(options).train(training_set)

    test_set = task.test_set(tree.needed_schema())
    labels = tree.predict(test_set)

    stem = os.path.join(args.output_dir, task.name)
    outputs = [
        (stem + ".tree", tree_text(tree.root).encode()),
        (stem + ".labels", labels_text(labels).encode()),
    ]
    if args.save:
        # The lab's own command saves no model, and starts sooner without this import.
        from dtree.formats.model_file import Model, model_text

        model = Model(tree.root, tree.schema, tree.options)
        outputs.append((args.save, model_text(model).encode()))
    replace_files(outputs)

    correct, total = test_set.score(labels)
    accuracy = f"{correct / total:.2f}" if total else "n/a"
    console.print_lines([f"Accuracy: {accuracy} ({correct} out of {total} correct)"])
