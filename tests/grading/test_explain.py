"""The learner's working."""

import json
import re

import pytest
from support import CASES, ROOT


def test_explain_tennis(work):
    text = work.ok("explain", "tennis")
    assert re.findall(r"\d\.\d{3}", text)[:5] == ["0.940", "0.247", "0.152", "0.048", "0.029"]
    assert "Split on Outlook." in text
    assert "Leaf Yes: its rows have one class." in text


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
    assert node["path"] == ["km<=3.5=False"]
    assert node["counts"] == [1, 4]
    (km_split,) = [split for split in node["splits"] if "km" in split["split"]]
    assert list(km_split["next_best"]) == ["km<=4.5"]
    assert "Outlook=Rain" in work.refused("explain", "tennis", "--node", "Outlook=Foggy")


def test_a_students_split_beside_the_best(work):
    work.ok("run", "tennis", "--ignore", "Wind")
    text = work.ok("explain", "tennis", "--tree", "output/tennis.tree")
    assert "Outlook=Rain [3 2]" in text
    assert "Your split: Temperature" in text
    assert "The best split: Wind" in text
    assert "= 0.9710" in text
    work.ok("run", "tennis")
    text = work.ok("explain", "tennis", "--tree", "output/tennis.tree")
    assert text == "output/tennis.tree: ok\n"


def test_a_threshold_is_not_taken_as_rounded_if_the_counts_say_otherwise(work):
    work.write("t.csv", "x,class\n0.1,a\n0.2,b\n0.3,b\n")
    rounded = "x<=0.2=True [1 0]: a\nx<=0.2=False [0 2]: b\n"
    meant = "x<=0.2=True [1 1]: a\nx<=0.2=False [0 1]: b\n"
    command = ["explain", "t.csv", "--test", "t.csv", "--tree"]
    assert work.ok(*command, work.write("a.tree", rounded)) == "a.tree: ok\n"
    text = work.ok(*command, work.write("a.tree", meant))
    assert "Your split: x<=0.2\n" in text
    assert "it is a value in the data" in text


def test_a_forgotten_depth_is_suggested(work):
    assert "depth limit of 5." in work.ok("explain", "heart", "--tree", ROOT / "output/heart.tree")


def test_a_whole_threshold_may_be_named_as_python_prints_it(work):
    work.write("t.csv", "x,class\n1,a\n3,b\n")
    assert "x<=2=True [1 0]" in work.ok("explain", "t.csv", "--node", "x<=2.0=True")


def test_the_wrong_node_is_found_in_a_file_with_no_root_line(work):
    lines = (ROOT / "output" / "heart.tree").read_text().splitlines(keepends=True)
    lines[1:4] = ["thal=fixed_defect [4 6]: positive\n"]  # A leaf in place of a decision.
    work.write("s.tree", "".join(lines[1:]))
    printed = work.ok("explain", "heart", 5, "--tree", "s.tree")
    assert "\nthal=fixed_defect [4 6]\n" in printed
    assert "The best split: ca<=0.5" in printed
