"""A new criterion needs only an entry in `CRITERIA`."""

from fractions import Fraction

import pytest

import dtree
from dtree.id3.criteria import CRITERIA, Criterion
from dtree.id3.entropy import total_counts


def gini_impurity(counts):
    """Return the Gini index of some rows, times their number."""
    size = sum(counts)
    return size - Fraction(sum(count**2 for count in counts), size) if size else 0


def impurity_removed(branches):
    return gini_impurity(total_counts(branches)) - sum(map(gini_impurity, branches))


def gini_gain(branches):
    return float(impurity_removed(branches) / max(1, sum(total_counts(branches))))


def exact_gini_gain(branches):
    return round(impurity_removed(branches) * 2**96)


@pytest.mark.parametrize("copies", [1, 100])  # Below and above the size for the accelerator.
def test_gini_can_be_added(monkeypatch, copies):
    monkeypatch.setitem(CRITERIA, "gini", Criterion(gini_gain, exact_gini_gain))
    # Entropy prefers [3 0] and [5 8], for the pure branch. Gini prefers [6 2] and [2 6].
    columns = {
        "pure": list("pppqqqqq" + "qqqqqqqq") * copies,
        "even": list("ppppppqq" + "ppqqqqqq") * copies,
        "class": list("aaaaaaaa" + "bbbbbbbb") * copies,
    }
    data = dtree.Dataset.from_columns(columns)
    assert dtree.DecisionTree(1).train(data).root.split.question() == "pure"
    assert dtree.DecisionTree(1, criterion="gini").train(data).root.split.question() == "even"
