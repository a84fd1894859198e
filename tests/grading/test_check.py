"""Checking submitted trees."""

import json
import random
import re
from functools import cache

import pytest
import stand_in
from brute_force import Learner, random_options, random_table
from support import CASES, INPUT, ROOT, arff_text

import dtree
from dtree.formats.tree_reader import read_tree
from dtree.formats.tree_text import tree_text
from dtree.grading.trees.checker import Checker
from dtree.id3.options import Options

HEART = (ROOT / "output" / "heart.tree").read_text()


class Submission:
    """A random table's tree from the brute-force learner, with ties broken at random."""

    def __init__(self, seed, tmp_path):
        self.table = random_table(seed)
        self.options = random_options(seed)
        self.chance = random.Random(seed)
        self.learner = Learner(self.table, self.chance, **self.options)
        self.tree = self.learner.grow()
        (tmp_path / "t.arff").write_text(self.table.arff())
        self.train = dtree.load(tmp_path / "t.arff")
        self.checker = Checker(
            self.train, Options(**self.options), lambda _: self.train, one_rule=True
        )

    def verdict(self, labels=None):
        return self.checker.judge(str(self.tree), labels)


@pytest.mark.parametrize("seed", range(300))
def test_check_accepts_any_way_of_breaking_ties(seed, tmp_path):
    submission = Submission(seed, tmp_path)
    labels = "".join(submission.tree.predict(row) + "\n" for row in submission.learner.rows)
    verdict = submission.verdict(labels)
    assert verdict.faults == []
    assert verdict.reading is None
    assert verdict.labels_checked is True


# Each of these makes one mistake at a node. It returns the fields of the node to change, or None
# if that mistake cannot be made there.


def second_best_split(learner, node):
    if not node.branches:
        return None
    best = [question.names for question in learner.best(node.rows)]
    worse = [
        question
        for question in learner.questions(node.rows)
        if question.names not in best and question.gain(node.rows) > 1
    ]
    if not best or not worse:
        return None
    second_best = max(worse, key=lambda question: question.gain(node.rows))
    return vars(learner.grow(node.rows, node.depth, question=second_best))


def wrong_count(learner, node):
    return {"counts": [node.counts[0] + 1, *node.counts[1:]]}


def wrong_label(learner, node):
    if not node.branches and min(node.counts) < max(node.counts):
        return {"label": learner.table.classes[node.counts.index(min(node.counts))]}


def early_stop(learner, node):
    if node.branches and learner.option("min_leaf") == 1:  # Else a tied split may excuse it.
        return {"branches": []}


def too_deep(learner, node):
    if node.depth != learner.option("max_depth"):
        return None
    best = learner.best(node.rows)
    if best:
        return vars(learner.grow(node.rows, node.depth, question=best[0]))


def absent_branch(learner, node):
    if node.branches and any(node.branches[0][1].counts):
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
        nodes = [node for _, node in submission.tree.lines()]
        numbered = list(enumerate(nodes, 1))
        for line, node in submission.chance.sample(numbered, min(len(nodes), 4)):
            changes = mutate(submission.learner, node)
            if not changes:
                continue
            original = vars(node).copy()
            vars(node).update(changes)
            faults = submission.verdict().faults
            assert [(fault.line, fault.kind) for fault in faults] == [(line, kind)], seed
            vars(node).update(original)
            tried += 1
    assert tried >= 30


def test_depth_1199(work):
    data = ["deep", "--input-dir", CASES]
    work.ok("run", *data)
    root = read_tree(str(work.path / "output/deep.tree"))
    assert tree_text(root) == work.read("output/deep.tree")
    assert work.ok("check", *data, "--tree", "output/deep.tree").endswith("and so are its labels\n")
    assert "same" in work.ok("diff", "output/deep.tree", "output/deep.tree")
    assert len(work.ok("rules", *data).splitlines()) == 1200
    assert work.ok("explain", *data).count("Split on") == 1199


