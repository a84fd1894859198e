"""The best places to cut numeric attributes in a large node, found without trying most of them.

The search holds *ranges*: rows with neighbouring values, among which a cut might fall. It halves a
range by the next plane, scores the cut between the halves, and keeps a half only if a *bound* says
that some cut inside could leave as little impurity as the best so far. Bounds never overestimate,
so the result is that of trying every cut.

The sums here are floats. Every cut that rounding could have misplaced is then scored exactly.
"""

from collections.abc import Sequence
from math import log
from operator import mul

from dtree.data.attribute import look_up
from dtree.fast_search import bits
from dtree.fast_search.group import Classes, Found, Group, Neighbours, Wanted, impurity_left
from dtree.fast_search.keys import FLOAT_SIZE, KeyedColumn, KeyTable
from dtree.id3.exact import ONE
from dtree.id3.search import ROUNDING

_Column = tuple[int, list[int]]  # An attribute's place, and its planes.
_Scored = tuple[float, int, int]  # The impurity left, the attribute's place, and the cut.
# Those, and the ranges that the planes could not divide, with their places.
_Result = tuple[list[_Scored], list[tuple[int, int]]]
# An end of a range: the rows below it, those of each class, and each class's n log n on both sides.
_End = tuple[int, Sequence[int], list[float]]

_N_LOG_N = [0.0]


class PlaneGroup(Group):
    """Numeric columns in a large pack."""

    def __init__(
        self, columns: list[tuple[KeyedColumn, list[int], KeyTable]], gaps: int, pack: int
    ) -> None:
        """Hold columns with their planes and table, which have these gaps among a pack's rows."""
        self._planes = {column.place: planes for column, planes, _ in columns}
        self._keys = {column.place: table.keys(column) for column, _, table in columns}
        self._unfinished = {
            each.place: (each, table) for each, _, table in columns if each.size == FLOAT_SIZE
        }
        self._columns = list(self._planes.items())
        self.first_place, self.gaps = min(self._planes), gaps
        if (size := pack.bit_length()) >= len(_N_LOG_N):
            counts = range(len(_N_LOG_N), size + 1)
            _N_LOG_N.extend(map(mul, counts, map(log, counts)))

    def search(self, mask: int, classes: Classes, ceiling: int, wanted: Wanted) -> list[Found]:
        """Return the wanted cuts of a mask's classes, under the ceiling."""
        size, found = mask.bit_count(), []
        search, slack = _two_classes if len(classes) == 2 else _many_classes, size * ROUNDING
        for rivals in [[each] for each in self._columns] if wanted == "each" else [self._columns]:
            scored, undivided = search(rivals, mask, classes, ceiling / ONE + slack, slack)
            while self._unfinished and sum([self._finish_planes(*each) for each in undivided]):
                scored, undivided = search(rivals, mask, classes, ceiling / ONE + slack, slack)
            if scored:
                least, _, _ = min(scored)
                for remaining, place, cut in scored:
                    if remaining <= least + slack:
                        found.append((impurity_left(cut, classes, size), place, cut))
        return found

    def _finish_planes(self, place: int, rows: int) -> bool:
        """Make the low planes of the floats at a place, and return True, if rows need them."""
        if (
            place not in self._unfinished
            or len(set(look_up(self._keys[place], bits.positions(rows)))) == 1
        ):
            return False
        column, table = self._unfinished.pop(place)
        self._planes[place][:] = table.planes(column)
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
    ranges = [(0.0, place, planes, mask, 0, 0, 0, 0, all_a, all_b) for place, planes in columns]
    for bound, place, planes, rows, digit, below, a0, b0, a1, b1 in ranges:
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
        cut = below | lower
        a = (cut & first).bit_count()
        b = cut.bit_count() - a
        of_a, of_b = f[a] + f[all_a - a], f[b] + f[all_b - b]
        remaining = f[a + b] + f[size - a - b] - of_a - of_b
        if remaining <= ceiling:
            scored.append((remaining, place, cut))
            ceiling = min(ceiling, remaining + slack)
        if a0 < a and b0 < b:
            bound = f[a + b0] + f[size - a - b0] - of_a - f[b0] - f[all_b - b0]
            other = f[a0 + b] + f[size - a0 - b] - of_b - f[a0] - f[all_a - a0]
            if (bound := other if other < bound else bound) <= ceiling:
                ranges.append((bound, place, planes, lower, digit, below, a0, b0, a, b))
        if a < a1 and b < b1:
            bound = f[a + b1] + f[size - a - b1] - of_a - f[b1] - f[all_b - b1]
            other = f[a1 + b] + f[size - a1 - b] - of_b - f[a1] - f[all_a - a1]
            if (bound := other if other < bound else bound) <= ceiling:
                ranges.append((bound, place, planes, rows ^ lower, digit, cut, a, b, a1, b1))
    return scored, undivided


def _many_classes(
    columns: list[_Column], mask: int, classes: Classes, ceiling: float, slack: float
) -> _Result:
    """Return the cuts of a mask's classes that came under the ceiling, or a slack of the best."""
    members, totals = zip(*classes)
    size, f, scored, undivided = sum(totals), _N_LOG_N, [], []
    whole = [f[total] for total in totals]
    bottom: _End = 0, [0] * len(totals), whole
    top: _End = size, totals, whole
    ranges = [(place, planes, mask, 0, 0, bottom, top) for place, planes in columns]
    for place, planes, rows, digit, below, start, end in ranges:
        while digit < len(planes):
            lower = rows & planes[digit]
            digit += 1
            if lower and lower != rows:
                break
        else:
            if end[0] - start[0] > 1 and (rows == mask or _bound(start, end, size) <= ceiling):
                undivided.append((place, rows))
            continue
        if rows != mask and _bound(start, end, size) > ceiling:
            continue
        cut = below | lower
        counts = [(cut & each).bit_count() for each in members]
        terms = [f[count] + f[total - count] for count, total in zip(counts, totals)]
        count = sum(counts)
        remaining = f[count] + f[size - count] - sum(terms)
        if remaining <= ceiling:
            scored.append((remaining, place, cut))
            ceiling = min(ceiling, remaining + slack)
        middle = count, counts, terms
        ranges.append((place, planes, lower, digit, below, start, middle))
        ranges.append((place, planes, rows ^ lower, digit, cut, middle, end))
    return scored, undivided


def _bound(start: _End, end: _End, size: int) -> float:
    """Return an impurity that no cut between two ends can beat, in a node of this size.

    For any share q, gain is at most the sum over classes of total * KL(share sent left || q). Each
    term is convex, so it is greatest at an end of the range. This takes q from the range's middle.
    """
    (low, least, low_terms), (high, most, high_terms) = start, end
    middle = (low + high) / 2
    slope = log(middle / (size - middle))
    bound = size * log(size - middle)
    for fewer, more, low_term, high_term in zip(least, most, low_terms, high_terms):
        one, other = fewer * slope - low_term, more * slope - high_term
        bound += one if one < other else other
    return bound
