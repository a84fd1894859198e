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

# Names that could be taken for part of the format.
SPACES_AND_BREAKS = ["", " a", "a\u00a0", "a\tb", "a\nb", "a\rb", "a\u2028b"]
PUNCTUATION = ["it's", "\\", "|", "[1 2]: x", ": x", '"', "<b>&", "-"]
LIKE_TESTS = ["x=y", "<=5", ">50K", "a>", "a>5", "a!", "5", "True", "true", "false"]
AWKWARD = [*SPACES_AND_BREAKS, *PUNCTUATION, *LIKE_TESTS, "雨"]


def read_back(work, text):
    """Return the text of a tree after it has been written to a file, read and printed again."""
    work.write("t.tree", text)
    return tree_text(read_tree(str(work.path / "t.tree")))


@pytest.mark.parametrize("binary", [False, True])
def test_awkward_names_read_back(work, binary):
    # Each awkward word is a class. A nominal attribute tells them apart, or else a numeric one.
    nominal_rows = [[word, float(index % 2), word] for index, word in enumerate(AWKWARD)]
    numeric_rows = [["", float(index), word] for index, word in enumerate(AWKWARD)]
    for name in AWKWARD:
        tables = [
            ({name: AWKWARD, "x": None, "class": AWKWARD}, nominal_rows),
            ({"k": [""], name: None, "class": AWKWARD}, numeric_rows),
        ]
        for attributes, rows in tables:
            work.write("t.arff", arff_text(attributes, rows))
            train = dtree.load(work.path / "t.arff")
            text = str(dtree.DecisionTree(binary=binary).train(train))
            assert read_back(work, text) == text
            assert Checker(train, Options(binary=binary), None).judge_tree(text).faults == []


@pytest.mark.parametrize("name", AWKWARD)
def test_two_awkward_branches_read_back(work, name):
    for values in (["5", "6"], ["True", "False"], ["<5", ">=5"], [name, name + "!"]):
        work.write("t.arff", arff_text({name: values, "class": values}, zip(values, values)))
        for binary in (False, True):
            text = str(dtree.DecisionTree(binary=binary).train(dtree.load(work.path / "t.arff")))
            assert read_back(work, text) == text


@pytest.mark.parametrize(
    "text",
    [
        # [9, 5]
        re.sub(r"(\d+) (\d+)\]", r"\1, \2]", HEART),
        # a = b, and x <= 2.5 = True
        HEART.replace("<=", " <~ ").replace("=", " = ").replace("<~", "<="),
        # Other letter cases.
        HEART.replace("True", "true").replace("False", "FALSE"),
        # x <= 2.5, and x > 2.5
        re.sub(r"<=(.*)=False", r" > \1", re.sub(r"<=(.*)=True", r" <= \1", HEART)),
        # Six decimals.
        re.sub(r"<=([\d.]+)", lambda match: f"<={float(match[1]):.6f}", HEART),
        # Floating-point noise, and numbers as NumPy prints them.
        HEART.replace("<=0.3=", "<=0.30000000000000004=").replace("<=110=", "<=np.float64(110.0)="),
        # T and F for True and False.
        HEART.replace("=True", " = T").replace("=False", " = F"),
        # yes and no for True and False.
        HEART.replace("=True", ": yes").replace("=False", ": no"),
        # (x<=2.5) true
        re.sub(r"(\w+<=[\d.]+)=(\w+)", lambda match: f"({match[1]}) {match[2].lower()}", HEART),
        # [x <= 2.5]=True
        re.sub(r"(\w+)<=([\d.]+)=", r"[\1 <= \2]=", HEART),
        # Bars and spaces as the indent.
        HEART.replace("\t", "   "),
        # Tabs alone.
        HEART.replace("|", ""),
        # Spaces alone.
        HEART.replace("|\t", "  "),
        # A byte order mark, Windows line ends and blank lines.
        "\ufeff" + HEART.replace("\n", " \r\n\r\n"),
        # No line for the root.
        HEART.split("\n", 1)[1],
        # Branches that are indented below the root.
        HEART.replace("\n", "\n|\t"),
    ],
)
def test_students_variations(work, text):
    work.write("s.tree", text)
    assert work.ok("diff", "s.tree", ROOT / "output" / "heart.tree") == "The trees are the same.\n"
    assert work.ok("check", "heart", 5, "--tree", "s.tree") == "s.tree: ok\n"


def test_names_that_a_student_does_not_quote(work):
    values = ["<0", "0<=X<200", "it's"]
    classes = ["<=50K", ">50K"]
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
