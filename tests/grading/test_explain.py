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
