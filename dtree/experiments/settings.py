"""The settings that tuning tries, and how many folds it tries them on."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from dtree.dataset import Dataset
from dtree.id3.grow import DEPTH_WITH_LEAF_COST
from dtree.id3.options import Options

_LEAF_COSTS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128, 256)  # In bits.
_SMOOTHINGS = (0, 3, 10, 30, 100, 300)

# From this many rows, the gain ratio no longer helps, and neither do the lowest leaf costs.
_MANY_ROWS = 2000
_LOWEST_COST_FOR_MANY_ROWS = 3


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
    # A binary tree asks about one value on each level, so it can run out of levels. A branch for
    # each value needs the gain ratio, since plain gain would always choose the most values.
    if any(len(attribute.values) > DEPTH_WITH_LEAF_COST for attribute in train.attributes):
        ways.append(usual._replace(binary=False, criterion="gain-ratio"))
    ways = [way._replace(**fixed).checked() for way in ways]

    smoothings: list[float] = list(_SMOOTHINGS)
    if "smoothing" in fixed:
        smoothings = [fixed["smoothing"]]

    leaf_costs: list[float] = list(_LEAF_COSTS)
    if "leaf_cost" in fixed:
        leaf_costs = [fixed["leaf_cost"]]
    elif len(train) >= _MANY_ROWS:
        leaf_costs = [cost for cost in leaf_costs if cost >= _LOWEST_COST_FOR_MANY_ROWS]

    distinct_ways = list(dict.fromkeys(ways))  # A fixed option can make two ways the same.
    return Grid(distinct_ways, smoothings, leaf_costs)


def fold_count(train: Dataset) -> int:
    """Return how many folds to divide the `train` rows into. A small table needs the most."""
    if train.cells <= 6000:
        return min(10, len(train))
    if train.cells <= 60_000:
        return min(5, len(train))
    return min(3, len(train))


def one_fold_is_enough(train: Dataset) -> bool:
    """Return whether `train` is so large that more folds would cost much and tell little."""
    return len(train) >= 20_000 and train.cells > 500_000
