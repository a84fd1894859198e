"""`dtree draw`: a picture of a tree, or of its decision regions."""

import os
from argparse import Namespace

from dtree.cli import console, learning
from dtree.cli.parser import Parser, positive_integer
from dtree.drawing.output import check_format, render
from dtree.drawing.regions import check_plane, regions_picture
from dtree.drawing.tree_picture import cut_notice, fitting_levels, tree_picture
from dtree.files import replace_files


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("dataset [depth] -o FILE.svg|.pdf")
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="a .svg or .pdf file (default: output/NAME.svg)")
    add("--output-dir", default="output", metavar="DIR", help="the folder of that default")
    add("--regions", action="store_true", help="plot the training rows over the decision regions")
    add(
        "--levels",
        type=positive_integer,
        metavar="N",
        help="draw down to depth N (default: what fits)",
    )
    learning.add_arguments(parser)


def run(args: Namespace) -> None:
    """Learn the tree that `args` ask for, and write its picture."""
    task = learning.Task(args, test_fraction=0)
    path = args.output or os.path.join(args.output_dir, task.name + ".svg")
    check_format(path)
    train = task.training_set()
    if args.regions:
        check_plane(train)
        picture = regions_picture(task.learn(train).root, train, f"{task.name}: training rows")
    else:
        tree = task.learn(train)
        levels = args.levels or fitting_levels(tree.root)
        picture = tree_picture(tree.root, tree.target, task.name, levels)
        if notice := cut_notice(tree.root, levels):
            console.note(f"{notice} --levels shows more.")
    replace_files([(path, render(picture, path))])
    if not args.output:
        console.note(f"Wrote {path}")
