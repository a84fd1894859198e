"""The data and learning options that commands share, and the `Task` that they describe."""

from argparse import Namespace
from collections.abc import Iterable
from functools import partial
from typing import Any

from dtree.cli.console import Console
from dtree.cli.parser import Parser, UsageError, number_between, positive_integer
from dtree.data.read_options import CHOICES, SEPARATORS, ReadOptions
from dtree.data.schema import Schema
from dtree.dataset import Dataset
from dtree.errors import shown
from dtree.id3.criteria import CRITERIA
from dtree.id3.options import METRICS, THRESHOLD_RULES, Options
from dtree.readers.data_files import DataFiles, locate
from dtree.tree import DecisionTree

# Each of these turns an argument's text into a number in its range.
_fraction = partial(number_between, 0, 0.999999, "from 0 to below 1")
_confidence = partial(number_between, 1e-12, 0.5, "above 0 and at most 0.5")
_amount = partial(number_between, 0, 1e12, "from 0 up")


def add_arguments(parser: Parser, always_tunes: bool = False, pruning: bool = True) -> None:
    """Declare the data set, the depth, and the options of reading and learning.

    Args:
        parser: The command's parser.
        always_tunes: Whether the command tunes on every row, and so has no test rows or --auto.
        pruning: Whether it offers the options that prune, label or tune a tree.
    """
    add = parser.add_argument
    add("dataset", nargs="?", help="a name in the input folder, or the path of a file")
    add("max_depth", nargs="?", metavar="depth", type=positive_integer, help="the depth limit")

    add = parser.add_argument_group("data").add_argument
    add("--input-dir", default="input", metavar="DIR", help="where data sets are (default: input)")
    if always_tunes:
        parser.set_defaults(test=None, test_fraction=None)
    else:
        add("--test", metavar="FILE", help="the test file")
        add(
            "--test-fraction",
            type=_fraction,
            metavar="F",
            help="the share of one file to test on (default: 0.5 if anything is scored)",
        )
    add("--seed", type=int, default=1, metavar="N", help="the seed of the shuffle (default: 1)")
    add("--class", dest="class_name", metavar="NAME", help="the column to predict")
    add("--ignore", action="append", metavar="NAME", help="leave a column out (repeatable)")
    add("--nominal", action="append", metavar="NAME", help="read a column as categories")
    add("--numeric", action="append", metavar="NAME", help="read a column as numbers")
    add_file_options(parser)

    # An option that is not given stays None, so that tuning knows that it is free to choose it.
    parser.set_defaults(auto=always_tunes, **dict.fromkeys(Options._fields))
    add = parser.add_argument_group("learning").add_argument
    switch = partial(add, action="store_const", const=True)
    switch("--binary", help="ask about one nominal value at a time")
    add("--min-leaf", type=positive_integer, metavar="N", help="stop if a branch gets under N rows")
    add("--min-split", type=positive_integer, metavar="K", help="stop at a node with under K rows")
    # Tuning has defaults of its own for these two.
    usual_thresholds = "node-midpoint" if always_tunes else "midpoint"
    usual_criterion = "tuned" if always_tunes else "gain"
    add(
        "--thresholds",
        choices=THRESHOLD_RULES,
        help=f"where thresholds go (default: {usual_thresholds})",
    )
    add(
        "--criterion",
        choices=CRITERIA,
        help=f"what a split is judged by (default: {usual_criterion})",
    )
    if not pruning:
        return

    switch("--ask-missing", help="let a node ask whether a cell is missing")
    switch("--prune", help="apply C4.5's error-based pruning")
    add(
        "--confidence",
        type=_confidence,
        metavar="C",
        help="with --prune, a lower one prunes harder (default: 0.25)",
    )
    add("--leaf-cost", type=_amount, metavar="BITS", help="prune leaves that gain less than this")
    add("--max-leaves", type=positive_integer, metavar="N", help="keep the best N leaves at most")
    add("--smoothing", type=_amount, metavar="S", help="pull probabilities to the parent node's")
    add("--metric", choices=METRICS, help="what a leaf's label is chosen for (default: accuracy)")
    if not always_tunes:
        add("--auto", action="store_true", help="choose these options by cross-validation")


