"""`dtree explain`: show the learner's working, node by node."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import chain
from typing import Any

from dtree.cli import console, learning
from dtree.cli.parser import Parser, UsageError
from dtree.data.dataset import Dataset
from dtree.errors import DtreeError
from dtree.fast_search.search import FastSearch
from dtree.files import read_text
from dtree.formats.tree_text import counts_order, counts_text
from dtree.grading.explain import Explanation, explain
from dtree.id3.entropy import Counts, entropy
from dtree.id3.grow import reason_to_stop
from dtree.id3.options import Options
from dtree.id3.splits import quoted
from dtree.tree import learn, training_rows


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.set_usage("dataset [depth] [--node PATH | --tree FILE]")
    add = parser.add_argument
    add(
        "--node",
        metavar="PATH",
        help="work one node by hand: root, or branches such as 'a=b, x<=2=True'",
    )
    add("--tree", metavar="FILE", help="work the first node where this tree goes wrong")
    parser.add_json()
    learning.add_arguments(parser)


def run(args: Namespace) -> None:
    """Explain the tree that the arguments ask for, or one node of it, or a student's tree."""
    if args.tree is not None and args.node is not None:
        raise UsageError("--node and --tree cannot go together")
    if args.tree is not None:
        return _explain_departure(args)
    task = learning.Task(args, test_fraction=0)
    train = task.training_set()
    if args.node is not None:
        return _explain_node(args, train, task.options(train))
    search = FastSearch(training_rows(train), task.options(train))
    if args.json:
        nodes = ", ".join(explain(search, lambda node: [console.json_text(node)]))
        console.print_lines(
            [f'{{"classes": {console.json_text(train.target.values)}, "nodes": [{nodes}]}}']
        )
    else:
        lines = explain(search, lambda node: list(_lines(node)))
        console.print_lines(chain([counts_order(train.target.values)], lines))


def _explain_node(args: Namespace, train: Dataset, options: Options) -> None:
    """Work by hand the node that the arguments name, in the tree for some rows and options."""
    from dtree.grading import by_hand
    from dtree.grading.positions import TrainingSet
    from dtree.grading.review import OWN_READINGS

    training = TrainingSet(train, options, lambda: None)
    node, position, path = by_hand.find_node(learn(training.search), training.root, args.node)
    workings = (
        by_hand.best_workings(position, OWN_READINGS[options.thresholds]) if node.size else []
    )
    reason = reason_to_stop(node.counts, len(path), options)
    end = (
        f"Split on {node.split.question()}."
        if node.split
        else f"Leaf {quoted(node.label)}{f': {reason}' * bool(reason)}."
    )
    _print_working(args, train, path, node.counts, workings, [end])


def _explain_departure(args: Namespace) -> None:
    """Work by hand the first wrong node of the tree that the arguments name."""
    from dtree.cli.check import checker_for
    from dtree.grading import by_hand
    from dtree.grading.check import verdict_lines

    checker = checker_for(args)
    verdict = checker.judge(read_text(args.tree))
    ending = verdict_lines(verdict._replace(faults=verdict.faults[:1]), args.tree, "")
    if found := by_hand.departure(verdict):
        path, position, workings = found
        _print_working(args, checker.train, path, position.counts, workings, ending)
    elif verdict.faults:
        raise DtreeError(ending[0])
    elif args.json:
        console.print_json({"path": None, "conclusion": ending})
    else:
        console.print_lines(ending)


def _print_working(
    args: Namespace,
    train: Dataset,
    path: list[str],
    counts: Counts,
    workings: list[Any],
    ending: list[str],
) -> None:
    """Print a node's path, counts and workings on some rows, and an ending, as text or JSON."""
    from dtree.grading.by_hand import working_lines

    if args.json:
        node = {"path": path, "counts": counts, "entropy": entropy(counts), "splits": workings}
        console.print_json({"classes": train.target.values, **node, "conclusion": ending})
    else:
        lines = working_lines(path, counts, workings)
        console.print_lines([counts_order(train.target.values), "", *lines, "", *ending])


def _lines(node: Explanation) -> Iterator[str]:
    """Yield the explanation of one node as lines of text."""
    place = ", ".join(node["path"]) or "Root"
    yield ""
    yield f"{place} {counts_text(node['counts'])}: entropy {node['entropy']:.3f} bits"
    width = max((len(candidate["split"]) for candidate in node["candidates"]), default=0)
    for candidate in node["candidates"]:
        ratio = "" if candidate["ratio"] is None else f"  ratio {candidate['ratio']:.3f}"
        yield f"  {candidate['split']:<{width}}  gain {candidate['gain']:.3f}{ratio}"
    if node["label"] is not None:
        yield f"  Leaf {quoted(node['label'])}: {node['stopped']}."
    else:
        tie = f", which comes first in a tie with {', '.join(node['ties'])}" * bool(node["ties"])
        yield f"  Split on {node['split']}{tie}."
