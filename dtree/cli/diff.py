"""`dtree diff`: compare two trees."""

from argparse import Namespace

from dtree.cli import console
from dtree.cli.parser import Parser
from dtree.formats.model_file import is_model, read_model
from dtree.formats.tree_reader import WrittenNode, parse_tree, read_tree
from dtree.formats.tree_text import tree_text
from dtree.grading.diff import describe, differences


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.set_usage("A.tree B.tree")
    parser.add_argument(
        "first", metavar="A.tree", help="a .tree file, a saved model, or Weka's output"
    )
    parser.add_argument("second", metavar="B.tree")
    parser.add_argument("--encoding", metavar="NAME", help="(default: utf-8)")
    parser.add_json()


def run(args: Namespace) -> int:
    """Print how the two trees in the arguments differ. Return 1 if they do, else 0."""
    paths = args.first, args.second
    found = list(differences(*(_tree_in(path, args.encoding) for path in paths)))
    if args.json:
        entries = [{"path": path, "first": _side(a), "second": _side(b)} for path, a, b in found]
        console.print_json({"same": not found, "differences": entries})
    else:
        lines = []
        for branches, *nodes in found:
            lines.append(f"At {', '.join(branches) or 'the root'}:")
            for path, node in zip(paths, nodes):
                lines.append(f"  {path}{f':{node.line}' if node else ''}: {describe(node)}")
        console.print_lines(lines or ["The trees are the same."])
    return int(bool(found))


def _tree_in(path: str, encoding: str | None) -> WrittenNode:
    """Return the tree in a saved model, or in a text file with this encoding, at a path."""
    return (
        parse_tree(path, tree_text(read_model(path).root))
        if is_model(path)
        else read_tree(path, encoding)
    )


def _side(node: WrittenNode | None) -> dict[str, object] | None:
    """Return the JSON for the node, if any, that one tree has at a difference."""
    return None if node is None else {"line": node.line, "node": describe(node)}
