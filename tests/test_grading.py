"""Reading, comparing, checking and explaining trees."""

import json
import random
import re

import pytest
from brute_force import Learner, random_options, random_table
from support import CASES, ROOT, arff_text

import dtree
from dtree.formats.tree_reader import read_tree
from dtree.grading.check import Checker, Review
from dtree.grading.labels import check_labels
from dtree.model.options import Options
from dtree.model.text import tree_text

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


class Submission:
    """A random table's tree from the brute-force learner, with ties broken at random."""

    def __init__(self, seed, tmp_path):
        self.table, self.options = random_table(seed), random_options(seed)
        self.chance, self.path = random.Random(seed), tmp_path / "t.tree"
        self.learner = Learner(self.table, self.chance, **self.options)
        self.tree = self.learner.grow()
        (tmp_path / "t.arff").write_text(self.table.arff())
        self.train = dtree.load(tmp_path / "t.arff")
        self.checker = Checker(self.train, Options(**self.options))

    def review(self):
        self.path.write_text(str(self.tree))
        self.root = read_tree(str(self.path))
        return Review(self.checker, self.root)


@pytest.mark.parametrize("seed", range(300))
def test_check_accepts_any_way_of_breaking_ties(seed, tmp_path):
    submission = Submission(seed, tmp_path)
    review = submission.review()
    assert review.faults == []
    labels = "".join(submission.tree.predict(row) + "\n" for row in submission.learner.rows)
    assert check_labels(labels, submission.root, review.decisions, submission.train) == []


def second_best_split(learner, node):
    best = [each.names for each in learner.best(node.rows)] if node.branches else None
    worse = [each for each in learner.questions(node.rows) if best and each.names not in best]
    if worse := [each for each in worse if each.gain(node.rows) > 1]:
        question = max(worse, key=lambda each: each.gain(node.rows))
        return vars(learner.grow(node.rows, node.depth, question=question))


def wrong_count(learner, node):
    return {"counts": [node.counts[0] + 1, *node.counts[1:]]}


def wrong_label(learner, node):
    if not node.branches and min(node.counts) < max(node.counts):
        return {"label": learner.table.classes[node.counts.index(min(node.counts))]}


def early_stop(learner, node):
    if node.branches and learner.option("min_leaf") == 1:  # Else a tied split may excuse it.
        return {"branches": []}


def too_deep(learner, node):
    if node.depth == learner.option("max_depth") and (best := learner.best(node.rows)):
        return vars(learner.grow(node.rows, node.depth, question=best[0]))


def absent_branch(learner, node):
    if node.branches:
        return {"branches": node.branches[1:]}


@pytest.mark.parametrize(
    ("mutate", "kind"),
    [
        (second_best_split, "split"),
        (wrong_count, "counts"),
        (wrong_label, "label"),
        (early_stop, "early-stop"),
        (too_deep, "too-deep"),
        (absent_branch, "absent-branch"),
    ],
)
def test_check_rejects_every_mutant_at_its_line(mutate, kind, tmp_path):
    tried = 0
    for seed in range(150):
        submission = Submission(seed, tmp_path)
        nodes = list(enumerate((node for _, node in submission.tree.lines()), 1))
        for line, node in submission.chance.sample(nodes, min(len(nodes), 4)):
            if changes := mutate(submission.learner, node):
                original = vars(node).copy()
                vars(node).update(changes)
                assert [fault[:2] for fault in submission.review().faults] == [(line, kind)], seed
                vars(node).update(original)
                tried += 1
    assert tried >= 30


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
            assert Review(Checker(train, Options(binary=binary)), root).faults == []


@pytest.mark.parametrize("name", AWKWARD)
def test_two_awkward_branches_read_back(work, name):
    for values in (["5", "6"], ["True", "False"], ["<5", ">=5"], [name, name + "!"]):
        work.write("t.arff", arff_text({name: values, "class": values}, zip(values, values)))
        for binary in (False, True):
            text = str(dtree.DecisionTree(binary=binary).train(dtree.load(work.path / "t.arff")))
            assert tree_text(read_tree(str(work.path / work.write("t.tree", text)))) == text


def test_depth_1199(work):
    data = ["deep", "--input-dir", CASES]
    work.ok("run", *data)
    assert tree_text(read_tree(str(work.path / "output/deep.tree"))) == work.read(
        "output/deep.tree"
    )
    assert work.ok("check", *data, "--tree", "output/deep.tree").endswith("and so are its labels\n")
    assert "same" in work.ok("diff", "output/deep.tree", "output/deep.tree")
    assert len(work.ok("rules", *data).splitlines()) == 1200
    assert work.ok("explain", *data).count("Split on") == 1199


