"""Why a tree is what it is: each attribute's gain at every node."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dtree.errors import DtreeError
from dtree.id3.criteria import CRITERIA, GAIN_RATIO, ByAttribute, gain_ratio, split_information
from dtree.id3.entropy import Counts
from dtree.id3.exact import impurity, in_bits
from dtree.id3.grow import large_enough, reason_to_stop
from dtree.id3.interface import ScoredSplit, Search
from dtree.id3.node import Node
from dtree.id3.options import Options
from dtree.id3.splits import counts_text, quoted


class AttributeScore(NamedTuple):
    """One attribute's best split at a node."""

    attribute: str
    split: str
    gain: float
    ratio: float | None  # Only under the gain-ratio criterion.


class Explanation(NamedTuple):
    """What happened at one node. A decision has a `split` and the other splits that `ties` lists.

    A leaf has a `label` instead, and `stopped` says why it was not split.
    """

    path: list[str]
    counts: Counts
    entropy: float
    candidates: list[AttributeScore]  # Highest gain first; none if no search was needed.
    split: str | None
    ties: list[str]
    label: str | None
    stopped: str | None

    def as_json(self) -> dict[str, object]:
        """Return the fields by name, as --json prints them."""
        return {**self._asdict(), "candidates": [score._asdict() for score in self.candidates]}

    def lines(self) -> Iterator[str]:
        """Yield the explanation as lines of text, after an empty one."""
        title = ", ".join(self.path) or "Root"
        yield ""
        yield f"{title} {counts_text(self.counts)}: entropy {self.entropy:.3f} bits"
        width = max((len(score.split) for score in self.candidates), default=0)
        for score in self.candidates:
            line = f"  {score.split:<{width}}  gain {score.gain:.3f}"
            if score.ratio is not None:
                line += f"  ratio {score.ratio:.3f}"
            yield line
        if self.label is not None:
            yield f"  Leaf {quoted(self.label)}: {self.stopped}."
        elif self.ties:
            others = ", ".join(self.ties)
            yield f"  Split on {self.split}, which comes first in a tie with {others}."
        else:
            yield f"  Split on {self.split}."


def require_entropy(options: Options) -> None:
    """Raise an error if the criterion in `options` is one whose arithmetic cannot be shown."""
    if not CRITERIA[options.criterion].uses_entropy:
        raise DtreeError(f"dtree can show the working only for entropy, not {options.criterion}")


def explain(search: Search[Any], root: Node) -> Iterator[Explanation]:
    """Yield in pre-order the explanation of each node of the tree that `search` grew at `root`."""
    pending: list[tuple[Node, Any, list[str]]] = [(root, search.all_rows, [])]
    while pending:
        node, rows, path = pending.pop()
        entropy = in_bits(impurity(node.counts), node.size)
        reason = reason_to_stop(node.counts, len(path), search.options)
        if reason:
            yield Explanation(path, node.counts, entropy, [], None, [], node.label, reason)
            continue

        by_attribute = search.best_by_attribute(rows)
        scores = _attribute_scores(search, by_attribute, node.size)
        winners = _winners(search.options, by_attribute, node.size)
        ties = [candidate.split.question() for candidate in winners[1:]]
        if node.split is None:
            reason = _why_not_split(search, rows, winners)
            yield Explanation(path, node.counts, entropy, scores, None, ties, node.label, reason)
            continue

        yield Explanation(
            path, node.counts, entropy, scores, node.split.question(), ties, None, None
        )
        branches = search.divide(rows, winners[0])
        paths = [[*path, name] for name in node.split.branch_names()]
        pending += reversed(list(zip(node.children, branches, paths)))


def _winners(options: Options, by_attribute: ByAttribute, row_count: int) -> Sequence[ScoredSplit]:
    """Find the splits that tie for best at one node.

    Args:
        options: Says which criterion judges them.
        by_attribute: The best splits of each attribute that gains anything.
        row_count: The number of rows in the node.

    Returns:
        The tied splits, or none if nothing gains.
    """
    criterion = CRITERIA[options.criterion]
    if criterion.choose is not None:
        return criterion.choose(by_attribute, row_count)
    highest = max((tied[0].exact_gain for tied in by_attribute), default=0)
    return [split for tied in by_attribute if tied[0].exact_gain == highest for split in tied]


def _why_not_split(search: Search[Any], rows: Any, winners: Sequence[ScoredSplit]) -> str:
    """Return why a node's `rows` were not split, although `search` looked and found `winners`."""
    if not winners:
        return "no split gains any information"
    question = winners[0].split.question()
    branch_counts = [search.class_counts(branch) for branch in search.divide(rows, winners[0])]
    if not large_enough(branch_counts, search.options):
        return f"the best split, {question}, gives a branch fewer rows than --min-leaf"
    return f"pruning removed the split on {question}"


def _attribute_scores(
    search: Search[Any], by_attribute: ByAttribute, row_count: int
) -> list[AttributeScore]:
    """Score every attribute at one node.

    Args:
        search: Has the attributes and the options.
        by_attribute: The best splits of each attribute that gains anything.
        row_count: The number of rows in the node.

    Returns:
        The scores, highest gain first.
    """
    by_ratio = CRITERIA[search.options.criterion] is GAIN_RATIO
    scores = {}
    for tied in sorted(by_attribute, key=lambda tied: -tied[0].exact_gain):
        best = tied[0]
        ratio = None
        if by_ratio:  # Of equal gains, the least split information has the highest ratio.
            best = min(tied, key=lambda candidate: split_information(candidate, row_count))
            ratio = gain_ratio(best, row_count)
        split = best.split
        name = split.attribute.name
        gain = in_bits(best.exact_gain, row_count)
        scores[name] = AttributeScore(name, split.question(), gain, ratio)

    no_ratio = 0.0 if by_ratio else None
    for attribute in search.data.attributes:
        if attribute.name not in scores:
            name = attribute.name
            scores[name] = AttributeScore(name, quoted(name), 0.0, no_ratio)
    return list(scores.values())
