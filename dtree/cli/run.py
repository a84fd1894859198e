"""`dtree run`, the lab's command."""

import os
from argparse import Namespace

from dtree.cli import console, learning
from dtree.cli.parser import Parser
from dtree.formats.tree_text import labels_text


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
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
    """Train, test and write the outputs, as `args` say."""
    task = learning.Task(args)
    train, test = task.both_sets()
    tree = task.learn(train)
    labels = tree.predict(test)
    stem = os.path.join(args.output_dir, task.name)
    files = [(stem + ".tree", str(tree)), (stem + ".labels", labels_text(labels))]
    if args.save:
        from dtree.formats.model_file import Model, model_text

        files.append((args.save, model_text(Model(tree.root, tree.schema, tree.options))))
    console.write([(path, text.encode()) for path, text in files], task.paths)
    correct, total = test.score(labels)
    share = f"{correct / total:.2f}" if total else "n/a"
    console.print_lines([f"Accuracy: {share} ({correct} out of {total} correct)"])
