"""Reading .tree files."""

import re

import pytest
from support import ROOT, arff_text

import dtree
from dtree.formats.tree_reader import read_tree
from dtree.formats.tree_text import tree_text
from dtree.grading.trees.checker import Checker
from dtree.id3.options import Options

HEART = (ROOT / "output" / "heart.tree").read_text()


AWKWARD = [
    *(
        "",
        " a",
        "a\u00a0",
        "it's",
        "\\",
        "a\tb",
        "a\nb",
        "a\rb",
        "a\u2028b",
        "|",
        "[1 2]: x",
        "x=y",
    ),
    *(
        "<=5",
        ">50K",
        "a>",
        "a>5",
        "a!",
        "5",
        "True",
        "true",
        "false",
        ": x",
        '"',
        "<b>&",
        "雨",
        "-",
    ),
]


@pytest.mark.parametrize("binary", [False, True])
def test_awkward_names_read_back(work, binary):
    for name in AWKWARD:
        rows = [[value, float(at % 2), value] for at, value in enumerate(AWKWARD)]
        for attributes in ({name: AWKWARD, "x": None}, {"k": AWKWARD[:1], name: None}):
            cells = (
                rows
                if "x" in attributes
                else [["", float(at), row[2]] for at, row in enumerate(rows)]
            )
            work.write("t.arff", arff_text({**attributes, "class": AWKWARD}, cells))
            train = dtree.load(work.path / "t.arff")
            text = str(dtree.DecisionTree(binary=binary).train(train))
            root = read_tree(str(work.path / work.write("t.tree", text)))
            assert tree_text(root) == text
            assert Checker(train, Options(binary=binary), None).judge_tree(text).faults == []


@pytest.mark.parametrize("name", AWKWARD)
def test_two_awkward_branches_read_back(work, name):
    for values in (["5", "6"], ["True", "False"], ["<5", ">=5"], [name, name + "!"]):
        work.write("t.arff", arff_text({name: values, "class": values}, zip(values, values)))
        for binary in (False, True):
            text = str(dtree.DecisionTree(binary=binary).train(dtree.load(work.path / "t.arff")))
            assert tree_text(read_tree(str(work.path / work.write("t.tree", text)))) == text


@pytest.mark.parametrize(
    "text",
    [
        re.sub(r"(\d+) (\d+)\]", r"\1, \2]", HEART),
        HEART.replace("<=", " <~ ").replace("=", " = ").replace("<~", "<="),
        HEART.replace("True", "true").replace("False", "FALSE"),
        re.sub(r"<=(.*)=False", r" > \1", re.sub(r"<=(.*)=True", r" <= \1", HEART)),
        re.sub(r"<=([\d.]+)", lambda match: f"<={float(match[1]):.6f}", HEART),
        HEART.replace("<=0.3=", "<=0.30000000000000004=").replace("<=110=", "<=np.float64(110.0)="),
        HEART.replace("=True", " = T").replace("=False", " = F"),
        HEART.replace("=True", ": yes").replace("=False", ": no"),
        re.sub(r"(\w+<=[\d.]+)=(\w+)", lambda match: f"({match[1]}) {match[2].lower()}", HEART),
        re.sub(r"(\w+)<=([\d.]+)=", r"[\1 <= \2]=", HEART),
        HEART.replace("\t", "   "),
        HEART.replace("|", ""),
        HEART.replace("|\t", "  "),
        "\ufeff" + HEART.replace("\n", " \r\n\r\n"),
        HEART.split("\n", 1)[1],
        HEART.replace("\n", "\n|\t"),
    ],
)
def test_students_variations(work, text):
    work.write("s.tree", text)
    assert work.ok("diff", "s.tree", ROOT / "output" / "heart.tree") == "The trees are the same.\n"
    assert work.ok("check", "heart", 5, "--tree", "s.tree") == "s.tree: ok\n"


def test_names_that_a_student_does_not_quote(work):
    values, classes = ["<0", "0<=X<200", "it's"], ["<=50K", ">50K"]
    work.write("t.arff", arff_text({"k": values, "class": classes}, zip(values, classes * 2)))
    work.write("s.tree", "k=<0 [1 0]: <=50K\nk=0<=X<200 [0 1]: >50K\nk=it's [1 0]: <=50K\n")
    assert work.ok("check", "t.arff", "--test", "t.arff", "--tree", "s.tree") == "s.tree: ok\n"


def test_binary_splits_in_wekas_style(work):
    work.write("a.tree", "[1 1]\nk=p=True [1 0]: a\nk=p=False [0 1]: b\n")
    work.write("b.tree", "k != p [0 1]: b\nk = p [1 0]: a\n")
    assert "same" in work.ok("diff", "a.tree", "b.tree")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ":1: the file is empty"),
        ("[1 1]\nk=p: a\n", ":2: expected a branch and its class counts"),
        ("[1 1]\nk [1 0]: a\n", ":2: expected a test"),
        ("[1 1]\nk=p [1 0]: a\nj=q [0 1]: b\n", ":3: this is not the same test"),
        ("[1 1]\nx<=1=True [1 0]: a\nx<=2=False [0 1]: b\n", ":3: this is not the same test"),
        ("[1 1]\nk=p [1 0]: a\nk=p [0 1]: b\n", ":3: this branch is given twice"),
        ("[1 1]\nk=p [1 0]: a\n|\tj=q [1 0]: a\n", ":3: this line is below a leaf"),
        ("[1 1]\nk=p [1 0]\nk=q [0 1]: b\n", ":2: this node has neither"),
    ],
)
def test_what_cannot_be_read_gets_its_line(work, text, message):
    assert work.refused("diff", work.write("s.tree", text), "s.tree").startswith("s.tree" + message)
