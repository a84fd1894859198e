"""Charts and pictures."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from support import CASES, INPUT, arff_text

import dtree
from dtree.drawing.axes import linear_axis
from dtree.drawing.fonts import room_for
from dtree.drawing.regions import regions_picture
from dtree.drawing.shapes import Path, Text
from dtree.drawing.styles import colour
from dtree.drawing.tree_picture import tree_picture


def texts(work, name):
    return [element.text for element in ElementTree.parse(work.path / name).findall("{*}text")]


def extent(shape):
    if isinstance(shape, Text):
        width = room_for(shape.text, shape.size, shape.bold)
        left = shape.x - shape.align * width
        return left, shape.y - 0.75 * shape.size, left + width, shape.y + 0.2 * shape.size
    xs, ys = zip(*shape.points)
    return min(xs), min(ys), max(xs), max(ys)


@pytest.mark.parametrize("name", ["tennis_train", "heart_train", "diabetes_train", "segment"])
def test_nothing_overlaps_or_leaves_the_page(name):
    tree = dtree.DecisionTree().train(dtree.load(INPUT / f"{name}.arff"))
    picture = tree_picture(tree.root, tree.target, name, 99, {})
    boxes = [
        each for each in picture.shapes if isinstance(each, Path) and each.fill and each.stroke
    ]
    assert len(boxes) == str(tree).count("\n")
    for shapes in (boxes, [each for each in picture.shapes if isinstance(each, Text)]):
        for a, b in combinations(map(extent, shapes), 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    for left, top, right, bottom in map(extent, picture.shapes):
        assert 0 <= left <= right <= picture.width and 0 <= top <= bottom <= picture.height


def test_a_big_tree_is_cut_at_a_stated_depth(work):
    result = work.dtree("draw", "deep", "--input-dir", CASES, "-o", "t.svg")
    assert "depth 12 of 1199" in result.stderr and "depth 12 of 1199" in " ".join(
        texts(work, "t.svg")
    )
    work.ok("draw", "heart", "--levels", 2, "-o", "t.svg")
    assert "depth 2 of 8" in " ".join(texts(work, "t.svg"))


def test_many_branches_are_gathered(work):
    names = [f"n{number}" for number in range(500)]
    work.write("t.arff", arff_text({"k": names, "class": list("ab")}, zip(names, "ab" * 250)))
    work.ok("draw", "t.arff", "-o", "t.svg")
    assert "471 more values" in texts(work, "t.svg")


def test_names_stay_text(work):
    values = ["<b>&", "雨", "(a\\", "x\x01"]
    work.write("t.arff", arff_text({"k": values, "class": list("ab")}, zip(values, "abab")))
    work.ok("draw", "t.arff", "--test", "t.arff", "-o", "t.svg")
    assert {"<b>&", "雨", "(a\\", "x\\x01"} <= set(texts(work, "t.svg"))
    message = work.refused("draw", "t.arff", "--test", "t.arff", "-o", "t.pdf")
    assert "lack '雨'" in message and "SVG" in message and not (work.path / "t.pdf").exists()
    work.write("t.arff", work.read("t.arff").replace("雨", "e\u0301"))
    work.ok("draw", "t.arff", "--test", "t.arff", "-o", "t.pdf")
    assert r"(\050a\134) Tj" in work.read("t.pdf") and r"(\351) Tj" in work.read("t.pdf")


def test_a_pdfs_offsets_are_right(work):
    work.ok("curve", "heart", "--plot", "c.pdf")
    pdf = work.read("c.pdf")
    assert pdf[int(re.search(r"startxref\n(\d+)", pdf)[1]) :].startswith("xref")
    offsets = re.findall(r"(\d{10}) 00000 n", pdf)
    assert [pdf[int(at) :].split("\n")[0] for at in offsets] == [f"{n} 0 obj" for n in range(1, 7)]
    length, stream = re.search(r"/Length (\d+) >>\nstream\n(.*)\nendstream", pdf, re.S).groups()
    assert int(length) == len(stream)


def test_a_chart_has_labels_and_distinct_curves(work):
    work.ok("curve", "heart", "--plot", "c.svg")
    assert {"heart", "Maximum depth", "Accuracy", "Training", "Test", "10"} <= set(
        texts(work, "c.svg")
    )
    svg = ElementTree.parse(work.path / "c.svg")
    lines = [each for each in svg.findall("{*}polyline") if each.get("points").count(",") == 10]
    assert len({each.get("stroke") for each in lines}) == 2
    assert len({each.get("stroke-dasharray") for each in lines}) == 2
    assert len({each.get("points").count(",") for each in svg.findall("{*}polygon")}) == 2
    assert ".svg or .pdf" in work.refused("curve", "heart", "--plot", "c.png")


@pytest.mark.parametrize("values", [[0], [5, 5], [1e-9, 5e-9], [-1.7e308, 1.7e308], [1, 1 + 2e-16]])
def test_any_range_gets_distinct_ticks(values):
    axis = linear_axis(values, 8)
    assert 2 <= len(set(axis.ticks.values())) == len(axis.ticks) <= 9
    assert all(0 <= axis.share(value) <= 1 for value in values)


def test_each_point_lies_in_a_region_of_its_class(work):
    train, _ = dtree.load_split(INPUT / "partial_overlap.csv")
    shapes = regions_picture(dtree.DecisionTree().train(train).root, train, "").shapes
    for number in (0, 1):
        fills = [each for each in shapes if isinstance(each, Path)]
        regions = [
            extent(each) for each in fills if each.fill == colour(number, 0.78) and each.stroke
        ]
        _, *markers = (each.points for each in fills if each.fill == colour(number))
        assert len(markers) == train.labels.count(number)
        for x, y in ([sum(axis) / len(points) for axis in zip(*points)] for points in markers):
            assert any(a <= x <= c and b <= y <= d for a, b, c, d in regions)
    assert "two numeric attributes" in work.refused("draw", "heart", "--regions")


def test_a_picture_for_a_meeting(work):
    rows = [
        "No,0.1234567,stays",
        "No,0.2876543,stays",
        "No,0.4123456,goes",
        "Yes,0.2,goes",
        "Yes,0.1,goes",
    ]
    work.write("t.csv", "\n".join(["paperless,rate,churn", *rows]))
    work.ok("run", "t.csv", "--test-fraction", 0, "--binary", "--save", "m.json")
    work.ok("draw", "m.json", "--title", "Who <goes>?", "-o", "t.svg")
    expected = {
        "Who <goes>?",
        "Predicting churn.",
        "Yes",
        "No",
        "<= 0.3",
        "60% goes",
        "40% of rows",
    }
    assert expected <= set(texts(work, "t.svg"))


def test_long_names_wrap_and_stay_distinct(work):
    work.ok("draw", CASES / "csv" / "long_names.csv", "-o", "t.svg")
    lines = texts(work, "t.svg")
    assert max(map(len, lines)) < 40 and all(
        any(end in each for each in lines) for end in ("train?", "plane?")
    )


def test_a_students_tree_is_drawn_as_it_is_written(work):
    work.write("s.tree", "x<=2.5 = F [0 3]: bus\nx<=2.5 = T [4 1]: bike\n")
    work.ok("draw", "s.tree")
    lines = texts(work, "output/s.svg")
    assert (
        lines.index("> 2.5")
        < lines.index("100% bus")
        < lines.index("<= 2.5")
        < lines.index("80% bike")
    )
