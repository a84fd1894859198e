"""The data and learning options that commands share, declared once."""

from argparse import Namespace
from collections.abc import Iterable
from functools import partial
from typing import Any

from dtree.cli import console
from dtree.cli.parser import Parser, UsageError, number_between, positive_integer
from dtree.data.read_options import CHOICES, SEPARATORS, ReadOptions
from dtree.data.schema import Schema
from dtree.dataset import Dataset
from dtree.errors import shown
from dtree.id3.criteria import CRITERIA
from dtree.id3.options import METRICS, THRESHOLD_RULES, Options
from dtree.readers.data_files import DataFiles, locate
from dtree.tree import DecisionTree


def add_file_options(parser: Parser) -> None:
    """Add to a parser the options that settle how a file is spelled."""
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


def add_arguments(parser: Parser, always_tunes: bool = False) -> None:
    """Add to a parser the data set, the depth, and the options of reading and learning.

    A command that always tunes has no test rows, and no need of --auto.
    """
    add = parser.add_argument
    add("dataset", nargs="?", help="a name in the input folder, or the path of a file")
    add("max_depth", nargs="?", metavar="depth", type=positive_integer, help="the depth limit")

    add = parser.add_argument_group("data").add_argument
    add("--input-dir", default="input", metavar="DIR", help="where data sets are (default: input)")
    if not always_tunes:
        add("--test", metavar="FILE", help="the test file")
        fraction = partial(number_between, 0, 0.999999, "from 0 to below 1")
        explanation = "the share of one file to test on (default: 0.5 if anything is scored)"
        add("--test-fraction", type=fraction, metavar="F", help=explanation)
    add("--seed", type=int, default=1, metavar="N", help="the seed of the shuffle (default: 1)")
    add("--class", dest="class_name", metavar="NAME", help="the column to predict")
    add("--ignore", action="append", metavar="NAME", help="leave a column out (repeatable)")
    add("--nominal", action="append", metavar="NAME", help="read a column as categories")
    add("--numeric", action="append", metavar="NAME", help="read a column as numbers")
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
    add("--metric", choices=METRICS, help="what to tune for (default: accuracy)")
    smoothing = partial(number_between, 0, 1e12, "from 0 up")
    add("--smoothing", type=smoothing, metavar="S", help="pull probabilities to the parent node's")
    if always_tunes:
        parser.set_defaults(auto=True, test=None, test_fraction=None)
    else:
        add("--auto", action="store_true", help="choose these options by cross-validation")


def given(args: Namespace, names: Iterable[str]) -> dict[str, Any]:
    """Return those of the named arguments that the user gave."""
    return {name: value for name in names if (value := getattr(args, name, None)) is not None}


def read_options(args: Namespace) -> ReadOptions:
    """Return how the arguments say that files are to be read."""
    return ReadOptions(**given(args, ReadOptions._fields)).checked()


class Task:
    """A command's data set and learning options."""

    def __init__(self, args: Namespace, test_fraction: float = 0.5) -> None:
        """Check the arguments, and open their data set. By default a fraction of one file tests."""
        if args.dataset is None:
            raise UsageError("incorrect number of arguments")
        self.args, self.chosen = args, given(args, Options._fields)
        if args.confidence and not (args.prune or args.auto):
            raise UsageError("--confidence needs --prune")
        if args.metric and not args.auto and args.smoothing is None:
            raise UsageError("--metric needs --auto, or else --smoothing")
        paths = locate(args.dataset, args.input_dir, args.test)
        self.name = paths.name
        if paths.test and args.test_fraction is not None:
            raise UsageError(f"--test-fraction divides one file, but {paths.test} is the test set")
        fraction = test_fraction if args.test_fraction is None else args.test_fraction
        self.files = DataFiles(paths, read_options(args), fraction, args.seed)

    def training_set(self, whole_file: bool = False) -> Dataset:
        """Return the training rows, or the whole file. Note what was chosen and left out."""
        files, table = self.files, self.files.table
        train = files.training_set(table.rows if whole_file else None)
        name = train.target.name
        if self.args.class_name is None and not (table.has_header and name.lower() == "class"):
            column = f"{shown(name)}, the last column" if table.has_header else "the last column"
            console.note(f"{table.path}: predicting {column}; --class names another")
        elif self.args.class_name is None and name != table.names[-1] and not table.declared:
            console.note(
                f"{table.path}: predicting {shown(name)}, by its name; --class names another"
            )
        if files.division.test and not whole_file:
            share = f"{len(files.division.train):,} of {len(table.rows):,} rows"
            console.note(f"{table.path}: {share} train, and the rest test; see --test-fraction")
        console.note(*train.notes)
        if not whole_file:
            files.forget_text()
        return train

    def test_set(self, schema: Schema) -> Dataset:
        """Return the test rows in the terms of a schema, and note what was left out."""
        test = self.files.test_set(schema)
        console.note(*test.notes)
        return test

    def options(self, train: Dataset) -> Options:
        """Return the options for learning from some rows. With --auto, choose them and say so."""
        if not self.args.auto:
            return Options(**self.chosen)
        from dtree.experiments.tuning import choose_options

        options = choose_options(train, self.chosen, self.args.seed)
        depth = f", at depth {options.max_depth}" * (options.max_depth != self.args.max_depth)
        console.note(f"--auto chose: {options.flags()}{depth}")
        return options

    def learn(self, train: Dataset) -> DecisionTree:
        """Return the tree for some training rows."""
        return DecisionTree.from_options(self.options(train)).train(train)
