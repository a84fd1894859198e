"""The textbook way to find the best cuts: go through the rows in order of value.

Its cost does not depend on the number of classes, so it takes over from `cuts.py` where there are
many classes for the number of rows.
"""

from collections.abc import Sequence

from dtree.model.cuts import Best
from dtree.model.logs import NLOGN


def sweep(
    rows: Sequence[int],
    counts: Sequence[int],
    keys: Sequence[int],
    labels: Sequence[int],
    ceiling: int,
) -> Best:
    """Return the best cuts of `rows`, which have class `counts`, if they leave at most `ceiling`.

    `keys` and `labels` are the training set's. Each cut is given as the first row above it.
    """
    below, above = [0] * len(counts), list(counts)
    size, previous, f = len(rows), None, NLOGN
    of_classes = sum([f[count] for count in counts if count])  # Each k log k, on both sides.
    step = [f[count + 1] - f[count] for count in range(max(counts))]
    firsts: list[int] = []
    for count, row in enumerate(sorted(rows, key=keys.__getitem__)):
        if keys[row] != previous:
            previous = keys[row]
            remaining = f[count] + f[size - count] - of_classes
            if remaining <= ceiling:
                if remaining < ceiling:
                    ceiling, firsts = remaining, []
                firsts.append(row)
        label = labels[row]
        above[label] -= 1
        of_classes += step[below[label]] - step[above[label]]
        below[label] += 1
    return ceiling, firsts
