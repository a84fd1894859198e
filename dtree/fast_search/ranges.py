"""Finding the best cuts of a large node without trying most of them.

A *range* is some rows with neighbouring values of one attribute. The search starts with one range
for each attribute, which holds all the rows, and repeats these steps:

1. Halve a range by the next plane, and work out the impurity that the cut between the halves
   leaves. The least so far, plus a margin for rounding, is the *ceiling*.
2. For each half, work out a *bound*: an impurity that no cut inside the half can get below.
3. Keep the half only if its bound is within the ceiling, and it has rows of several classes. A
   best cut never lies inside a run of one class.

If a cut has n of the N rows below it, and k of the K rows of a class, it leaves the impurity

    term(n, N) - the sum over the classes of term(k, K)

where term(k, K) is k log k + (K - k) log (K - k). As k goes from 0 to K, a term curves like a bowl.

The two loops here are most of a long run. So they call no functions of ours, and hold a range as a
plain tuple.
"""

from collections import deque
from math import log
from operator import mul

from dtree.fast_search.subset import Subset
from dtree.id3.exact import ONE
from dtree.id3.search import ROUNDING

IndexedPlanes = list[tuple[int, list[int]]]  # For each attribute, its index and its planes.
IndexedMasks = list[tuple[int, int]]  # Masks, each after the index of its attribute.
_ScoredCuts = list[tuple[float, int, int]]  # The impurity that is left, the index, and the cut.

_N_LOG_N = [0.0]  # By count. It is extended as larger nodes are met.


def promising_cuts(
    columns: IndexedPlanes, subset: Subset, least_gain: int
) -> tuple[IndexedMasks, IndexedMasks]:
    """Find the cuts that are the best, or so near it that rounding may have misplaced them.

    Args:
        columns: The attributes to cut.
        subset: The rows, all of which have a value for each of those attributes.
        least_gain: Cuts that clearly gain less are of no interest.

    Returns:
        The cuts, and the ranges that were worth halving but that the planes could not divide.
    """
    if subset.size >= len(_N_LOG_N):
        counts = range(len(_N_LOG_N), subset.size + 1)
        _N_LOG_N.extend(map(mul, counts, map(log, counts)))

    margin = subset.size * ROUNDING
    ceiling = (subset.impurity - least_gain) / ONE + margin
    if len(subset.classes) == 2:
        scored, undivided = _search_two_classes(columns, subset, ceiling, margin)
    else:
        scored, undivided = _search_many_classes(columns, subset, ceiling, margin)
    if not scored:
        return [], undivided
    least_impurity, _, _ = min(scored)
    cuts = [(index, cut) for impurity, index, cut in scored if impurity <= least_impurity + margin]
    return cuts, undivided


def _search_two_classes(
    columns: IndexedPlanes, subset: Subset, ceiling: float, margin: float
) -> tuple[_ScoredCuts, IndexedMasks]:
    """Halve ranges in rows of two classes, which are called a and b.

    Draw a cut as the point (a, b), the rows of each class below it. The cuts in a range lie in a
    box, from the cut at its start to the cut at its end:

        corner +-------+ end
               |  _.-' |
         start +-------+ corner

    Impurity curves like a dome, so it is least at one of the box's four points. The start and end
    have been scored already, so the bound is the lesser impurity of the two other corners.

    Args:
        columns: The attributes to cut.
        subset: The rows.
        ceiling: The most impurity that a cut may leave.
        margin: How far rounding could move an impurity.

    Returns:
        Each cut that was within the ceiling when it was met, and the undivided ranges.
    """
    (class_a_rows, total_a), (_, total_b) = subset.classes
    size = subset.size
    n_log_n = _N_LOG_N
    scored = []
    undivided = []

    # A point is a, b, and the term of each.
    first_point = (0, 0, n_log_n[total_a], n_log_n[total_b])
    last_point = (total_a, total_b, n_log_n[total_a], n_log_n[total_b])
    # Wide ranges are taken first, which soon brings the ceiling down.
    ranges = deque(
        [
            (0.0, index, planes, 0, subset.mask, 0, first_point, last_point)
            for index, planes in columns
        ]
    )
    while ranges:
        bound, index, planes, next_plane, rows, rows_before, start, end = ranges.popleft()
        if bound > ceiling:  # The ceiling has fallen since this range was kept.
            continue

        while next_plane < len(planes):
            lower_half = rows & planes[next_plane]
            next_plane += 1
            if lower_half and lower_half != rows:
                break
        else:  # No plane divides the rows.
            undivided.append((index, rows))
            continue

        # Score the cut between the halves.
        start_a, start_b, start_term_a, start_term_b = start
        end_a, end_b, end_term_a, end_term_b = end
        below = start_a + start_b + lower_half.bit_count()
        a = start_a + (lower_half & class_a_rows).bit_count()
        b = below - a
        term_a = n_log_n[a] + n_log_n[total_a - a]
        term_b = n_log_n[b] + n_log_n[total_b - b]
        middle = (a, b, term_a, term_b)
        impurity = n_log_n[below] + n_log_n[size - below] - term_a - term_b
        if impurity <= ceiling:
            scored.append((impurity, index, rows_before | lower_half))
            ceiling = min(ceiling, impurity + margin)

        # The lower half is the box from the start to the middle.
        if start_a < a and start_b < b:
            below = a + start_b
            bound = n_log_n[below] + n_log_n[size - below] - term_a - start_term_b
            below = start_a + b
            other_corner = n_log_n[below] + n_log_n[size - below] - start_term_a - term_b
            if other_corner < bound:
                bound = other_corner
            if bound <= ceiling:
                ranges.append(
                    (bound, index, planes, next_plane, lower_half, rows_before, start, middle)
                )

        # The upper half is the box from the middle to the end.
        if a < end_a and b < end_b:
            below = a + end_b
            bound = n_log_n[below] + n_log_n[size - below] - term_a - end_term_b
            below = end_a + b
            other_corner = n_log_n[below] + n_log_n[size - below] - end_term_a - term_b
            if other_corner < bound:
                bound = other_corner
            if bound <= ceiling:
                upper_half = rows ^ lower_half
                cut = rows_before | lower_half
                ranges.append((bound, index, planes, next_plane, upper_half, cut, middle, end))
    return scored, undivided


