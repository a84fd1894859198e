"""`dtree explain`: show the learner's working, node by node."""

from argparse import Namespace
from collections.abc import Sequence
from itertools import chain
from typing import Any

from dtree.cli import console, learning
from dtree.cli.parser import Parser, UsageError
from dtree.errors import DtreeError
from dtree.explaining.by_hand import WorkedNode, work_node
from dtree.explaining.every_node import explain, require_entropy
from dtree.files import read_text
from dtree.formats.tree_text import counts_order
from dtree.id3.grow import reason_to_stop
from dtree.id3.interface import Search
from dtree.id3.node import Node
from dtree.id3.splits import quoted
from dtree.tree import choose_search, learn, training_rows


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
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
    """Explain the tree that `args` ask for, or one node of it, or a student's tree."""
    if args.tree is not None and args.node is not None:
        raise UsageError("--node and --tree cannot go together")
    if args.tree is not None:
        _explain_first_fault(args)
        return

    task = learning.Task(args, test_fraction=0)
    train = task.training_set()
    options = task.options(train)
    require_entropy(options)
    search = choose_search(training_rows(train), options)
    root = learn(search)
    if args.node is None:
        _explain_every_node(search, root, args.json)
    else:
        _explain_node(search, root, args.node, args.json)


def _explain_every_node(search: Search[Any], root: Node, as_json: bool) -> None:
    """Print each node of the tree that `search` grew at `root`, as text or `as_json`."""
    classes = search.data.target.values
    nodes = explain(search, root)
    if as_json:
        console.print_json({"classes": classes, "nodes": [node.as_json() for node in nodes]})
    else:
        lines = chain.from_iterable(node.lines() for node in nodes)
        console.print_lines(chain([counts_order(classes)], lines))


def _explain_node(search: Search[Any], root: Node, path: str, as_json: bool) -> None:
    """Work the node at `path` in the tree that `search` grew at `root`, as text or `as_json`."""
    node, working = work_node(search, root, path)
    reason = reason_to_stop(node.counts, len(working.path), search.options)
    if node.split:
        conclusion = f"Split on {node.split.question()}."
    elif reason:
        conclusion = f"Leaf {quoted(node.label)}: {reason}."
    else:
        conclusion = f"Leaf {quoted(node.label)}."
    _print_working(working, search.data.target.values, [conclusion], as_json)


def _explain_first_fault(args: Namespace) -> None:
    """Work by hand the first wrong node of the tree that `args` name."""
    from dtree.cli.check import checker_for
    from dtree.grading.trees.departure import work_first_fault

    checker = checker_for(args)
    verdict = checker.judge(read_text(args.tree))
    conclusion = verdict._replace(faults=verdict.faults[:1]).lines(args.tree, "")
    working = work_first_fault(verdict)
    if working:
        _print_working(working, checker.train.target.values, conclusion, args.json)
    elif verdict.faults:
        raise DtreeError(conclusion[0])
    elif args.json:
        console.print_json({"path": None, "conclusion": conclusion})
    else:
        console.print_lines(conclusion)


def _print_working(
    working: WorkedNode, classes: Sequence[str], conclusion: list[str], as_json: bool
) -> None:
    """Print the `classes`, one node's `working` and a `conclusion`, as text or `as_json`."""
    if as_json:
        console.print_json({"classes": classes, **working.as_json(), "conclusion": conclusion})
    else:
        console.print_lines([counts_order(classes), "", *working.lines(), "", *conclusion])
