"""The options of the one learner."""

from __future__ import annotations

from collections.abc import Iterable

from dtree.errors import DtreeError

THRESHOLD_RULES = ("midpoint", "node-midpoint", "value")
CRITERIA = ("gain", "gain-ratio")


class Options:
    """How a tree is grown and pruned. The defaults are the lab's."""

    def __init__(
        self,
        max_depth: int | None = None,
        *,
        min_leaf: int = 1,
        min_split: int = 1,
        binary: bool = False,
        thresholds: str = "midpoint",
        criterion: str = "gain",
        prune: bool = False,
        confidence: float = 0.25,
    ) -> None:
        """Check and keep the options, each of which means what its command-line flag means.

        Growth ends at `max_depth`, `min_leaf` or `min_split`. `binary`, `thresholds` and
        `criterion` shape the search. With `prune`, a lower `confidence` prunes harder.
        """
        for limit in (1 if max_depth is None else max_depth, min_leaf, min_split):
            if type(limit) is not int or limit < 1:
                raise DtreeError("max_depth, min_leaf and min_split must be positive integers")
        if thresholds not in THRESHOLD_RULES:
            raise DtreeError(f"thresholds must be one of {', '.join(THRESHOLD_RULES)}")
        if criterion not in CRITERIA:
            raise DtreeError(f"criterion must be one of {', '.join(CRITERIA)}")
        if not 0 < confidence <= 0.5:
            raise DtreeError("confidence must be above 0 and at most 0.5")
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.min_split = min_split
        self.binary = binary
        self.thresholds = thresholds
        self.criterion = criterion
        self.prune = prune
        self.confidence = confidence

    def but(self, **changes: object) -> Options:
        """Return these options with the given `changes`."""
        return Options(**{**vars(self), **changes})

    def flags(self) -> str:
        """Return the command-line flags for these options. The depth is not a flag."""
        usual, flags = vars(Options(self.max_depth)), []
        for name, value in vars(self).items():
            if value != usual[name]:
                flags.append(f"--{name.replace('_', '-')}{'' if value is True else f' {value}'}")
        return " ".join(flags)

    def reason_to_stop(self, counts: tuple[int, ...], depth: int) -> str | None:
        """Return why a node with class `counts` at `depth` is a leaf before any search, or None."""
        size = sum(counts)
        if max(counts) == size:
            return "its rows have one class" if size else "it has no rows"
        if self.max_depth is not None and depth >= self.max_depth:
            return "it is at the depth limit"
        if size < self.min_split:
            return "it has fewer rows than --min-split"
        return None

    def allows(self, branches: Iterable[tuple[int, ...]]) -> bool:
        """Return whether all `branches`, given as class counts, are empty or large enough."""
        return self.min_leaf == 1 or not any(0 < sum(each) < self.min_leaf for each in branches)
