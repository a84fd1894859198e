"""One node's arithmetic, set out as a student would work it by hand."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from dtree.errors import DtreeError, shown
from dtree.id3.entropy import Counts, entropy, information_gain, total_counts
from dtree.id3.grow import choose_split
from dtree.id3.interface import Search
from dtree.id3.node import Node
from dtree.id3.search import PlainSearch
from dtree.id3.splits import Split, counts_text

_MOST_ATTRIBUTES = 15
_RUNNERS_UP = 3
_MOST_ROWS_FOR_RUNNERS_UP = 5000  # In a larger node, listing every threshold takes too long.


class WorkedBranch(NamedTuple):
    """One branch of a split."""

    branch: str
    counts: Counts
    weight: float
    entropy: float


class WorkedSplit(NamedTuple):
    """One split, and the gains of the `next_best` splits on the same attribute."""

    title: str
    split: str
    branches: list[WorkedBranch]
    gain: float
    next_best: dict[str, float]


class WorkedNode(NamedTuple):
    """The branches that lead to a node, its class counts, and some splits of its rows."""

    path: list[str]
    counts: Counts
    splits: list[WorkedSplit]

    def as_json(self) -> dict[str, object]:
        """Return the working as --json prints it."""
        splits = [
            {**split._asdict(), "branches": [branch._asdict() for branch in split.branches]}
            for split in self.splits
        ]
        node_entropy = entropy(self.counts)
        return {"path": self.path, "counts": self.counts, "entropy": node_entropy, "splits": splits}

    def lines(self) -> Iterator[str]:
        """Yield the node's entropy and the gain of each split, as lines of text."""
        size = sum(self.counts)
        terms = [f"- {count}/{size} log2({count}/{size})" for count in self.counts if count]
        yield f"{', '.join(self.path) or 'Root'} {counts_text(self.counts)}"
        yield f"  entropy = {' '.join(terms) or 0} = {entropy(self.counts):.4f}"
        for split in self.splits:
            yield ""
            yield from _split_lines(split, size)


def work_split(search: PlainSearch, rows: list[int], split: Split, title: str = "") -> WorkedSplit:
    """Work out the gain of one split.

    Args:
        search: Has the training set, and finds the attribute's other splits.
        rows: The rows at the node.
        split: The split.
        title: What to call it, such as "Your split".

    Returns:
        The working.
    """
    known = search.data.rows_with_value(split.attribute, rows)
    share = len(known) / len(rows)  # Rows that lack the attribute gain nothing.
    routes, _ = split.route(search.data.column(split.attribute), known)
    branch_counts = [search.class_counts(route) for route in routes]
    branches = [
        WorkedBranch(name, counts, sum(counts) / max(len(known), 1), entropy(counts))
        for name, counts in zip(split.branch_names(), branch_counts)
    ]

    next_best = {}
    if known and len(rows) <= _MOST_ROWS_FOR_RUNNERS_UP:
        candidates = search.candidates(known, split.attribute)
        others = [other for other in candidates if other.split.key != split.key]
        others.sort(key=lambda other: -other.exact_gain)
        for other in others[:_RUNNERS_UP]:
            next_best[other.split.question()] = share * information_gain(other.branches)

    gain = share * information_gain(branch_counts)
    return WorkedSplit(title, split.question(), branches, gain, next_best)


def work_node(search: Search[Any], root: Node, path: str) -> tuple[Node, WorkedNode]:
    """Work out the best split of each leading attribute at one node.

    Args:
        search: The search that grew the tree.
        root: The tree's root.
        path: The branches that lead to the node, as `explain` prints them, or "root". Spaces do
            not matter, and / may stand for a comma.

    Returns:
        The node, and its working.
    """
    node = root
    rows = search.all_rows
    names: list[str] = []
    # Follow the path down, a branch at a time. It may start with "root", or be only "." or "/".
    # A node does not keep its rows, so each split on the way is found again to divide them.
    rest = re.sub(r"(?i)^root($|[,/])|^[./]$", "", _compact(path))
    while rest:
        branch = _first_branch(node, names, rest)
        best = choose_split(search, rows)
        assert node.split and best
        names.append(node.split.branch_names()[branch])
        rest = rest[len(_compact(names[-1])) + 1 :]  # The 1 is for the comma.
        rows = search.divide(rows, best)[branch]
        node = node.children[branch]

    splits = []
    if node.size:
        # An attribute's best splits all tie, so the first stands for them.
        leaders = [tied[0] for tied in search.best_by_attribute(rows)]
        leaders.sort(key=lambda candidate: -candidate.exact_gain)
        # `search` may be the accelerator, but the working is always the plain search's.
        plain = PlainSearch(search.data, search.options)
        row_numbers = search.row_numbers(rows)
        splits = [work_split(plain, row_numbers, best.split) for best in leaders[:_MOST_ATTRIBUTES]]
    return node, WorkedNode(names, node.counts, splits)


def _first_branch(node: Node, names: list[str], rest: str) -> int:
    """Find the next branch on a path, or raise an error that lists the choices.

    Args:
        node: The node that has been reached.
        names: The branches that led to it, for the error message.
        rest: What is left of the path, with no spaces.

    Returns:
        The position of the branch among the node's branches.
    """
    branch_names = node.split.branch_names() if node.split else []
    for branch, name in enumerate(branch_names):
        if re.match(re.escape(_compact(name)) + "([,/;]|$)", rest):
            return branch
    choices = f"its branches are {', '.join(branch_names[:20])}" if node.split else "it is a leaf"
    where = ", ".join(names) or "the root"
    raise DtreeError(f"--node: {where} has no branch {shown(rest)}; {choices}")


def _compact(path: str) -> str:
    """Return `path` without its spaces, and without the .0 of any whole threshold."""
    return re.sub(r"(<=?-?\d+)\.0+=", r"\1=", "".join(path.split()))


def _split_lines(split: WorkedSplit, node_size: int) -> Iterator[str]:
    """Yield as lines of text the working of a `split` of a node with `node_size` rows."""
    yield f"{split.title}: {split.split}" if split.title else split.split

    filled = [branch for branch in split.branches if branch.weight > 0]
    known_counts = total_counts([branch.counts for branch in filled])
    known = sum(known_counts)
    headings = [f"{branch.branch} {counts_text(branch.counts)}" for branch in filled]
    width = max(map(len, headings), default=0)
    for heading, branch in zip(headings, filled):
        weight = f"{sum(branch.counts)}/{known}"
        yield f"  {heading:<{width}}  entropy {branch.entropy:.4f}  weight {weight}"

    after = " + ".join(f"{branch.weight:.4f} x {branch.entropy:.4f}" for branch in filled)
    difference = f"{entropy(known_counts):.4f} - ({after or 0})"
    if known < node_size:
        difference = f"{known}/{node_size} with a value x ({difference})"
    yield f"  gain = {difference} = {split.gain:.4f}"

    if split.next_best:
        others = [f"{question} gains {gain:.4f}" for question, gain in split.next_best.items()]
        yield "  others on this attribute: " + ", ".join(others)
