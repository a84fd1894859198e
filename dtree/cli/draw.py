"""`dtree draw`: a picture of a tree, or of its decision regions."""

import os
from argparse import Namespace

from dtree.cli import console, learning, trees
from dtree.cli.parser import Parser, UsageError, positive_integer
from dtree.drawing.output import check_format, render
from dtree.drawing.regions import check_plane, regions_picture
from dtree.drawing.shapes import Picture
from dtree.drawing.tree_picture import cut_notice, fitting_levels, tree_picture
from dtree.files import replace_files
from dtree.formats.model_file import is_model
from dtree.formats.tree_reader import guess_classes, read_tree
from dtree.id3.node import Node


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.set_usage("MODEL | FILE.tree | dataset [depth] -o FILE.svg|.pdf")
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="a .svg or .pdf file (default: output/NAME.svg)")
    add("--output-dir", default="output", metavar="DIR", help="the folder of that default")
    add("--title", metavar="TEXT", help="the picture's title (default: the file's name)")
    add("--regions", action="store_true", help="plot the training rows over the decision regions")
    add(
        "--levels",
        type=positive_integer,
        metavar="N",
        help="draw down to depth N (default: what fits)",
    )
    learning.add_arguments(parser)


def run(args: Namespace) -> None:
    """Write the picture of the tree that the arguments ask for."""
    name, extension = os.path.splitext(os.path.basename(args.dataset or ""))
    path = args.output or os.path.join(args.output_dir, name + ".svg")
    check_format(path)
    title = name if args.title is None else args.title
    if args.regions:
        picture = _regions(args, title)
    else:
        root: Node
        if extension == ".tree":
            trees.refuse_learning_options(args)
            root = written = read_tree(args.dataset)
            target, estimates = guess_classes(written), {}
        else:
            tree = trees.tree_to_show(args)
            root, target, estimates = tree.root, tree.target, tree.adjusted_probabilities()
        levels = args.levels or fitting_levels(root)
        picture = tree_picture(root, target, title, levels, estimates)
        if notice := cut_notice(root, levels):
            console.note(f"{notice} --levels shows more.")
    replace_files([(path, render(picture, path))])
    if not args.output:
        console.note(f"Wrote {path}")


def _regions(args: Namespace, title: str) -> Picture:
    """Return the titled picture of the training rows and regions that the arguments ask for."""
    if args.dataset and (args.dataset.endswith(".tree") or is_model(args.dataset)):
        raise UsageError("--regions plots training rows, so it needs a data set")
    task = learning.Task(args, test_fraction=0)
    train = task.training_set()
    check_plane(train)
    return regions_picture(
        task.learn(train).root, train, title + ": training rows" * (args.title is None)
    )
