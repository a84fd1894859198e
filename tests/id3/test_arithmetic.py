"""Entropy, gain and thresholds."""

import random

import pytest

import dtree
from dtree.id3.exact import exact_gain, impurity, in_bits
from dtree.id3.search import midpoint


def test_the_textbooks_figures():
    assert dtree.entropy([9, 5]) == pytest.approx(0.940, abs=5e-4)
    assert dtree.entropy([1, 1, 1, 1]) == 2 and dtree.entropy([]) == dtree.entropy([0, 0]) == 0
    assert dtree.information_gain([[6, 2], [3, 3]]) == pytest.approx(0.048, abs=5e-4)


@pytest.mark.parametrize("seed", range(20))
def test_the_exact_gain_is_the_information_gain(seed):
    chance = random.Random(seed)
    branches = [[chance.randrange(50) for _ in range(3)] for _ in range(4)]
    exact = in_bits(exact_gain(branches), sum(map(sum, branches)))
    assert dtree.information_gain(branches) == pytest.approx(exact, abs=1e-14)


def test_equal_gains_are_equal_and_a_tiny_gain_is_positive():
    assert exact_gain([[2, 2], [3, 3], [1, 1]]) == 0
    assert exact_gain([[7, 21], [11, 33]]) == 0
    assert impurity([2, 2]) == 2 * impurity([1, 1])
    assert 0 < in_bits(exact_gain([[49_999, 50_000], [50_000, 50_001]]), 200_000) < 1e-19
    assert in_bits(impurity([9, 5]), 14) == pytest.approx(0.9402859586706311, 1e-15)


@pytest.mark.parametrize(
    ("lower", "upper", "expected"),
    [
        (0.1, 0.7, 0.4),
        (1.0000000000000002, 1.0000000000000004, 1.0000000000000002),
        (1.5e308, 1.7e308, 1.6e308),
        (5e-324, 1e308, 5e307),
        (float("-inf"), 3.0, float("-inf")),
        (3.0, float("inf"), 3.0),
    ],
)
def test_midpoints(lower, upper, expected):
    assert midpoint(lower, upper) == expected
