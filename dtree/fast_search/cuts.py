"""The best places to cut numeric attributes in a large node, found without trying most of them.

The search holds *ranges*: rows with neighbouring values, among which a cut might fall. It halves a
range by the next plane, scores the cut between the halves, and keeps a half only if a *bound* says
that some cut inside could leave as little impurity as the best so far. Bounds never overestimate,
so the result is that of trying every cut.

The sums here are floats. Every cut that rounding could have misplaced is then scored exactly.
"""

from collections import deque
from math import log
from operator import mul

from dtree.data.attribute import look_up
from dtree.fast_search import bits
from dtree.fast_search.group import (
    Classes,
    Found,
    Group,
    Neighbours,
    Subset,
    Wanted,
    gain_of,
    without_gaps,
)
from dtree.fast_search.keys import FLOAT_SIZE, KeyedColumn, KeyTable
from dtree.id3.exact import ONE
from dtree.id3.search import ROUNDING

_Column = tuple[int, list[int]]  # An attribute's place, and its planes.
_Scored = tuple[float, int, int]  # The impurity left, the attribute's place, and the cut.
# Those, and the ranges that the planes could not divide, with their places.
_Result = tuple[list[_Scored], list[tuple[int, int]]]

_N_LOG_N = [0.0]


class PlaneGroup(Group):
    """Numeric columns in a large pack."""

    def __init__(self, columns: list[tuple[KeyedColumn, int, list[int]]], table: KeyTable) -> None:
        """Hold columns, with their gaps and planes, from a table."""
        self._table, self._planes = table, {each.place: planes for each, _, planes in columns}
        self._keys = {column.place: table.keys(column) for column, _, _ in columns}
        self._unfinished = {each.place: each for each, _, _ in columns if each.size == FLOAT_SIZE}
        self._alone = [(gaps, [(column.place, planes)]) for column, gaps, planes in columns]
        self._by_gaps: dict[int, list[_Column]] = {}
        for gaps, column in self._alone:
            self._by_gaps.setdefault(gaps, []).extend(column)
        self.first_place = min(self._planes)
        counts = range(len(_N_LOG_N), table.size + 1)
        _N_LOG_N.extend(map(mul, counts, map(log, counts)))

    def search(self, subset: Subset, floor: int, wanted: Wanted) -> list[Found]:
        """Return the wanted cuts of a subset that gain at least the floor."""
        found = []
        for gaps, rivals in self._alone if wanted == "each" else self._by_gaps.items():
            mask, classes, impurity = known = without_gaps(subset, gaps)
            if impurity < floor:
                continue
            slack = mask.bit_count() * ROUNDING
            search = _two_classes if len(classes) == 2 else _many_classes
            ceiling = (impurity - floor) / ONE + slack
            scored, undivided = search(rivals, mask, classes, ceiling, slack)
            while self._unfinished and sum([self._finish_planes(*each) for each in undivided]):
                scored, undivided = search(rivals, mask, classes, ceiling, slack)
            least, _, _ = min(scored, default=(0, 0, 0))
            for remaining, place, cut in scored:
                if remaining <= least + slack:
                    found.append((gain := gain_of(cut, known), place, cut))
                    floor = floor if wanted == "each" else max(floor, gain)
        return found

    def _finish_planes(self, place: int, rows: int) -> bool:
        """Make the low planes of the floats at a place, and return True, if rows need them."""
        if (
            place not in self._unfinished
            or len(set(look_up(self._keys[place], bits.positions(rows)))) == 1
        ):
            return False
        self._planes[place][:] = self._table.planes(self._unfinished.pop(place))
        return True

    def neighbours(self, mask: int, place: int, cut: int) -> Neighbours:
        """Return what lies on the two sides of a cut of a mask, on the attribute at this place."""
        planes, keys = self._planes[place], self._keys[place]
        below, above = (
            bits.extreme_rows(cut, planes, True),
            bits.extreme_rows(mask ^ cut, planes, False),
        )
        if place in self._unfinished:
            low = max(bits.positions(below), key=keys.__getitem__)
            high = min(bits.positions(above), key=keys.__getitem__)
        else:
            low, high = below.bit_length() - 1, (above & -above).bit_length() - 1
        return Neighbours(keys[low], keys[high], low, high)


