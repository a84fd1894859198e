"""Does a submitted `.labels` file follow from its tree?"""

from collections.abc import Mapping

from dtree.data.dataset import Dataset
from dtree.errors import plural, shown
from dtree.formats.branch_text import same_word, unquoted
from dtree.formats.tree_reader import WrittenNode
from dtree.formats.tree_text import label_text
from dtree.grading.faults import Fault
from dtree.grading.interpret import Decision


def check_labels(
    text: str, root: WrittenNode, decisions: Mapping[WrittenNode, Decision], test: Dataset
) -> list[Fault]:
    """Return the faults in `text`, labels for `test` from the tree of `root` and `decisions`."""
    lines = text.removesuffix("\n").split("\n") if text else []
    while len(lines) > len(test) and not lines[-1].strip():
        lines.pop()
    if len(lines) != len(test):
        message = f"the file has {plural(len(lines), 'label')} for {plural(len(test), 'test row')}"
        return [Fault(min(len(lines), len(test)) + 1, "labels", message)]
    wrong = [
        (number, line, leaves[0])
        for number, (line, leaves) in enumerate(zip(lines, _leaves(root, decisions, test)), 1)
        if not any(_says(line, label_text(leaf.label)) for leaf in leaves)
    ]
    if not wrong:
        return []
    number, line, leaf = wrong[0]
    message = f"this test row reaches line {leaf.line} of your tree, {shown(leaf.label)},"
    message += f" not {shown(line)} ({len(wrong)} of {len(lines)} labels do not follow)"
    return [Fault(number, "labels", message)]


def _says(line: str, label: str) -> bool:
    """Return whether `line` holds `label`."""
    return line == label or same_word(unquoted(line), label)


def _leaves(
    root: WrittenNode, decisions: Mapping[WrittenNode, Decision], test: Dataset
) -> list[list[WrittenNode]]:
    """Return the leaves that each row of `test` may reach from `root` through `decisions`.

    There are several where a rounded threshold, or a tie for the largest branch, leaves it open.
    """
    reached: list[list[WrittenNode]] = [[] for _ in range(len(test))]
    pending = [(root, set(range(len(test))))]
    while pending:
        node, rows = pending.pop()
        if node.is_leaf:
            for row in rows:
                reached[row].append(node)
            continue
        move, extremes, children, _ = decisions[node]
        routes = [split.route(test.column(move.split.attribute), rows) for split in extremes]
        (_, gaps), most = routes[0], max(child.size for child in node.children)
        for child, *branches in zip(children, *(branches for branches, _ in routes)):
            if child and (its_rows := set().union(*branches, gaps if child.size == most else ())):
                pending.append((child, its_rows))
    return reached
