"""The data and learning options that commands share, declared once."""

from argparse import Namespace
from collections.abc import Iterable
from functools import partial
from typing import Any

from dtree.cli import console
from dtree.cli.parser import Parser, UsageError, number_between, positive_integer
from dtree.data.dataset import Dataset
from dtree.data.read_options import CHOICES, ReadOptions
from dtree.id3.options import CRITERIA, THRESHOLD_RULES, Options
from dtree.readers.data_files import DataFiles, NotFoundError, locate
from dtree.tree import DecisionTree


def add_file_options(parser: Parser) -> None:
    """Add to `parser` the options that settle how a file is spelled."""
    add = parser.add_argument_group("reading files").add_argument
    add("--encoding", metavar="NAME", help="the files' encoding (default: utf-8)")
    add("--header", choices=CHOICES["header"], help="CSV: whether the table has a header")
    add("--decimal", choices=CHOICES["decimal"], help="CSV: the decimal mark")
    add("--missing", action="append", metavar="WORD", help="CSV: another word for a missing cell")
    add(
        "--lookalikes", choices=CHOICES["lookalikes"], help="CSV: whether Yes and yes are one value"
    )


def add_arguments(parser: Parser) -> None:
    """Add to `parser` the data set, the depth, and every option of reading and learning."""
    add = parser.add_argument
    add("dataset", nargs="?", help="a name in the input folder, or the path of an ARFF or CSV file")
    add("max_depth", nargs="?", metavar="depth", type=positive_integer, help="the depth limit")

    add = parser.add_argument_group("data").add_argument
    add("--input-dir", default="input", metavar="DIR", help="where data sets are (default: input)")
    add("--test", metavar="FILE", help="the test file")
    add(
        "--test-fraction",
        type=partial(number_between, 0, 0.999999, "from 0 to below 1"),
        metavar="F",
        help="the share of a one-file data set to test on (default: 0.5)",
    )
    add("--seed", type=int, default=1, metavar="N", help="the seed of the shuffle (default: 1)")
    add("--class", dest="class_name", metavar="NAME", help="the column to predict")
    add("--ignore", action="append", metavar="NAME", help="leave a column out (repeatable)")
    add("--nominal", action="append", metavar="NAME", help="read a column as categories")
    add_file_options(parser)

    add = parser.add_argument_group("learning").add_argument
    add("--binary", action="store_const", const=True, help="ask about one nominal value at a time")
    add("--min-leaf", type=positive_integer, metavar="N", help="stop if a branch gets under N rows")
    add("--min-split", type=positive_integer, metavar="K", help="stop at a node with under K rows")
    add("--thresholds", choices=THRESHOLD_RULES, help="where thresholds go (default: midpoint)")
    add("--criterion", choices=CRITERIA, help="what a split is judged by (default: gain)")
    add("--prune", action="store_const", const=True, help="apply C4.5's error-based pruning")
    add(
        "--confidence",
        type=partial(number_between, 1e-12, 0.5, "above 0 and at most 0.5"),
        metavar="C",
        help="with --prune: lower prunes harder (default: 0.25)",
    )
    add("--auto", action="store_true", help="choose how to grow and prune by cross-validation")


def given(args: Namespace, names: Iterable[str]) -> dict[str, Any]:
    """Return those of the named arguments that the user gave."""
    return {name: value for name in names if (value := getattr(args, name, None)) is not None}


def read_options(args: Namespace) -> ReadOptions:
    """Return how the arguments say that files are to be read."""
    return ReadOptions(**given(args, ReadOptions._fields)).checked()


class Task:
    """A command's data set and learning options."""

    def __init__(self, args: Namespace) -> None:
        """Check the arguments, and open the data set that they name."""
        if args.dataset is None:
            raise UsageError("incorrect number of arguments")
        self.args, self.chosen = args, given(args, Options._fields)
        if args.confidence and not (args.prune or args.auto):
            raise UsageError("--confidence needs --prune")
        try:
            paths = locate(args.dataset, args.input_dir, args.test)
        except NotFoundError as error:
            raise UsageError(str(error)) from None
        self.name, self.paths = paths.name, [paths.train, paths.test]
        if paths.test and args.test_fraction is not None:
            raise UsageError(f"--test-fraction divides one file, but {paths.test} is the test set")
        fraction = 0.5 if args.test_fraction is None else args.test_fraction
        self.files = DataFiles(paths, read_options(args), fraction, args.seed)

    def training_set(self) -> Dataset:
        """Return the training rows, and note what was left out."""
        train = self.files.training_set()
        console.note(*train.notes)
        return train

    def both_sets(self) -> tuple[Dataset, Dataset]:
        """Return the training and test rows, and note what was left out."""
        train = self.training_set()
        test = self.files.test_set(train.schema)
        console.note(*test.notes)
        del self.files  # The file's text takes more memory than its numbers.
        return train, test

    def options(self, train: Dataset) -> Options:
        """Return the options for learning from some rows. With --auto, choose them and say so."""
        if not self.args.auto:
            return Options(**self.chosen)
        from dtree.experiments.tuning import choose_options

        options = choose_options(train, self.chosen, self.args.seed)
        console.note(f"--auto chose: {options.flags()}")
        return options

    def learn(self, train: Dataset) -> DecisionTree:
        """Return the tree for some training rows."""
        return DecisionTree.from_options(self.options(train)).train(train)
