"""Checking submitted trees."""

import json
import random
import re

import pytest
from brute_force import Learner, random_options, random_table
from support import CASES, ROOT

import dtree
from dtree.formats.tree_reader import read_tree
from dtree.formats.tree_text import tree_text
from dtree.grading.check import Checker, Review
from dtree.grading.labels import check_labels
from dtree.id3.options import Options

HEART = (ROOT / "output" / "heart.tree").read_text()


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
