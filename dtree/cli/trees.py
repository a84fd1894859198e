"""Getting the tree that a command is to show: a saved model, or one learned from a data set."""

from argparse import Namespace

from dtree.api import load_model
from dtree.cli import learning
from dtree.cli.parser import UsageError
from dtree.formats.model_file import is_model
from dtree.id3.options import Options
from dtree.tree import DecisionTree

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
    """Refuse arguments that say how to learn, given that the tree is learned already."""
    if learning.given(args, _FOR_LEARNING) or args.auto:
        raise UsageError(
            f"{args.dataset} is a finished tree; leave out the depth and the options for learning"
        )


def saved_tree(args: Namespace) -> DecisionTree | None:
    """Return the saved model that the arguments name, or None if they name a data set."""
    if args.dataset is None or not is_model(args.dataset):
        return None
    refuse_learning_options(args)
    return load_model(args.dataset)


def tree_to_show(args: Namespace) -> DecisionTree:
    """Return the saved model that the arguments name, or else the tree for all their rows."""
    if tree := saved_tree(args):
        return tree
    task = learning.Task(args, test_fraction=0)
    return task.learn(task.training_set())
