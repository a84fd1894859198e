"""Exams, and data that any working parser reads."""

import re

import pytest
import stand_in
from submissions import program, scores, submit
from support import INPUT

import dtree
from dtree.grading.tables.exam import make_exam
from dtree.grading.tables.fairness import EXAM_DEPTH
from dtree.grading.tables.header import read_header
from dtree.grading.trees.checker import Checker
from dtree.id3.options import Options


@pytest.mark.parametrize("seed", range(20))
def test_an_exam_passes_every_right_program_and_no_wrong_one(tmp_path, seed):
    header = read_header(str(INPUT / "heart_train.arff"))
    paths = [tmp_path / "train.arff", tmp_path / "test.arff"]
    for path, rows in zip(paths, make_exam(header, seed)):
        path.write_text(header.file_text(rows))
    train, test = map(dtree.load, paths)
    checkers = {
        depth: Checker(train, Options(depth), lambda _: test) for depth in (EXAM_DEPTH, None)
    }

    def passes(habits):
        for depth, checker in checkers.items():
            tree, labels, _ = stand_in.solve(*paths, depth, habits)
            if checker.judge(tree, labels).faults:
                return False
        return True

    assert all(map(passes, stand_in.CORRECT[seed % 4 :: 4]))
    assert passes(set(stand_in.PARSERS))
    assert [slip for slip in stand_in.SLIPS if passes({slip})] == []
    unlike_ours = {"per-node", "equal-values", "last-gain", "last-plurality"}
    tree, labels, _ = stand_in.solve(*paths, None, unlike_ours)
    assert re.sub(r"\.0=", "=", tree) == str(checkers[None].our_tree)
    assert labels == checkers[None].our_labels()


def test_each_brittle_parser_reads_the_samples(work):
    for parser in stand_in.PARSERS:
        submit(work, parser, program(parser))
    work.ok("grade", "class", "--run", "--case", "heart:2")
    assert set(scores(work).values()) == {(1, "")}

    # The course's own diabetes says "numeric", and has other classes than heart.
    for parser in ("knows-only-real", "classes-built-in"):
        submit(work, parser, program())
    cases = ["--case", "diabetes:2", "--case", "toy", "--case", "tennis"]
    work.ok("grade", "class", "--run", *cases)
    assert set(scores(work).values()) == {(4, "")}  # The mark for heart is kept.


@pytest.mark.parametrize("name", ["heart", "diabetes"])
def test_the_samples_declare_what_the_courses_files_do(reference, name):
    for part in ("train", "test"):
        ours = (INPUT / f"{name}_{part}.arff").read_text().splitlines()
        theirs = (reference / "lab" / f"{name}_{part}.arff").read_text().splitlines()
        end = theirs.index("@data") + 1
        assert ours[1:end] == theirs[1:end]


def test_an_exam_from_the_command_line(work):
    work.ok("exam", "final", "--seed", 7)
    first = work.read("input/final_train.arff")
    assert "exists already" in work.refused("exam", "final", "--seed", 8)
    assert "exists already" in work.refused("exam", "segment")
    work.ok("exam", "final", "--seed", 7, "--input-dir", "again")
    assert work.read("again/final_train.arff") == work.read("input/final_train.arff") == first


def test_an_exam_copies_the_header_byte_for_byte(work):
    text = work.read("input/heart_train.arff").replace("negative", "-1").replace("\n", "\r\n")
    text = "% café\r\n" + text.replace("typ_angina", "'typ angina'").replace("a'typ ", "'atyp ")
    work.write("input/heart_train.arff", text.replace("@data", "@DATA"))
    work.ok("exam", "final", "--seed", 1)
    for part in ("train", "test"):
        header, rows = work.read(f"input/final_{part}.arff").split("@DATA\r\n")
        assert header == text.split("@data")[0] and rows.count("\n") == rows.count("\r\n")
    assert "out of 60 correct" in work.ok("run", "final")


def test_an_exam_that_cannot_be_fair_is_refused(work):
    work.write(
        "input/one.arff", "@relation r\n@attribute a {p,q}\n@attribute c {y,n}\n@data\np,y\n"
    )
    assert "no exam was found" in work.refused("exam", "final", "--like", "one")
    assert "ARFF" in work.refused("exam", "final", "--like", "high_overlap")
    assert not list(work.path.glob("input/final*"))
