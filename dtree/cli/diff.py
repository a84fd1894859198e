"""`dtree diff`: compare two trees."""

from argparse import Namespace

from dtree.cli.console import Console
from dtree.cli.parser import Parser
from dtree.formats.model_file import is_model, read_model
from dtree.formats.tree_reader import WrittenNode, parse_tree, read_tree
from dtree.formats.tree_text import tree_text
from dtree.grading.diff import Difference, describe, differences


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in `parser`."""
    parser.set_usage("A.tree B.tree")
    add = parser.add_argument
    add("first", metavar="A.tree", help="a .tree file, a saved model, or Weka's output")
    add("second", metavar="B.tree", help="the tree to compare it with")
    add("--encoding", metavar="NAME", help="the files' encoding (default: utf-8)")
    parser.add_json()
    parser.add_example("output/heart.tree mine.tree", "Show where two trees first differ.")


def run(args: Namespace, console: Console) -> int:
    """Print on the `console` how the two trees in `args` differ. Return 1 if they do, or else 0."""
    first = _tree_in(args.first, args.encoding)
    second = _tree_in(args.second, args.encoding)
    found = list(differences(first, second))
    if args.json:
        console.print_json({"same": not found, "differences": list(map(_as_json, found))})
    elif found:
        for difference in found:
            title = f"At {', '.join(difference.path) or 'the root'}:"
            in_first = _side_line(args.first, difference.first)
            in_second = _side_line(args.second, difference.second)
            console.print_lines([title, in_first, in_second])
    else:
        console.print_lines(["The trees are the same."])
    return 1 if found else 0


def _tree_in(path: str, encoding: str | None) -> WrittenNode:
    """Return the tree at `path`, which is a saved model or a text file with this `encoding`."""
    if is_model(path):
        root, _ = parse_tree(path, tree_text(read_model(path).root))
        return root
    return read_tree(path, encoding)


def _side_line(path: str, node: WrittenNode | None) -> str:
    """Return a line that describes a `node` of the tree at `path`. None means that it has none."""
    where = f"{path}:{node.line}" if node else path
    return f"  {where}: {describe(node)}"


def _as_json(difference: Difference) -> dict[str, object]:
    """Return a `difference` as --json prints it."""
    entry: dict[str, object] = {"path": difference.path}
    for side, node in (("first", difference.first), ("second", difference.second)):
        entry[side] = {"line": node.line, "node": describe(node)} if node else None
    return entry