@pytest.mark.parametrize("style", [".2f", ".3f", ".4g", ".17g", ".3e"])
def test_rounded_thresholds_are_accepted(work, style):
    work.ok("run", "diabetes")
    text = work.read("output/diabetes.tree")
    rounded = re.sub(r"(?<=<=)[\d.]+", lambda threshold: format(float(threshold[0]), style), text)
    work.write("output/diabetes.tree", rounded)
    assert "so are its labels" in work.ok("check", "diabetes", "--tree", "output/diabetes.tree")


@pytest.mark.parametrize(
    ("grown_with", "slip"),
    [
        (
            [6],
            "should be a leaf: it is at the depth limit\nLikely slip: the depth limit is one too",
        ),
        ([2], "Likely slip: the tree is the right one for a depth limit of 2"),
        ([5, "--thresholds", "node-midpoint"], "it is a midpoint of this node's own rows"),
        ([4], "Likely slip: the depth limit is one too shallow"),
        ([5, "--thresholds", "value"], "must have the form `name<=number`"),
        ([5, "--binary"], "must have one branch for each value"),
        (
            [5, "--ignore", "thal"],
            ":1: in the split on line 2, cp has a gain of 0.213, but thal has 0.253",
        ),
    ],
)
def test_a_fault_says_only_what_is_known(work, grown_with, slip):
    work.ok("run", "heart", *grown_with)
    result = work.dtree(
        "check", "heart", 5, "--tree", "output/heart.tree", "--thresholds", "midpoint"
    )
    assert result.returncode == 1
    assert slip in result.stdout


@pytest.mark.parametrize(
    ("old", "new", "slip"),
    [
        ("<=237.5=", "<=234.5=", "the class does not change there"),
        ("<=55.5=", "<=56=", "it is a value in the data, not a midpoint"),
        ("thal=normal", "thal==normal", "no branch '=normal'; did you mean 'normal'?"),
    ],
)
def test_one_slip_is_one_fault(work, old, new, slip):
    work.write("s.tree", HEART.replace(old, new))
    command = ["check", "heart", 5, "--tree", "s.tree", "--thresholds", "midpoint"]
    (fault,) = work.dtree(*command).stdout.splitlines()
    assert slip in fault


@pytest.mark.parametrize(
    ("labels", "status"), [("a\nb\n", 0), ("b\n'b'\n", 0), ("a\na\n", 1), ("", 1)]
)
def test_labels_may_follow_the_true_or_the_printed_threshold(work, labels, status):
    work.write("t.csv", "0.11,a\n0.16,b\n")
    work.write("new.csv", "0.14,a\n0.15,b\n")
    work.write("s.tree", "x1<=0.14=True [1 0]: a\nx1<=0.14=False [0 1]: b\n")
    work.write("s.labels", labels)
    result = work.dtree("check", "t.csv", "--test", "new.csv", "--tree", "s.tree")
    assert result.returncode == status


def test_a_whole_class_in_one_call(work):
    labels = (ROOT / "output" / "heart.labels").read_text()
    work.write("reversed.tree", re.sub(r"(\d+) (\d+)\]", r"\2 \1]", HEART))
    work.write("junk.tree", b"[1 1]\n\xff\n")
    line_length = len("negative\n")
    labels_by_name = {
        "good": labels,
        "wrong": labels[:-line_length] + "x\n",
        "short": labels[line_length:],
    }
    for name, text in labels_by_name.items():
        work.write(f"{name}.tree", HEART)
        work.write(f"{name}.labels", text)
    names = ["junk", "absent", "reversed", "good", "wrong", "short"]
    command = ["check", "heart", 5, "--tree", *(f"{name}.tree" for name in names)]
    result = work.dtree(*command)
    expected = [":2: ", "cannot read", "reverse order", ": ok", "wrong.labels:103:", "102 labels"]
    assert result.returncode == 1
    assert len(result.stdout.splitlines()) == len(names)
    for line, name, part in zip(result.stdout.splitlines(), names, expected):
        assert line.startswith(f"{name}.tree")
        assert part in line
    files = json.loads(work.dtree(*command, "--json").stdout)["files"]
    kinds = [[fault["kind"] for fault in file["faults"]] for file in files]
    assert kinds == [["unreadable"], ["unreadable"], [], [], ["labels"], ["labels"]]


