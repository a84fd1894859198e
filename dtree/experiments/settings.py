"""The settings that tuning tries, and how many folds it tries them on."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from dtree.dataset import Dataset
from dtree.id3.grow import DEPTH_WITH_LEAF_COST
from dtree.id3.options import Options

_LEAF_COSTS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128, 256)  # In bits.
_SMOOTHINGS = (0, 3, 10, 30, 100, 300)

_MANY_ROWS = 2000  # From this many rows, the gain ratio no longer helps.


class Grid(NamedTuple):
    """Every setting to try: each way to grow, with each smoothing and each leaf cost."""

    ways_to_grow: list[Options]
    smoothings: list[float]
    leaf_costs: list[float]  # In rising order.


def grid_for(train: Dataset, fixed: Mapping[str, Any]) -> Grid:
    """Return the settings to try on the `train` rows. The `fixed` options stay as given."""
    has_missing_cells = any(train.count_missing(attribute) for attribute in train.attributes)
    usual = Options(binary=True, thresholds="node-midpoint", ask_missing=has_missing_cells)
    ways = [usual]
    if len(train) < _MANY_ROWS:
        ways.append(usual._replace(criterion="gain-ratio"))
    most_values = max((len(attribute.values) for attribute in train.attributes), default=0)
    if most_values > DEPTH_WITH_LEAF_COST:
        # Binary splits take off one value on each level, and so could not reach them all. Try a
        # branch for each value too, but only in a node that has enough rows to fill them.
        ways.append(usual._replace(binary=False, min_split=most_values))
    ways = [way._replace(**fixed).checked() for way in ways]

    smoothings: list[float] = list(_SMOOTHINGS)
    if "smoothing" in fixed:
        smoothings = [fixed["smoothing"]]

    leaf_costs: list[float] = [cost for cost in _LEAF_COSTS if cost >= _lowest_cost(train)]
    if "leaf_cost" in fixed:
        leaf_costs = [fixed["leaf_cost"]]

    distinct_ways = list(dict.fromkeys(ways))  # A fixed option can make two ways the same.
    return Grid(distinct_ways, smoothings, leaf_costs)


def _lowest_cost(train: Dataset) -> int:
    """Return the lowest leaf cost worth trying on `train`. A higher one stops growth sooner."""
    if one_fold_is_enough(train):
        return 6
    if len(train) >= _MANY_ROWS:
        return 3
    return 1


def fold_count(train: Dataset) -> int:
    """Return how many folds to divide the `train` rows into. A small table needs the most."""
    # More folds give a steadier score, but each costs a tree, so larger tables get fewer.
    if train.cells <= 6000:
        return min(10, len(train))
    if train.cells <= 60_000:
        return min(5, len(train))
    return min(3, len(train))


def one_fold_is_enough(train: Dataset) -> bool:
    """Return whether `train` is so large that more folds would cost much and tell little."""
    return len(train) >= 20_000 and train.cells > 500_000
