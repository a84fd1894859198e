"""Running a measurement once on the test set, or once for each fold."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from dtree import parallel
from dtree.cli.console import Console
from dtree.cli.learning import Task
from dtree.cli.parser import Parser, UsageError, positive_integer
from dtree.data.left_out import left_out_note
from dtree.data.schema import Schema
from dtree.dataset import Dataset
from dtree.errors import DtreeError
from dtree.id3.options import Options

Result = TypeVar("Result")
# Test rows are read only once it is known which columns the tree needs, so a trial gets a reader.
TestReader = Callable[[Schema], Dataset]
Trial = Callable[[Dataset, Options, TestReader], Result]


def add_arguments(parser: Parser) -> None:
    """Declare in `parser` the choice of cross-validation."""
    parser.add_argument(
        "--folds",
        type=positive_integer,
        metavar="K",
        help="cross-validate on the one file, or on the training file of a pair",
    )


def scorable(test: Dataset) -> Dataset:
    """Return the `test` rows, or raise an error if none of them can be scored."""
    if test.labels.count(test.target.missing) == len(test):
        raise DtreeError(
            "no test row has a class to score by; see --test, --test-fraction and --folds"
        )
    return test


def run_trials(task: Task, trial: Trial[Result]) -> list[Result]:
    """Return the result of `trial` on each training set of `task`: its only one, or each fold's.

    The trial is given the training rows, the options to learn by, and a reader of the test rows.
    """
    if task.args.folds is not None:
        return _run_folds(task, trial)
    train = task.training_set()
    return [trial(train, task.options(train), lambda schema: scorable(task.test_set(schema)))]


def _run_folds(task: Task, trial: Trial[Result]) -> list[Result]:
    """Return the result of `trial` on each fold of `task`."""
    if task.args.test or task.args.test_fraction is not None:
        raise UsageError("--folds makes its own test sets; leave out --test and --test-fraction")
    whole = task.training_set(whole_file=True)  # So that any error or note is about the whole file.
    folds = task.files.folds(task.args.folds, whole.schema)

    def run_fold(fold: int) -> tuple[Result, list[str]]:
        """Return the result on one `fold`, and its notes, since a worker cannot keep them."""
        division = folds[fold]
        fold_console = Console()
        train = task.files.training_set(division.train)
        # A fold has fewer rows to judge by, so it may leave out a column that the whole file keeps.
        lost = {name: why for name, why in train.left_out.items() if name not in whole.left_out}
        if lost:
            fold_console.note(left_out_note(lost))
        options = task.options(train, fold_console)
        read_test = partial(task.files.test_set, rows=division.test)
        return trial(train, options, read_test), fold_console.notes

    answers = parallel.share("folds", run_fold, range(folds.count), whole.cells * folds.count)
    results = []
    for number, (result, notes) in enumerate(answers, start=1):
        results.append(result)
        for note in notes:
            task.console.note(f"fold {number}: {note}")
    return results
