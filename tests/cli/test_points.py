"""The points assignment."""

import json

import pytest

import dtree

SIZES = [1, 2, 4, 8, 16, 32, 64, 128]


POINT_SETS = ["data_high_overlap", "data_partial_overlap", "data_minimal_overlap"]


def test_the_points_assignments_command(work, reference):
    options = ["--input-dir", reference / "points", "--thresholds", "value", "--min-split", 8]
    result = work.lab("data_high_overlap", *options)
    assert result.stdout == "Accuracy: 0.48 (96 out of 200 correct)\n"
    assert "predicting the last column" in result.stderr
    assert "200 of 400 rows train" in result.stderr


@pytest.mark.parametrize("name", POINT_SETS)
@pytest.mark.parametrize("size", SIZES)
def test_the_instructors_trees(reference, name, size):
    def nested(node):
        """Return a tree in the form of the instructor's JSON files."""
        if node.split is None:
            return {"label": int(node.label)}
        attribute = ["x1", "x2"].index(node.split.attribute.name)
        left, right = map(nested, node.children)
        return {
            "attribute": attribute,
            "threshold": node.split.threshold,
            "left": left,
            "right": right,
        }

    train, _ = dtree.load_split(reference / "points" / f"{name}.csv")
    tree = dtree.DecisionTree(thresholds="value", min_split=size).train(train)
    expected = reference / "points" / "trees" / name / f"thresh{size}.json"
    assert nested(tree.root) == json.loads(expected.read_text())


@pytest.mark.parametrize("name", POINT_SETS)
def test_the_published_errors(work, reference, name):
    published = json.loads((reference / "points" / "published_errors.json").read_text())[name]
    path = reference / "points" / f"{name}.csv"
    table = work.ok("curve", path, "--by", "min-split", "--thresholds", "value")
    _header, *lines = table.splitlines()
    expected = []
    for size in map(str, SIZES):
        expected.append([size, published[size]["train"], published[size]["test"]])
    assert [line.split()[:3] for line in lines] == expected
