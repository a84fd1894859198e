"""Running ID3 over a whole training set, with the subtrees of a large one shared between cores."""

from dtree import parallel
from dtree.data.dataset import Dataset
from dtree.errors import DtreeError
from dtree.model import id3
from dtree.model.node import Node, Record
from dtree.model.options import Options
from dtree.model.rows import all_rows

MAX_CLASSES = 1000
_SHARES = 5  # A bud is grown as one job once it has at most a fifth of the rows.


def training_rows(data: Dataset) -> Dataset:
    """Return the rows of `data` that have a class, if a tree can be grown from them."""
    if len(data.target.values) > MAX_CLASSES:
        raise DtreeError(
            f"the class {data.target.name!r} has {len(data.target.values):,} values, over the"
            f" limit of {MAX_CLASSES:,}; name another with --class"
        )
    data = data.labelled()
    if not len(data):
        raise DtreeError("there is no training row with a class")
    return data


def grow_tree(data: Dataset, options: Options) -> Node:
    """Return the root of the unpruned tree for `data` under `options`."""
    data = training_rows(data)
    classes, rows = data.target.values, all_rows(data, options)
    root = Node(rows.counts, classes)
    buds, jobs = [(root, rows, 0)], []
    while buds:
        node, _, depth = bud = buds.pop()
        if node.size * _SHARES > len(data):
            buds += id3.sprout(bud, classes, options)
        elif not options.reason_to_stop(node.counts, depth):
            jobs.append(bud)
    jobs.sort(key=lambda bud: -bud[0].size)

    def grow(bud: id3.Bud) -> list[Record]:
        """Grow `bud`; return the subtree as records if that was done in another process."""
        id3.grow(bud, classes, options)
        return bud[0].records() if parallel.in_helper() else []

    for (node, _, _), records in zip(jobs, parallel.share("growing", grow, jobs, data.cells)):
        if records:
            node.restore(records, data.attributes, classes)
    return root