@pytest.mark.parametrize(
    "text",
    [
        re.sub(r"(\d+) (\d+)\]", r"\1, \2]", HEART),
        HEART.replace("<=", " <~ ").replace("=", " = ").replace("<~", "<="),
        HEART.replace("True", "true").replace("False", "FALSE"),
        re.sub(r"<=(.*)=False", r" > \1", re.sub(r"<=(.*)=True", r" <= \1", HEART)),
        re.sub(r"<=([\d.]+)", lambda match: f"<={float(match[1]):.6f}", HEART),
        HEART.replace("<=0.3=", "<=0.30000000000000004=").replace("<=110=", "<=np.float64(110.0)="),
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


@pytest.mark.parametrize("style", [".2f", ".3f", ".4g", ".17g", ".3e"])
def test_rounded_thresholds_are_accepted(work, style):
    work.ok("run", "diabetes")
    text = re.sub(
        r"(?<=<=)[\d.]+", lambda m: format(float(m[0]), style), work.read("output/diabetes.tree")
    )
    work.write("output/diabetes.tree", text)
    assert "so are its labels" in work.ok("check", "diabetes", "--tree", "output/diabetes.tree")


@pytest.mark.parametrize(
    ("grown_with", "slip"),
    [
        ([6], "should be a leaf: it is at the depth limit; is your depth off by one?"),
        ([4], "is your depth off by one?"),
        ([5, "--thresholds", "node-midpoint"], "thresholds are taken per node"),
        ([5, "--thresholds", "value"], "see --thresholds"),
        ([5, "--binary"], "see --binary"),
        (
            [5, "--ignore", "thal"],
            ":1: in the split on line 2, cp has a gain of 0.213, but thal has 0.253",
        ),
    ],
)
def test_likely_slips_are_named(work, grown_with, slip):
    work.ok("run", "heart", *grown_with)
    result = work.dtree("check", "heart", 5, "--tree", "output/heart.tree")
    assert result.returncode == 1 and slip in result.stdout


@pytest.mark.parametrize(
    ("old", "new", "slip"),
    [
        ("<=237.5=", "<=234.5=", "the class does not change there"),
        ("<=55.5=", "<=56=", "print more digits"),
        ("thal=normal", "thal==normal", "no branch '=normal'; did you mean 'normal'?"),
        (
            "0.5=True [4 0]: negative\n|\tca<=0.5=False",
            "0.5=False [4 0]: negative\n|\tca<=0.5=True",
            "swapped",
        ),
    ],
)
def test_one_slip_is_one_fault(work, old, new, slip):
    work.write("s.tree", HEART.replace(old, new))
    (fault,) = work.dtree("check", "heart", 5, "--tree", "s.tree").stdout.splitlines()
    assert slip in fault


@pytest.mark.parametrize(
    ("labels", "status"), [("a\nb\n", 0), ("b\n'b'\n", 0), ("a\na\n", 1), ("", 1)]
)
def test_labels_may_follow_the_true_or_the_printed_threshold(work, labels, status):
    work.write("t.csv", "0.11,a\n0.16,b\n")
    work.write("new.csv", "0.14,a\n0.15,b\n")
    work.write("s.tree", "x1<=0.14=True [1 0]: a\nx1<=0.14=False [0 1]: b\n")
    work.write("s.labels", labels)
    assert (
        work.dtree("check", "t.csv", "--test", "new.csv", "--tree", "s.tree").returncode == status
    )


def test_a_whole_class_in_one_call(work):
    labels = (ROOT / "output" / "heart.labels").read_text()
    work.write("reversed.tree", re.sub(r"(\d+) (\d+)\]", r"\2 \1]", HEART))
    work.write("junk.tree", b"[1 1]\n\xff\n")
    for name, text in (("good", labels), ("wrong", labels[:-9] + "x\n"), ("short", labels[9:])):
        work.write(f"{name}.tree", HEART)
        work.write(f"{name}.labels", text)
    names = ["junk", "absent", "reversed", "good", "wrong", "short"]
    command = ["check", "heart", 5, "--tree", *(f"{name}.tree" for name in names)]
    result = work.dtree(*command)
    expected = [":2: ", "cannot read", "reverse order", ": ok", "wrong.labels:103:", "102 labels"]
    assert (result.returncode, len(result.stdout.splitlines())) == (1, len(names))
    for line, name, part in zip(result.stdout.splitlines(), names, expected):
        assert line.startswith(f"{name}.tree") and part in line
    files = json.loads(work.dtree(*command, "--json").stdout)["files"]
    kinds = [[fault["kind"] for fault in file["faults"]] for file in files]
    assert kinds == [["unreadable"], ["unreadable"], ["counts"], [], ["labels"], ["labels"]]


@pytest.mark.parametrize("option", ["--prune", "--auto"])
def test_check_refuses_what_it_cannot_judge(work, option):
    result = work.dtree("check", "heart", option, "--tree", ROOT / "output" / "heart.tree")
    assert result.returncode == 2 and "cannot judge" in result.stderr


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


def test_rules_merge_conditions(work):
    assert work.ok("rules", "toy").splitlines() == [
        "IF km <= 3.5 THEN bike [3 0]",
        "IF 3.5 < km <= 4.5 THEN bus [0 1]",
        "IF 4.5 < km <= 5.5 THEN bike [1 0]",
        "IF km > 5.5 THEN bus [0 3]",
    ]
    work.write("t.csv", "k,class\np,a\np,a\nq,b\nr,c\n?,a\n")
    assert work.ok("rules", "t.csv", "--binary", "--test-fraction", 0).splitlines() == [
        "IF (k = p or missing) THEN a [3 0 0]",
        "IF k = q THEN b [0 1 0]",
        "IF k not in {p, q} THEN c [0 0 1]",
    ]


def test_each_rule_covers_the_rows_that_it_counts(work):
    tests = {"<=": float.__le__, ">": float.__gt__}
    train = dtree.load(work.path / "input/diabetes_train.arff")
    for rule in json.loads(work.ok("rules", "diabetes", "--json"))["rules"]:
        labels = [
            label
            for row, label in enumerate(train.labels)
            if all(
                tests[c["test"]](train.columns[c["attribute"]][row], c["value"]) for c in rule["if"]
            )
        ]
        assert [labels.count(0), labels.count(1)] == rule["counts"]
