"""Getting the tree that a command is to show: a saved model, or one learned from a data set."""

from argparse import Namespace

from dtree.api import load_model
from dtree.cli import learning
from dtree.cli.console import Console
from dtree.cli.parser import UsageError
from dtree.formats.model_file import is_model
from dtree.id3.options import Options
from dtree.tree import DecisionTree

# The arguments that make sense only while a tree is being learned.
_FOR_LEARNING = (
    *Options._fields,
    "test_fraction",
    "folds",
    "class_name",
    "ignore",
    "nominal",
    "numeric",
)


def refuse_learning_options(args: Namespace) -> None:
    """Raise an error if `args` say how to learn a tree, since the one that they name is learned."""
    if learning.given(args, _FOR_LEARNING) or args.auto:
        raise UsageError(
            f"{args.dataset} is a finished tree; leave out the depth and the options for learning"
        )


def saved_tree(args: Namespace) -> DecisionTree | None:
    """Return the saved model that `args` name, or None if they name a data set."""
    if args.dataset is None or not is_model(args.dataset):
        return None
    refuse_learning_options(args)
    return load_model(args.dataset)


def tree_to_show(args: Namespace, console: Console) -> DecisionTree:
    """Return the saved model that `args` name, or else the tree for all of their data set.

    Notes on how the data was read go to the `console`.
    """
    tree = saved_tree(args)
    if tree is not None:
        return tree
    task = learning.Task(args, console, test_fraction=0)
    return task.learn(task.training_set())