def add_file_options(parser: Parser) -> None:
    """Declare in `parser` the options that settle how a file is written."""
    add = parser.add_argument_group("reading files").add_argument
    add("--encoding", metavar="NAME", help="the data's encoding (default: utf-8)")
    add("--separator", metavar="CHAR", help=f"CSV: a character, or {', '.join(SEPARATORS)}")
    add(
        "--skip",
        nargs="+",
        action="extend",
        type=positive_integer,
        metavar="LINE",
        help="lines to leave out",
    )
    add("--header", choices=CHOICES["header"], help="CSV: whether the table has a header")
    add("--decimal", choices=CHOICES["decimal"], help="CSV: the decimal mark")
    add("--missing", action="append", metavar="WORD", help="CSV: another word for a missing cell")
    add(
        "--lookalikes", choices=CHOICES["lookalikes"], help="CSV: whether Yes and yes are one value"
    )


def given(args: Namespace, names: Iterable[str]) -> dict[str, Any]:
    """Return, by name, those of the `args` with these `names` that the user gave."""
    values = {}
    for name in names:
        value = getattr(args, name, None)
        if value is not None:
            values[name] = value
    return values


def read_options(args: Namespace) -> ReadOptions:
    """Return how `args` say that files are to be read."""
    return ReadOptions(**given(args, ReadOptions._fields))


class Task:
    """A command's data set and learning options.

    Attributes:
        name: The data set's name, which output files take.
        files: Its open files.
        chosen: The learning options that the user gave, by name.
    """

    def __init__(self, args: Namespace, console: Console, test_fraction: float = 0.5) -> None:
        """Check the arguments, and open their data set.

        Args:
            args: The command's arguments.
            console: Takes the notes for the user.
            test_fraction: The share of a single file to test on, unless the arguments give one.
        """
        if args.dataset is None:
            raise UsageError("incorrect number of arguments")
        self.args = args
        self.console = console
        self.chosen = given(args, Options._fields)
        if args.confidence is not None:
            if not args.prune and not args.auto:
                raise UsageError("--confidence needs --prune")
            self.chosen["prune"] = True

        paths = locate(args.dataset, args.input_dir, args.test)
        if args.test_fraction is not None:
            if paths.test:
                raise UsageError(
                    f"--test-fraction divides one file, but {paths.test} is the test set"
                )
            test_fraction = args.test_fraction
        self.name = paths.name
        self.files = DataFiles(paths, read_options(args), test_fraction, args.seed)

    def training_set(self, whole_file: bool = False) -> Dataset:
        """Return the training rows, or the `whole_file`. Note what was chosen and left out."""
        table = self.files.table
        division = self.files.division
        # Tuning shuffles the rows itself. Given them in the file's order, as `dtree.load` has
        # them, it makes the same tree here as in Python.
        tunes_on_every_row = self.args.auto and not division.test
        if whole_file or tunes_on_every_row:
            train = self.files.training_set(table.rows)
        else:
            train = self.files.training_set()

        notes = []
        if self.args.class_name is None:
            name = train.target.name
            advice = "--class names another"
            if not table.has_header:
                notes.append(f"predicting the last column; {advice}")
            elif name.lower() != "class":
                notes.append(f"predicting {shown(name)}, the last column; {advice}")
            elif name != table.names[-1] and not table.declared:
                notes.append(f"predicting {shown(name)}, by its name; {advice}")
        if division.test and not whole_file:
            share = f"{len(division.train):,} of {len(table.rows):,} rows"
            notes.append(f"{share} train, and the rest test; see --test-fraction")
        self.console.note(*[f"{table.path}: {note}" for note in notes], *train.notes)

        if not whole_file:  # Otherwise folds are still to be read from the text.
            self.files.forget_text()
        return train

    def test_set(self, schema: Schema) -> Dataset:
        """Return the test rows in the terms of `schema`, and note what was left out."""
        test = self.files.test_set(schema)
        self.console.note(*test.notes)
        return test

    def options(self, train: Dataset, console: Console | None = None) -> Options:
        """Return the options for learning from `train`.

        With --auto they are tuned, and noted on the `console`, which by default is the task's.
        """
        if not self.args.auto:
            return Options(**self.chosen)

        from dtree.experiments.tuning import choose_options

        options = choose_options(train, self.chosen, self.args.seed)
        (console or self.console).note(f"--auto chose: {options.flags()}")
        return options

    def learn(self, train: Dataset) -> DecisionTree:
        """Return the tree for the `train` rows."""
        return DecisionTree.from_options(self.options(train)).train(train)
