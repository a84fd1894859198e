"""`dtree explain`: show the learner's working, node by node."""

from argparse import Namespace
from collections.abc import Iterator

from dtree.cli import console, learning
from dtree.cli.parser import Parser
from dtree.formats.tree_text import counts_order, counts_text
from dtree.grading.explain import Explanation, explain
from dtree.id3.splits import quoted


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("dataset [depth]")
    parser.add_json()
    learning.add_arguments(parser)


def run(args: Namespace) -> None:
    """Learn the tree that `args` ask for, and explain it."""
    task = learning.Task(args, test_fraction=0)
    train = task.training_set()
    nodes = explain(task.learn(train), train)
    if args.json:
        console.print_json({"classes": train.target.values, "nodes": list(nodes)})
    else:
        console.print_lines([counts_order(train.target.values)])
        console.print_lines(line for node in nodes for line in _lines(node))


def _lines(node: Explanation) -> Iterator[str]:
    """Yield the explanation of one `node` as text."""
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
