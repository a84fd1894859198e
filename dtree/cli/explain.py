"""`dtree explain`: show the learner's working, node by node."""

from argparse import Namespace
from collections.abc import Sequence
from itertools import chain

from dtree.cli import learning
from dtree.cli.console import Console
from dtree.cli.parser import Parser, UsageError
from dtree.errors import DtreeError
from dtree.explaining.by_hand import WorkedNode, work_node
from dtree.explaining.every_node import explain, require_entropy
from dtree.files import read_text
from dtree.formats.tree_text import counts_order
from dtree.id3.grow import reason_to_stop
from dtree.id3.node import Node
from dtree.id3.options import Options
from dtree.id3.splits import quoted
from dtree.tree import choose_search, learn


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
    parser.add_example("tennis", "Show every attribute's gain at every node.")
    parser.add_example("tennis --node Outlook=Sunny", "Work one node as you would by hand.")


def run(args: Namespace, console: Console) -> None:
    """Explain on the `console` the tree that `args` ask for, one node, or a student's tree."""
    if args.tree is not None and args.node is not None:
        raise UsageError("--node and --tree cannot go together")
    if args.tree is not None:
        _explain_first_fault(args, console)
        return

    task = learning.Task(args, console, test_fraction=0)
    train = task.training_set()
    options = task.options(train)
    require_entropy(options)
    search = choose_search(train, options, hurry=True)  # Each node is searched a second time.
    root = learn(search)
    classes = train.target.values
    if args.node is not None:
        node, working = work_node(search, root, args.node)
        conclusion = _conclusion(node, len(working.path), options)
        _print_working(working, classes, [conclusion], args, console)
    elif args.json:
        nodes = [node.as_json() for node in explain(search, root)]
        console.print_json({"classes": classes, "nodes": nodes})
    else:
        lines = chain.from_iterable(node.lines() for node in explain(search, root))
        console.print_lines(chain([counts_order(classes)], lines))


def _conclusion(node: Node, depth: int, options: Options) -> str:
    """Return the sentence that says what becomes of a `node` at `depth`, under `options`."""
    if node.split:
        return f"Split on {node.split.question()}."
    reason = reason_to_stop(node.counts, depth, options)
    if reason:
        return f"Leaf {quoted(node.label)}: {reason}."
    return f"Leaf {quoted(node.label)}."


def _explain_first_fault(args: Namespace, console: Console) -> None:
    """Work by hand, on the `console`, the first wrong node of the tree that `args` name."""
    from dtree.cli.check import checker_for
    from dtree.grading.trees.departure import work_first_fault

    prunes = args.prune or args.leaf_cost or args.max_leaves or args.auto
    if prunes or args.ask_missing or args.smoothing or args.metric:
        raise UsageError("with --tree, a pruned, smoothed or tuned tree cannot be judged")
    checker = checker_for(args, console)
    verdict = checker.judge(read_text(args.tree))
    first_fault_only = verdict._replace(faults=verdict.faults[:1])
    conclusion = first_fault_only.lines(args.tree, "")
    working = work_first_fault(verdict)
    if working:
        _print_working(working, checker.train.target.values, conclusion, args, console)
    elif verdict.faults:
        raise DtreeError(conclusion[0])
    elif args.json:
        console.print_json({"path": None, "conclusion": conclusion})
    else:
        console.print_lines(conclusion)


def _print_working(
    working: WorkedNode,
    classes: Sequence[str],
    conclusion: list[str],
    args: Namespace,
    console: Console,
) -> None:
    """Print one node's arithmetic.

    Args:
        working: The arithmetic.
        classes: The classes, in the order of their counts.
        conclusion: The lines that end it.
        args: Say whether JSON is wanted.
        console: Where to print.
    """
    if args.json:
        console.print_json({"classes": classes, **working.as_json(), "conclusion": conclusion})
    else:
        console.print_lines([counts_order(classes), "", *working.lines(), "", *conclusion])
