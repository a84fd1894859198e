"""The learner's working."""

import json
import re

import pytest
from support import CASES


def test_explain_tennis(work):
    text = work.ok("explain", "tennis")
    assert re.findall(r"\d\.\d{3}", text)[:5] == ["0.940", "0.247", "0.152", "0.048", "0.029"]
    assert "Split on Outlook." in text and "Leaf Yes: its rows have one class." in text


@pytest.mark.parametrize(
    ("arguments", "part"),
    [
        (["toy"], "Split on km<=3.5, which comes first in a tie with km<=5.5."),
        (["toy", 1], "it is at the depth limit"),
        (["toy", "--min-split", 6], "fewer rows than --min-split"),
        (["toy", "--min-leaf", 4], "the best split, km<=3.5, gives a branch fewer rows"),
        (["heart", "--prune"], "pruning removed the split"),
        (["tennis", "--criterion", "gain-ratio"], "gain 0.247  ratio 0.156"),
        (["zero_gain", "--input-dir", CASES], "no split gains any information"),
    ],
)
def test_explain_gives_reasons(work, arguments, part):
    assert part in work.ok("explain", *arguments)
    assert json.loads(work.ok("explain", *arguments, "--json"))["nodes"][0]["path"] == []


def test_one_node_by_hand(work):
    text = work.ok("explain", "tennis", "--node", "root")
    assert "- 9/14 log2(9/14) - 5/14 log2(5/14) = 0.9403" in text
    assert "0.9403 - (0.3571 x 0.9710 + 0.2857 x 0.0000 + 0.3571 x 0.9710) = 0.2467" in text
    node = json.loads(work.ok("explain", "toy", "--node", "km <= 3.5 = False", "--json"))
    assert (node["path"], node["counts"]) == (["km<=3.5=False"], [1, 4])
    assert [list(each["next_best"]) for each in node["splits"] if "km" in each["split"]] == [
        ["km<=4.5"]
    ]
    assert "Outlook=Rain" in work.refused("explain", "tennis", "--node", "Outlook=Foggy")


def test_a_students_split_beside_the_best(work):
    work.ok("run", "tennis", "--ignore", "Wind")
    text = work.ok("explain", "tennis", "--tree", "output/tennis.tree")
    assert "Outlook=Rain [3 2]" in text and "Your split: Temperature" in text
    assert "The best split: Wind" in text and "= 0.9710" in text
    work.ok("run", "tennis")
    assert (
        work.ok("explain", "tennis", "--tree", "output/tennis.tree") == "output/tennis.tree: ok\n"
    )
