"""`dtree draw`: a picture of a tree, or of its decision regions."""

import os
from argparse import Namespace

from dtree.cli import learning, trees
from dtree.cli.console import Console
from dtree.cli.parser import Parser, UsageError, positive_integer
from dtree.drawing.output import check_format, render
from dtree.drawing.regions import check_plane, regions_picture
from dtree.drawing.shapes import Picture
from dtree.drawing.tree_picture import cut_notice, fitting_levels, tree_picture
from dtree.files import replace_files
from dtree.formats.model_file import is_model
from dtree.formats.tree_reader import guess_classes, read_tree
from dtree.id3.estimates import Estimates
from dtree.id3.node import Node


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("MODEL | FILE.tree | dataset [depth] -o FILE.svg|.pdf")
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="a .svg or .pdf file (default: output/NAME.svg)")
    add("--output-dir", default="output", metavar="DIR", help="where to write if there is no -o")
    add("--title", metavar="TEXT", help="the picture's title (default: the file's name)")
    add("--regions", action="store_true", help="plot the training rows over the decision regions")
    add(
        "--levels",
        type=positive_integer,
        metavar="N",
        help="draw down to depth N (default: as many levels as are easy to read)",
    )
    learning.add_arguments(parser)
    parser.add_example("tennis", "Learn the tennis tree, and draw it in output/tennis.svg.")
    parser.add_example('model.json --title "Who leaves?" -o tree.pdf', "Draw a saved model.")
    parser.add_example(
        "partial_overlap 3 --regions", "Show how a tree of depth 3 divides the plane."
    )


def run(args: Namespace, console: Console) -> None:
    """Write the picture that `args` ask for. Any notes go to the `console`."""
    name, _ = os.path.splitext(os.path.basename(args.dataset or ""))
    path = args.output or os.path.join(args.output_dir, name + ".svg")
    check_format(path)

    if args.regions:
        title = f"{name}: training rows" if args.title is None else args.title
        picture = _draw_regions(args, title, console)
    else:
        title = name if args.title is None else args.title
        picture = _draw_tree(args, title, console)

    replace_files([(path, render(picture, path))])
    if not args.output:
        console.note(f"Wrote {path}")


def _draw_tree(args: Namespace, title: str, console: Console) -> Picture:
    """Return the tree that `args` name, drawn under a `title`. Any notes go to the `console`."""
    root: Node
    estimates: Estimates
    if _names_tree_file(args):
        trees.refuse_learning_options(args)
        root = read_tree(args.dataset)
        target = guess_classes(root)
        estimates = {}
    else:
        tree = trees.tree_to_show(args, console)
        root = tree.root
        target = tree.target
        estimates = tree.adjusted_probabilities()

    levels = args.levels or fitting_levels(root)
    notice = cut_notice(root, levels)
    if notice:
        console.note(f"{notice} --levels shows more.")
    return tree_picture(root, target, title, levels, estimates)


def _draw_regions(args: Namespace, title: str, console: Console) -> Picture:
    """Return the regions that `args` ask for, under a `title`. Any notes go to the `console`."""
    if _names_tree_file(args) or (args.dataset and is_model(args.dataset)):
        raise UsageError("--regions plots training rows, so it needs a data set")
    task = learning.Task(args, console, test_fraction=0)
    training_set = task.training_set()
    check_plane(training_set)
    return regions_picture(task.learn(training_set).root, training_set, title)


def _names_tree_file(args: Namespace) -> bool:
    """Return whether `args` name a .tree file, rather than a saved model or a data set."""
    return args.dataset is not None and args.dataset.endswith(".tree")
