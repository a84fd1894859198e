"""The options of the one learner."""

from typing import NamedTuple

from dtree.errors import DtreeError, require_choice
from dtree.id3.criteria import CRITERIA

THRESHOLD_RULES = ("midpoint", "node-midpoint", "value")
METRICS = ("accuracy", "balanced-accuracy", "auc")
MANY_VALUES = 1000  # Binary splits on an attribute with more can make a tree as deep as that.


class Options(NamedTuple):
    """How a tree is grown and pruned. The defaults are the lab's; `DecisionTree` explains each."""

    max_depth: int | None = None
    min_leaf: int = 1
    min_split: int = 1
    binary: bool = False
    thresholds: str = "midpoint"
    criterion: str = "gain"
    prune: bool = False
    confidence: float = 0.25
    metric: str = "accuracy"
    smoothing: float = 0

    def checked(self) -> "Options":
        """Return these options, or raise an error that names a wrong one."""
        for name in ("min_leaf", "min_split", *["max_depth"] * (self.max_depth is not None)):
            if type(limit := getattr(self, name)) is not int or limit < 1:
                raise DtreeError(f"{name} must be a positive integer (an int), not {limit!r}")
        for name in ("binary", "prune"):
            require_choice(name, getattr(self, name), (True, False))
        require_choice("thresholds", self.thresholds, THRESHOLD_RULES)
        require_choice("criterion", self.criterion, list(CRITERIA))
        if not isinstance(self.confidence, float) or not 0 < self.confidence <= 0.5:
            raise DtreeError(f"confidence must be above 0 and at most 0.5, not {self.confidence!r}")
        require_choice("metric", self.metric, METRICS)
        if type(self.smoothing) not in (int, float) or not 0 <= self.smoothing < 1e15:
            raise DtreeError(f"smoothing must be a number from 0 up, not {self.smoothing!r}")
        return self

    @property
    def adjusts_shares(self) -> bool:
        """Return whether a node's probabilities are other than its plain class shares."""
        return self.smoothing > 0 or self.metric != "accuracy"

    def changes(self) -> dict[str, object]:
        """Return the options that differ from the lab's, by name."""
        pairs = zip(self._fields, self, Options())
        return {name: value for name, value, usual in pairs if value != usual}

    def flags(self) -> str:
        """Return the command-line flags for these options. The depth is not a flag.

        >>> Options(5, min_leaf=2, prune=True).flags()
        '--min-leaf 2 --prune'
        """
        return " ".join(
            "--" + name.replace("_", "-") + ("" if value is True else f" {value}")
            for name, value in self._replace(max_depth=None).changes().items()
        )