@pytest.mark.parametrize("option", ["--prune", "--auto"])
def test_check_refuses_what_it_cannot_judge(work, option):
    result = work.dtree("check", "heart", option, "--tree", ROOT / "output" / "heart.tree")
    assert result.returncode == 2
    assert option in result.stderr
    result = work.dtree("explain", "heart", option, "--tree", ROOT / "output" / "heart.tree")
    assert result.returncode == 2
    assert "cannot be judged" in result.stderr


@cache
def checker(name, depth):
    """Return the checker for one of the lab's data sets at a depth limit."""
    train = dtree.load(INPUT / f"{name}_train.arff")
    test = dtree.load(INPUT / f"{name}_test.arff")
    return Checker(train, Options(depth), lambda _: test)


@cache
def solution(name, depth, *habits):
    """Return the tree and the labels that the stand-in student writes with these habits."""
    train = INPUT / f"{name}_train.arff"
    test = INPUT / f"{name}_test.arff"
    return stand_in.solve(train, test, depth, set(habits))[:2]


LAB_CASES = [
    ("heart", 1),
    ("heart", 3),
    ("heart", 5),
    ("heart", None),
    ("diabetes", 4),
    ("diabetes", None),
]


@pytest.mark.parametrize("habits", stand_in.CORRECT, ids=lambda habits: "+".join(sorted(habits)))
def test_every_honest_reading_passes(habits):
    for case in LAB_CASES:
        assert checker(*case).judge(*solution(*case, *habits)).faults == [], case


@pytest.mark.parametrize("slip", stand_in.SLIPS)
@pytest.mark.parametrize("habits", [(), ("every-midpoint", "reversed-counts", "no-empty")])
def test_each_slip_fails_and_is_named(slip, habits):
    shows = [
        case for case in LAB_CASES if solution(*case, slip, *habits) != solution(*case, *habits)
    ]
    for case in shows:
        verdict = checker(*case).judge(*solution(*case, slip, *habits))
        assert verdict.faults, case
        assert verdict.slip.name == slip, case
    assert shows or slip == "strict-less"  # The lab's own data cannot show that.


@pytest.mark.parametrize("bug", ["first-feature", "no-numbers", "least-gain"])
def test_no_slip_is_guessed_for_a_bug_that_is_in_no_list(bug):
    verdict = checker("diabetes", 4).judge(*solution("diabetes", 4, bug))
    assert verdict.faults
    assert verdict.slip is None


def test_a_tree_from_other_data_gets_one_message(work):
    work.write("s.tree", HEART)
    (line,) = work.dtree("check", "diabetes", "--tree", "s.tree").stdout.splitlines()
    assert "made from other data" in line


def test_right_labels_vouch_for_a_tree_that_cannot_be_read(work):
    work.write("s.tree", "<Node object>\n")
    work.write("s.labels", solution("heart", None, "per-node", "last-gain")[1])
    result = work.dtree("check", "heart", "--tree", "s.tree")
    assert "labels are those of a right tree" in result.stdout
    work.write("s.labels", solution("heart", None, "gini")[1])
    assert "right tree" not in work.dtree("check", "heart", "--tree", "s.tree").stdout


@pytest.mark.parametrize(
    ("name", "options", "status", "words"),
    [
        ("six_decimals", [], 0, "ok, and so are its labels"),
        ("wide_indent", [], 0, "ok"),
        ("bare_root", [], 0, "reverse order"),
        ("bare_root_3", [3], 0, "reverse order"),
        ("trailing_text", ["--min-split", 10], 0, "from line 38 on is no part of the tree"),
        ("named_counts", [], 1, "labels are those of a right tree"),
        ("gains_as_text", [1], 1, "has a gain of"),
        ("first_feature", [3], 1, "has a gain of"),
    ],
)
def test_real_students_trees(work, reference, name, options, status, words):
    tree = reference / "students" / f"{name}.tree"
    result = work.dtree("check", "heart", *options, "--tree", tree)
    assert result.returncode == status
    assert words in result.stdout
    assert "Likely slip" not in result.stdout


