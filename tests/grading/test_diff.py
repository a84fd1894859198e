"""Comparing trees."""

import json


def test_diff_gives_each_topmost_difference(work):
    first = "k=p [2 1]\n|\tx<=1=True [2 0]: a\n|\tx<=1=False [0 1]: b\nk=q [1 1]: a\nk=r [0 0]: a\n"
    second = "k=q [1 1]: b\nk=p [2 1]\n|\tx<=2=True [2 0]: a\n|\tx<=2=False [0 1]: a\n"
    files = work.write("a.tree", first), work.write("b.tree", second)
    result = work.dtree("diff", *files)
    assert result.returncode == 1
    assert (
        "At k=p:\n  a.tree:1: [2 1] splits on x<=1\n  b.tree:2: [2 1] splits on x<=2\n"
        in result.stdout
    )
    found = json.loads(work.dtree("diff", *files, "--json").stdout)["differences"]
    assert [each["path"] for each in found] == [["k=p"], ["k=q"], ["k=r"]]
    work.write("b.tree", "k=r [0 0]: a\n" + first.removesuffix("k=r [0 0]: a\n"))
    assert work.dtree("diff", *files).returncode == 0
