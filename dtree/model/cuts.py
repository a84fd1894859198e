"""The best places to cut a numeric attribute, found without trying most of them.

A *cut* divides a node's rows into lower and higher values, and is given as the mask of the lower.
The search holds *ranges*: rows with neighbouring values, among which a cut might fall. It halves a
range by the next plane, scores the cut between the halves, and keeps a half only if a *bound* says
that some cut inside could leave as little impurity as the best so far. Bounds never overestimate,
so the result is that of trying every cut, ties included.
"""

from dtree.model.logs import NLOGN, log

Classes = list[tuple[int, int]]  # For each class in a node: its mask, and its number of rows there.
Best = tuple[int, list[int]]  # The least impurity left, and the ways to get it: none if too high.


def best_cuts(mask: int, planes: list[int], classes: Classes, ceiling: int) -> Best:
    """Return the best cuts of `mask` by `planes`, if they leave `classes` at most `ceiling`."""
    if len(classes) == 2:
        return _best_for_two_classes(mask, planes, classes, ceiling)
    # More rows never have less impurity. So a cut in a range leaves at least the impurity of the
    # rows below the range plus that of the rows above it.
    size, last, cuts = mask.bit_count(), len(planes), []
    ranges = [(mask, 0, 0, 0, 0)]
    for rows, digit, below, impurity_below, impurity_above in ranges:
        if impurity_below + impurity_above > ceiling:
            continue
        while digit < last:
            lower = rows & planes[digit]
            digit += 1
            if lower and lower != rows:
                break
        else:
            continue  # The range holds a single value.
        if size > 128 and 16 < rows.bit_count() < size >> 3:
            if _narrow_bound(rows, below, classes, size) > ceiling:
                continue
        cut = below | lower
        left, right = impurities(cut, classes, size)
        if left + right < ceiling:
            ceiling, cuts = left + right, [cut]
        elif left + right == ceiling:
            cuts.append(cut)
        if impurity_below + right <= ceiling:
            ranges.append((lower, digit, below, impurity_below, right))
        if left + impurity_above <= ceiling:
            ranges.append((rows ^ lower, digit, cut, left, impurity_above))
    return ceiling, cuts


def impurities(part: int, classes: Classes, size: int) -> tuple[int, int]:
    """Return the impurity of `part` of a node with `size` rows of `classes`, and of the rest."""
    count = part.bit_count()
    inside, outside = NLOGN[count], NLOGN[size - count]
    for members, total in classes:
        count = (part & members).bit_count()
        inside -= NLOGN[count]
        outside -= NLOGN[total - count]
    return inside, outside


def _narrow_bound(rows: int, below: int, classes: Classes, size: int) -> int:
    """Return a bound for cuts among `rows`, above `below`, in a node of `size` rows of `classes`.

    Gain is at most the sum over classes of total * KL(share sent left || q), for any q. Each term
    is convex, so it is greatest at an end of the range. With q in the middle this is tight for a
    narrow range, even where the classes alternate.
    """
    middle = below.bit_count() + rows.bit_count() // 2
    slope = log(middle) - log(size - middle)
    bound = size * log(size - middle)
    for members, total in classes:
        least = (below & members).bit_count()
        most = least + (rows & members).bit_count()
        bound += min(
            least * slope - NLOGN[least] - NLOGN[total - least],
            most * slope - NLOGN[most] - NLOGN[total - most],
        )
    return bound


def _best_for_two_classes(mask: int, planes: list[int], classes: Classes, ceiling: int) -> Best:
    """Return `best_cuts` of `mask` by `planes` for two `classes`, under `ceiling`.

    A cut is now a point (a, b), the rows of each class below it, and a range is a box from
    (a0, b0) to (a1, b1). Impurity is concave, so nothing in a box beats its best corner, and a box
    of one class holds no best cut. This loop is most of a long run, so its sums are written out.
    """
    (first, all_a), (_, all_b) = classes
    size, last, f = all_a + all_b, len(planes), NLOGN
    cuts: list[int] = []
    ranges = [(mask, 0, 0, 0, 0, all_a, all_b)]
    for rows, digit, below, a0, b0, a1, b1 in ranges:
        while digit < last:
            lower = rows & planes[digit]
            digit += 1
            if lower and lower != rows:
                break
        else:
            continue  # The range holds a single value.
        cut = below | lower
        a = (cut & first).bit_count()
        b = cut.bit_count() - a
        of_a, of_b = f[a] + f[all_a - a], f[b] + f[all_b - b]
        remaining = f[a + b] + f[size - a - b] - of_a - of_b
        if remaining <= ceiling:
            if remaining < ceiling:
                ceiling, cuts = remaining, []
            cuts.append(cut)
        if a0 < a and b0 < b and (
            f[a + b0] + f[size - a - b0] - of_a - f[b0] - f[all_b - b0] <= ceiling
            or f[a0 + b] + f[size - a0 - b] - of_b - f[a0] - f[all_a - a0] <= ceiling
        ):  # fmt: skip
            ranges.append((lower, digit, below, a0, b0, a, b))
        if a < a1 and b < b1 and (
            f[a + b1] + f[size - a - b1] - of_a - f[b1] - f[all_b - b1] <= ceiling
            or f[a1 + b] + f[size - a1 - b] - of_b - f[a1] - f[all_a - a1] <= ceiling
        ):  # fmt: skip
            ranges.append((rows ^ lower, digit, cut, a, b, a1, b1))
    return ceiling, cuts
