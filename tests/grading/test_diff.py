"""Comparing trees."""

import json
import re

import pytest
from support import ROOT, arff_text


def test_diff_gives_each_topmost_difference(work):
    first = "k=p [2 1]\n|\tx<=1=True [2 0]: a\n|\tx<=1=False [0 1]: b\nk=q [1 1]: a\nk=r [0 0]: a\n"
    second = "k=q [1 1]: b\nk=p [2 1]\n|\tx<=2=True [2 0]: a\n|\tx<=2=False [0 1]: a\n"
    files = [work.write("a.tree", first), work.write("b.tree", second)]
    result = work.dtree("diff", *files)
    assert result.returncode == 1
    at_p = "At k=p:\n  a.tree:1: [2 1] splits on x<=1\n  b.tree:2: [2 1] splits on x<=2\n"
    assert at_p in result.stdout
    found = json.loads(work.dtree("diff", *files, "--json").stdout)["differences"]
    assert [difference["path"] for difference in found] == [["k=p"], ["k=q"], ["k=r"]]

    # The order of the branches is no difference.
    work.write("b.tree", "k=r [0 0]: a\n" + first.removesuffix("k=r [0 0]: a\n"))
    assert work.dtree("diff", *files).returncode == 0


J48 = """
J48 pruned tree
------------------

Outlook = Sunny
|   Humidity = High: No (3.0)
|   Humidity = Normal: Yes (2.0)
Outlook = Overcast: Yes (4.0)
Outlook = Rain
|   Wind = Strong: No (2.0)
|   Wind = Weak: Yes (3.0)

Number of Leaves  : \t5
"""
J48_WITHOUT_TITLE = J48.split("\n\n")[1]
ID3 = re.sub(r" \(.*", "", J48).replace("J48 pruned tree", "Id3").replace("-", "")  # No counts.


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (J48, 0),
        (J48_WITHOUT_TITLE, 0),
        (ID3, 0),
        (J48.replace("No (3.0)", "No (4.0)"), 1),
        (J48.replace("No (3.0)", "No (3.0/1.0)"), 1),
        (J48.replace("Yes (2.0)", "No (2.0)"), 1),
    ],
)
def test_wekas_trees_are_compared_by_what_both_have(work, text, status):
    work.write("weka.txt", text)
    assert work.dtree("diff", "weka.txt", ROOT / "output/tennis.tree").returncode == status
    assert work.dtree("check", "tennis", "--tree", "weka.txt").returncode == 1


def test_id3s_empty_leaf_has_no_label_to_compare(work):
    work.write("id3.txt", "Id3\n\nk = p: a\nk = q: null\n")
    work.write("a.tree", "k=p [2 0]: a\nk=q [0 0]: a\n")
    work.write("b.tree", "k=p [2 0]: a\nk=q [1 0]: a\n")
    assert work.dtree("diff", "id3.txt", "a.tree").returncode == 0
    assert work.dtree("diff", "id3.txt", "b.tree").returncode == 1


@pytest.mark.parametrize(("sizes", "status"), [((2, 3), 0), ((1, 4), 1)])
def test_j48s_threshold_agrees_if_it_divides_the_rows_alike(work, sizes, status):
    work.write("j48.txt", "x <= 2: a ({}.0)\nx > 2: b ({}.0)\n".format(*sizes))
    work.write("a.tree", "[2 3]\nx<=2.5=True [2 0]: a\nx<=2.5=False [0 3]: b\n")
    assert work.dtree("diff", "j48.txt", "a.tree").returncode == status


def test_the_quotes_in_wekas_discretized_values_are_part_of_them(work):
    low = "'(-inf-3]'"
    high = "'(3-inf)'"
    work.write("t.arff", arff_text({"x": [low, high], "c": "ab"}, [[low, "a"], [high, "b"]]))
    work.ok("run", "t.arff", "--test-fraction", 0)
    work.write("id3.txt", f"Id3\n\nx = {low}: a\nx = {high}: b\n")
    assert work.ok("diff", "id3.txt", "output/t.tree") == "The trees are the same.\n"
