"""Choosing a node's split. `best_split` is all that ID3 needs to know of the search.

Each attribute *offers* its split of highest gain, and the highest offer wins. An attribute is told
the gain to beat, as the most impurity that it may leave, so that it can give up early.
"""

from __future__ import annotations

from math import inf

from dtree import progress
from dtree.model.entropy import impurity
from dtree.model.features import Feature
from dtree.model.rows import Rows
from dtree.model.splits import Split


class Offer:
    """An attribute's best splits at one node: their `gain`, and the ways that tie for it."""

    __slots__ = ("feature", "gain", "_ways", "mask")

    def __init__(self, feature: Feature, gain: int, ways: list[int], mask: int) -> None:
        """Hold the `ways` of `feature` that have this `gain` on `mask`, the rows with a value."""
        self.feature, self.gain, self._ways, self.mask = feature, gain, ways, mask

    def ways(self) -> list[int]:
        """Return the tied ways, starting with the one that wins the tie."""
        if len(self._ways) == 1:
            return self._ways
        return self.feature.in_order(self.mask, self._ways)

    def split(self, way: int) -> Split:
        """Return the question for one `way`."""
        return self.feature.split(self.mask, way)


def best_split(rows: Rows) -> tuple[Split, list[Rows]] | None:
    """Return the best split of `rows` with its branches' rows, or None if none gains anything."""
    progress.show("growing")
    rows = rows.compact()
    if rows.scope.options.criterion == "gain":
        best = offers(rows, lead=1)[-1:]
    else:
        best = winners(rows, offers(rows))
    return rows.divide(best[0].feature, best[0].ways()[0]) if best else None


def offers(rows: Rows, lead: int | None = None) -> list[Offer]:
    """Return the offer of each attribute that can gain anything on `rows`.

    With a `lead`, an offer must match the best so far, and beat it by that much if its attribute
    comes later in the header. This spares most of the work. A lead of 1 leaves the winner last in
    the list, and 0 keeps its ties too.
    """
    found = []
    whole = rows.mask, rows.classes(), impurity(rows.counts)
    record, holder = 1, inf  # The gain to match, and the place of the attribute that has it.
    for feature in rows.scope.features:
        mask, classes, before = whole
        if feature.gaps and mask & feature.gaps:
            # Gain on just these rows, not divided by their number, is scaled by their share.
            known = Rows(rows.scope, mask & ~feature.gaps)
            mask, classes, before = known.mask, known.classes(), impurity(known.counts)
        ceiling = before - record - (lead if lead and feature.field.start > holder else 0)
        if ceiling < 0:
            continue
        after, ways = feature.best(mask, classes, ceiling)
        if ways:
            found.append(Offer(feature, before - after, ways, mask))
            if lead is not None:
                record, holder = before - after, feature.field.start
    return found


def winners(rows: Rows, offered: list[Offer]) -> list[Offer]:
    """Return those of the `offered` splits of `rows` that tie for best, in header order."""
    offered = sorted(offered, key=lambda offer: offer.feature.field.start)
    if rows.scope.options.criterion == "gain":
        most = max((offer.gain for offer in offered), default=0)
        return [offer for offer in offered if offer.gain == most]
    # As in C4.5, only a gain of at least the average competes on its ratio.
    total = sum(offer.gain for offer in offered)
    best: list[Offer] = []
    best_gain, best_spread = 0, 1
    for offer in offered:
        if offer.gain * len(offered) >= total:
            spreads = [split_information(rows, offer, way) for way in offer.ways()]
            spread = min(spreads)
            lead = offer.gain * best_spread - best_gain * spread
            if lead > 0:
                best, best_gain, best_spread = [], offer.gain, spread
            if lead >= 0:
                ways = [way for way, its in zip(offer.ways(), spreads) if its == spread]
                best.append(Offer(offer.feature, offer.gain, ways, offer.mask))
    return best


def split_information(rows: Rows, offer: Offer, way: int) -> int:
    """Return how finely one `way` of an `offer` divides `rows`. Gaps count as a branch."""
    return impurity([*offer.feature.sizes(offer.mask, way), (rows.mask ^ offer.mask).bit_count()])