def _two_classes(
    columns: list[_Column], mask: int, classes: Classes, ceiling: float, slack: float
) -> _Result:
    """Return the cuts of a mask's classes that came under the ceiling, or a slack of the best.

    A cut is a point (a, b), the rows of each class below it, and a range is a box from (a0, b0) to
    (a1, b1). Impurity is concave, so nothing in a box beats its best corner, and a box of one class
    holds no best cut. This loop is most of a long run, so its sums are written out.
    """
    (first, all_a), (_, all_b) = classes
    size, f, scored, undivided = all_a + all_b, _N_LOG_N, [], []
    bottom, top = (0, 0, f[all_a], f[all_b]), (all_a, all_b, f[all_a], f[all_b])
    ranges = deque([(0.0, place, planes, mask, 0, 0, bottom, top) for place, planes in columns])
    while ranges:
        bound, place, planes, rows, digit, below, start, end = ranges.popleft()
        if bound > ceiling:
            continue
        while digit < len(planes):
            lower = rows & planes[digit]
            digit += 1
            if lower and lower != rows:
                break
        else:
            undivided.append((place, rows))  # As far as its planes tell, it holds a single value.
            continue
        a0, b0, of_a0, of_b0 = start
        a1, b1, of_a1, of_b1 = end
        a = a0 + (lower & first).bit_count()
        b = (n := a0 + b0 + lower.bit_count()) - a
        of_a, of_b = f[a] + f[all_a - a], f[b] + f[all_b - b]
        if (remaining := f[n] + f[size - n] - of_a - of_b) <= ceiling:
            scored.append((remaining, place, below | lower))
            ceiling = min(ceiling, remaining + slack)
        middle = a, b, of_a, of_b
        if a0 < a and b0 < b:
            bound = f[n := a + b0] + f[size - n] - of_a - of_b0
            other = f[n := a0 + b] + f[size - n] - of_a0 - of_b
            if (bound := other if other < bound else bound) <= ceiling:
                ranges.append((bound, place, planes, lower, digit, below, start, middle))
        if a < a1 and b < b1:
            bound = f[n := a + b1] + f[size - n] - of_a - of_b1
            other = f[n := a1 + b] + f[size - n] - of_a1 - of_b
            if (bound := other if other < bound else bound) <= ceiling:
                ranges.append(
                    (bound, place, planes, rows ^ lower, digit, below | lower, middle, end)
                )
    return scored, undivided


def _many_classes(
    columns: list[_Column], mask: int, classes: Classes, ceiling: float, slack: float
) -> _Result:
    """Return the cuts of a mask's classes that came under the ceiling, or a slack of the best.

    For any share q, gain is at most the sum over classes of total * KL(share sent left || q). Each
    term is convex, so it is greatest at an end of a range. The bound takes q from the middle.

    A range lists the classes *inside* it, each with its count and *term* at both ends; a term is
    n log n of the class's rows on the two sides. The other classes are only added up. A range with
    one class inside holds no best cut.
    """
    size, f, scored, undivided = mask.bit_count(), _N_LOG_N, [], []
    inside = [(members, total, 0, f[total], total, f[total]) for members, total in classes]
    ranges = deque(
        [(0.0, place, planes, mask, 0, 0, 0, size, 0, 0.0, inside) for place, planes in columns]
    )
    while ranges:
        bound, place, planes, rows, digit, below, low, high, others, terms, inside = (
            ranges.popleft()
        )
        if bound > ceiling:
            continue
        while digit < len(planes):
            lower = rows & planes[digit]
            digit += 1
            if lower and lower != rows:
                break
        else:
            undivided.append((place, rows))
            continue
        count = low + lower.bit_count()
        # Names that end in 0 are of the lower half, and those in 1 of the upper.
        rest0, rest1 = size - (low + count) / 2, size - (count + high) / 2
        slope0, slope1 = log(size / rest0 - 1), log(size / rest1 - 1)
        bound0, bound1, inside0, inside1 = size * log(rest0), size * log(rest1), [], []
        others0, others1, terms0, terms1 = others, others, terms, terms
        for members, total, least, low_term, most, high_term in inside:
            part = least + (lower & members).bit_count()
            term = f[part] + f[total - part]
            terms += term
            if least < part:
                inside0.append((members, total, least, low_term, part, term))
                one, other = least * slope0 - low_term, part * slope0 - term
                bound0 += one if one < other else other
            else:
                others0, terms0 = others0 + part, terms0 + term
            if part < most:
                inside1.append((members, total, part, term, most, high_term))
                one, other = most * slope1 - high_term, part * slope1 - term
                bound1 += one if one < other else other
            else:
                others1, terms1 = others1 + part, terms1 + term
        if (remaining := f[count] + f[size - count] - terms) <= ceiling:
            scored.append((remaining, place, below | lower))
            ceiling = min(ceiling, remaining + slack)
        if (bound := bound0 + others0 * slope0 - terms0) <= ceiling and len(inside0) > 1:
            half = lower, digit, below, low, count, others0, terms0, inside0
            ranges.append((bound, place, planes, *half))
        if (bound := bound1 + others1 * slope1 - terms1) <= ceiling and len(inside1) > 1:
            half = rows ^ lower, digit, below | lower, count, high, others1, terms1, inside1
            ranges.append((bound, place, planes, *half))
    return scored, undivided