def _search_many_classes(
    columns: IndexedPlanes, subset: Subset, ceiling: float, margin: float
) -> tuple[_ScoredCuts, IndexedMasks]:
    """Halve ranges in rows of any number of classes.

    A box would have too many corners, so the bound is found another way. A bowl never dips below
    its tangent. With the tangent at m, the middle of a half,

        term(n, N) >= N log (N - m) + n * slope,  where slope = log (m / (N - m)).

    Since n is the sum of each class's k, a cut leaves an impurity of at least

        N log (N - m) + the sum over the classes of (k * slope - term(k, K)).

    Each class's part curves like a dome, so it is least at the start or the end of the half.

    A class is *active* in a range if it has rows there. Any other is *settled*: its k is the same
    for every cut in the range. So for those, a range keeps only the sums of their k and terms.

    Args:
        columns: The attributes to cut.
        subset: The rows.
        ceiling: The most impurity that a cut may leave.
        margin: How far rounding could move an impurity.

    Returns:
        Each cut that was within the ceiling when it was met, and the undivided ranges.
    """
    size = subset.size
    n_log_n = _N_LOG_N
    scored = []
    undivided = []

    # An active class is its rows, K, and then k and its term at the start and at the end.
    all_classes = [
        (class_rows, total, 0, n_log_n[total], total, n_log_n[total])
        for class_rows, total in subset.classes
    ]
    # A range's counts are n at its start and its end, the two settled sums, and its active classes.
    all_counts = (0, size, 0, 0.0, all_classes)
    ranges = deque(
        [(0.0, index, planes, 0, subset.mask, 0, all_counts) for index, planes in columns]
    )
    while ranges:
        bound, index, planes, next_plane, rows, rows_before, counts = ranges.popleft()
        if bound > ceiling:  # The ceiling has fallen since this range was kept.
            continue

        while next_plane < len(planes):
            lower_half = rows & planes[next_plane]
            next_plane += 1
            if lower_half and lower_half != rows:
                break
        else:  # No plane divides the rows.
            undivided.append((index, rows))
            continue

        # Start each half's bound from its tangent.
        start, end, settled_count, settled_terms, active = counts
        below = start + lower_half.bit_count()
        lower_rest = size - (start + below) / 2  # This is N - m.
        lower_slope = log(size / lower_rest - 1)
        lower_bound = size * log(lower_rest)
        upper_rest = size - (below + end) / 2
        upper_slope = log(size / upper_rest - 1)
        upper_bound = size * log(upper_rest)

        # Count each active class at the cut between the halves, and add its part to both bounds.
        lower_active = []
        upper_active = []
        lower_count = upper_count = settled_count
        lower_terms = upper_terms = all_terms = settled_terms
        for class_rows, total, start_k, start_term, end_k, end_term in active:
            k = start_k + (lower_half & class_rows).bit_count()
            term = n_log_n[k] + n_log_n[total - k]
            all_terms += term
            if start_k < k:
                lower_active.append((class_rows, total, start_k, start_term, k, term))
                at_start = start_k * lower_slope - start_term
                at_end = k * lower_slope - term
                lower_bound += at_start if at_start < at_end else at_end
            else:
                lower_count += k
                lower_terms += term
            if k < end_k:
                upper_active.append((class_rows, total, k, term, end_k, end_term))
                at_start = k * upper_slope - term
                at_end = end_k * upper_slope - end_term
                upper_bound += at_start if at_start < at_end else at_end
            else:
                upper_count += k
                upper_terms += term
        lower_bound += lower_count * lower_slope - lower_terms
        upper_bound += upper_count * upper_slope - upper_terms

        impurity = n_log_n[below] + n_log_n[size - below] - all_terms
        if impurity <= ceiling:
            scored.append((impurity, index, rows_before | lower_half))
            ceiling = min(ceiling, impurity + margin)

        if lower_bound <= ceiling and len(lower_active) > 1:
            counts = (start, below, lower_count, lower_terms, lower_active)
            ranges.append((lower_bound, index, planes, next_plane, lower_half, rows_before, counts))
        if upper_bound <= ceiling and len(upper_active) > 1:
            counts = (below, end, upper_count, upper_terms, upper_active)
            upper_half = rows ^ lower_half
            cut = rows_before | lower_half
            ranges.append((upper_bound, index, planes, next_plane, upper_half, cut, counts))
    return scored, undivided
