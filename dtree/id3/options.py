"""The options that say how a tree is grown and pruned."""

from typing import NamedTuple

from dtree.errors import DtreeError, require_choice
from dtree.id3.criteria import CRITERIA

THRESHOLD_RULES = ("midpoint", "node-midpoint", "value")
METRICS = ("accuracy", "balanced-accuracy", "auc")
_HUGE = 1e15  # No smoothing or leaf cost needs to be so large.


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
    leaf_cost: float = 0
    max_leaves: int | None = None
    ask_missing: bool = False

    def checked(self) -> "Options":
        """Return these options, or raise an error that names a wrong one."""
        if self.max_depth is not None:
            _require_positive_integer("max_depth", self.max_depth)
        if self.max_leaves is not None:
            _require_positive_integer("max_leaves", self.max_leaves)
        _require_positive_integer("min_leaf", self.min_leaf)
        _require_positive_integer("min_split", self.min_split)
        _require_amount("smoothing", self.smoothing)
        _require_amount("leaf_cost", self.leaf_cost)
        require_choice("binary", self.binary, (True, False))
        require_choice("prune", self.prune, (True, False))
        require_choice("ask_missing", self.ask_missing, (True, False))
        require_choice("thresholds", self.thresholds, THRESHOLD_RULES)
        require_choice("criterion", self.criterion, list(CRITERIA))
        require_choice("metric", self.metric, METRICS)
        if not isinstance(self.confidence, float) or not 0 < self.confidence <= 0.5:
            raise DtreeError(f"confidence must be above 0 and at most 0.5, not {self.confidence!r}")
        return self

    @property
    def adjusts_shares(self) -> bool:
        """Return whether smoothing or class weights apply.

        Without them, a node's probabilities are its class shares, and its label is its most
        common class.
        """
        return self.smoothing > 0 or self.metric != "accuracy"

    @property
    def counts_leaves(self) -> bool:
        """Return whether leaves have a cost or a limit, as those of a tuned tree do."""
        return self.leaf_cost > 0 or self.max_leaves is not None

    def changes(self) -> dict[str, object]:
        """Return the options that differ from the lab's, by name."""
        changed: dict[str, object] = {}
        for name, value, default in zip(self._fields, self, Options()):
            if value != default:
                changed[name] = value
        return changed

    def flags(self) -> str:
        """Return the command-line flags for these options. The depth is not a flag.

        >>> Options(5, min_leaf=2, prune=True).flags()
        '--min-leaf 2 --prune'
        """
        words = []
        for name, value in self._replace(max_depth=None).changes().items():
            words.append("--" + name.replace("_", "-"))
            if value is not True:  # A switch such as --prune takes no value.
                words.append(str(value))
        return " ".join(words)


def _require_positive_integer(name: str, value: object) -> None:
    """Raise an error unless `value`, of the option with this `name`, is an int above 0."""
    if type(value) is not int or value < 1:
        raise DtreeError(f"{name} must be a positive integer (an int), not {value!r}")


def _require_amount(name: str, value: float) -> None:
    """Raise an error unless `value`, of the option with this `name`, is a number from 0 up."""
    if type(value) not in (int, float) or not 0 <= value < _HUGE:
        raise DtreeError(f"{name} must be a number from 0 up, not {value!r}")