@pytest.mark.parametrize("twig", ["\u251c\u2500\u2500 ", "|-- "])
def test_a_tree_may_be_drawn_with_twigs_and_arrows(twig):
    text = re.sub(r"(?m)^((?:\|\t)*)(?=\w)", rf"\1{twig}", HEART).replace("]: ", "] -> ")
    assert checker("heart", 5).judge(text.replace("|\t", "\u2502   ")).faults == []


def test_counts_as_numpy_prints_them():
    text = re.sub(r"\[(\d+) (\d+)\]", r"[np.int64(\1), np.int64(\2)]", HEART)
    assert text != HEART
    assert checker("heart", 5).judge(text).faults == []


def test_one_reading_must_explain_the_whole_tree():
    once, _ = solution("heart", None)
    per_node, _ = solution("heart", None, "per-node")
    cut = "thal=reversable_defect"
    mixed = once[: once.index(cut)] + per_node[per_node.index(cut) :]
    assert checker("heart", None).judge(mixed).faults
    some_reversed = once.replace("[84 19]", "[19 84]")
    assert checker("heart", None).judge(some_reversed).faults


@pytest.mark.parametrize(("empty_branch", "status"), [("", 0), ("k=r [0 0]: a\n", 1)])
def test_empty_branches_are_all_listed_or_all_left_out(work, empty_branch, status):
    work.write("t.arff", arff_text({"k": list("pqrs"), "class": list("ab")}, ["pa", "qb"]))
    work.write("t.txt", "k=p [1 0]: a\nk=q [0 1]: b\n" + empty_branch)
    result = work.dtree("check", "t.arff", "--test", "t.arff", "--tree", "t.txt")
    assert result.returncode == status


def test_json_names_the_reading_or_slip_of_each_file(work):
    work.write("a.tree", solution("heart", None)[0])
    work.write("b.tree", solution("heart", None, "per-node")[0])
    work.write("c.tree", solution("heart", None, "gini")[0])
    result = work.dtree("check", "heart", "--tree", "*.tree", "--json")
    ours, per_node, gini = json.loads(result.stdout)["files"]
    assert ours["file"] == "a.tree"
    assert ours["reading"] is None
    assert ours["slip"] is None
    assert per_node["file"] == "b.tree"
    assert "at each node" in per_node["reading"]
    assert gini["slip"].startswith("gini")


def test_a_split_with_no_gain_passes_only_where_floating_point_could_make_it(work):
    assert 4 / 12 + 6 / 12 + 2 / 12 < 1  # The branches' weights, as a loop adds them up.
    work.write("s.tree", "k=p [2 2]: a\nk=q [3 3]: a\nk=r [1 1]: a\n")
    assert "no gain" in work.ok("check", "zero_gain", "--input-dir", CASES, "--tree", "s.tree")
    work.write(
        "xor.arff", arff_text({"k": ["p", "q"], "class": ["a", "b"]}, ["pa", "pb", "qa", "qb"])
    )
    work.write("s.tree", "k=p [1 1]: a\nk=q [1 1]: a\n")
    assert work.dtree("check", "xor.arff", "--test", "xor.arff", "--tree", "s.tree").returncode == 1


def test_a_huge_line_or_many_misspellings_fail_that_file_alone(work):
    values = [f"value{number}" for number in range(1000)]
    work.write("t.arff", arff_text({"k": values, "class": ["a", "b"]}, zip(values, "ab" * 500)))
    work.ok("run", "t.arff", "--test", "t.arff")
    work.write("huge.tree", "'" * 5_000_000)
    work.write("odd.tree", work.read("output/t.tree").replace("value", "valve"))
    result = work.dtree(
        "check", "t.arff", "--test", "t.arff", "--tree", "huge.tree", "odd.tree", "output/t.tree"
    )
    huge, odd, right = result.stdout.splitlines()
    assert "over the limit" in huge
    assert "did you mean 'value0'" in odd
    assert ": ok" in right
