"""The data and learning options that commands share, declared once."""

from argparse import Namespace
from functools import partial

from dtree.cli import console
from dtree.cli.parser import Parser, UsageError, number_between, positive_integer
from dtree.data.dataset import Dataset
from dtree.data.reading import CHOICES, Reading
from dtree.data.source import NotFoundError, Source, locate
from dtree.model.options import CRITERIA, THRESHOLD_RULES, Options
from dtree.model.tree import DecisionTree, learn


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


def given(args: Namespace, defaults: Options | Reading) -> Namespace:
    """Return those of `args` that the user gave and that `defaults` has a field for."""
    values = {name: getattr(args, name, None) for name in vars(defaults)}
    return Namespace(**{name: value for name, value in values.items() if value is not None})


def reading_from(args: Namespace) -> Reading:
    """Return how `args` say that files are to be read."""
    return Reading(**vars(given(args, Reading())))


class Task:
    """A command's data set and learning options."""

    def __init__(self, args: Namespace) -> None:
        """Check `args`, and find the data set that they name."""
        if args.dataset is None:
            raise UsageError("incorrect number of arguments")
        self.args = args
        self.chosen = vars(given(args, Options()))
        if args.confidence and not (args.prune or args.auto):
            raise UsageError("--confidence needs --prune")
        try:
            self.name, *paths = locate(args.dataset, args.input_dir, args.test)
        except NotFoundError as error:
            raise UsageError(str(error)) from None
        self.paths = train_path, test_path = paths
        if test_path and args.test_fraction is not None:
            raise UsageError(f"--test-fraction divides one file, but {test_path} is the test set")
        fraction = 0.5 if args.test_fraction is None else args.test_fraction
        self.source = Source(str(train_path), test_path, reading_from(args), fraction, args.seed)

    def training_set(self) -> Dataset:
        """Return the training rows, and note what was left out."""
        train = self.source.training_set()
        console.note(*train.notes)
        return train

    def both_sets(self) -> tuple[Dataset, Dataset]:
        """Return the training and test rows, and note what was left out."""
        train = self.source.training_set()
        test = self.source.test_set(train)
        console.note(*train.notes, *test.notes)
        del self.source  # The file's text takes more memory than its numbers.
        return train, test

    def options(self, train: Dataset) -> Options:
        """Return the options for learning from `train`. With --auto, choose them and say so."""
        if not self.args.auto:
            return Options(**self.chosen)
        from dtree.experiments.tuning import choose_options

        options = choose_options(train, self.chosen, self.args.seed)
        console.note(f"--auto chose: {options.flags()}")
        return options

    def learn(self, train: Dataset) -> DecisionTree:
        """Return the tree for `train`."""
        return learn(train, self.options(train))
