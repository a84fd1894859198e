"""Running a measurement once on the test set, or once for each fold."""

from collections.abc import Callable
from typing import TypeVar

from dtree import parallel
from dtree.cli import console
from dtree.cli.learning import Task
from dtree.cli.parser import Parser, UsageError, positive_integer
from dtree.data.schema import Schema
from dtree.dataset import Dataset
from dtree.errors import DtreeError

Result = TypeVar("Result")
TestReader = Callable[[Schema], Dataset]


def add_arguments(parser: Parser) -> None:
    """Add to a parser the choice of cross-validation."""
    explanation = "cross-validate on the one file, or on the training file of a pair"
    parser.add_argument("--folds", type=positive_integer, metavar="K", help=explanation)


def scorable(test: Dataset) -> Dataset:
    """Return test rows, unless none of them can be scored."""
    if test.labels.count(test.target.missing) == len(test):
        raise DtreeError(
            "no test row has a class to score by; see --test, --test-fraction and --folds"
        )
    return test


def run_trials(task: Task, measure: Callable[[Dataset, TestReader], Result]) -> list[Result]:
    """Return what is measured on each training set of a task, with a way to read its test set."""
    if task.args.folds is None:
        return [measure(task.training_set(), lambda schema: scorable(task.test_set(schema)))]
    if task.args.test or task.args.test_fraction is not None:
        raise UsageError("--folds makes its own test sets; leave out --test and --test-fraction")
    whole = task.training_set(whole_file=True)  # Any fault or note is about the whole file.
    notes, files = console.take_notes(), task.files
    folds = files.folds(task.args.folds, whole.schema)

    def trial(fold: int) -> tuple[Result, list[str]]:
        """Return the measurement on one fold, and its notes."""
        train, test = folds[fold]
        result = measure(files.training_set(train), lambda schema: files.test_set(schema, test))
        return result, console.take_notes()

    results = parallel.share("folds", trial, range(folds.count), whole.cells * folds.count)
    console.note(*notes)
    for fold, (_, notes) in enumerate(results, 1):
        console.note(*(f"fold {fold}: {text}" for text in notes))
    return [result for result, _ in results]
