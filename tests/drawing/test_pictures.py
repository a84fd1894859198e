"""Charts and pictures."""

import re
from itertools import combinations
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from support import CASES, INPUT, arff_text

import dtree
from dtree.drawing.axes import linear_axis
from dtree.drawing.branches import Branch, branches_below
from dtree.drawing.fonts import room_for
from dtree.drawing.regions import regions_picture
from dtree.drawing.shapes import Path, Text
from dtree.drawing.styles import colour
from dtree.drawing.tree_picture import tree_picture

ABOUT_MISSING = "A missing cell follows the thick line."


class Extent(NamedTuple):
    """The smallest rectangle around a shape."""

    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other):
        across = self.left < other.right and other.left < self.right
        down = self.top < other.bottom and other.top < self.bottom
        return across and down

    def holds(self, x, y):
        return self.left <= x <= self.right and self.top <= y <= self.bottom


def extent(shape):
    if isinstance(shape, Text):
        width = room_for(shape.text, shape.size, shape.bold)
        left = shape.x - shape.align * width
        return Extent(left, shape.y - 0.75 * shape.size, left + width, shape.y + 0.2 * shape.size)
    xs, ys = zip(*shape.points)
    return Extent(min(xs), min(ys), max(xs), max(ys))


def paths_in(picture):
    return [shape for shape in picture.shapes if isinstance(shape, Path)]


def texts_in(picture):
    return [shape for shape in picture.shapes if isinstance(shape, Text)]


def elements(work, name, tag):
    """Return the elements with a tag in an SVG file of the workspace."""
    return ElementTree.parse(work.path / name).findall("{*}" + tag)


def texts(work, name):
    return [element.text for element in elements(work, name, "text")]


def count_points(element):
    return len(element.get("points").split())


def learn(columns, **options):
    return dtree.DecisionTree(**options).train(dtree.Dataset.from_columns(columns))


@pytest.mark.parametrize("name", ["tennis_train", "heart_train", "diabetes_train", "segment"])
def test_nothing_overlaps_or_leaves_the_page(name):
    tree = dtree.DecisionTree().train(dtree.load(INPUT / f"{name}.arff"))
    picture = tree_picture(tree.root, tree.target, name, 99, {})
    boxes = [path for path in paths_in(picture) if path.fill and path.stroke]
    assert len(boxes) == str(tree).count("\n")
    for shapes in (boxes, texts_in(picture)):
        for first, second in combinations(map(extent, shapes), 2):
            assert not first.overlaps(second)
    for left, top, right, bottom in map(extent, picture.shapes):
        assert 0 <= left <= right <= picture.width
        assert 0 <= top <= bottom <= picture.height


def test_a_big_tree_is_cut_at_a_stated_depth(work):
    result = work.dtree("draw", "deep", "--input-dir", CASES, "-o", "t.svg")
    assert "depth 12 of 1199" in result.stderr
    assert "depth 12 of 1199" in " ".join(texts(work, "t.svg"))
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
    assert "lack '雨'" in message and "SVG" in message
    assert not (work.path / "t.pdf").exists()

    work.write("t.arff", work.read("t.arff").replace("雨", "e\N{COMBINING ACUTE ACCENT}"))
    work.ok("draw", "t.arff", "--test", "t.arff", "-o", "t.pdf")
    assert r"(\050a\134) Tj" in work.read("t.pdf")
    assert r"(\351) Tj" in work.read("t.pdf")


def test_a_pdfs_offsets_are_right(work):
    work.ok("curve", "heart", "--plot", "c.pdf")
    pdf = work.read("c.pdf")
    table_offset = int(re.search(r"startxref\n(\d+)", pdf)[1])
    assert pdf.startswith("xref", table_offset)

    offsets = re.findall(r"(\d{10}) 00000 n", pdf)
    assert len(offsets) == 6
    for number, offset in enumerate(offsets, 1):
        assert pdf.startswith(f"{number} 0 obj\n", int(offset))

    length, stream = re.search(r"/Length (\d+) >>\nstream\n(.*)\nendstream", pdf, re.S).groups()
    assert int(length) == len(stream)


def test_a_chart_has_labels_and_distinct_curves(work):
    work.ok("curve", "heart", "--plot", "c.svg")
    labels = {"heart", "Maximum depth", "Accuracy", "Training", "Test", "10"}
    assert labels <= set(texts(work, "c.svg"))

    curves = [line for line in elements(work, "c.svg", "polyline") if count_points(line) == 10]
    assert len({curve.get("stroke") for curve in curves}) == 2
    assert len({curve.get("stroke-dasharray") for curve in curves}) == 2
    markers = elements(work, "c.svg", "polygon")
    assert len({count_points(marker) for marker in markers}) == 2
    assert ".svg or .pdf" in work.refused("curve", "heart", "--plot", "c.png")


@pytest.mark.parametrize("values", [[0], [5, 5], [1e-9, 5e-9], [-1.7e308, 1.7e308], [1, 1 + 2e-16]])
def test_any_range_gets_distinct_ticks(values):
    axis = linear_axis(values, 8)
    assert 2 <= len(set(axis.ticks.values())) == len(axis.ticks) <= 9
    assert all(0 <= axis.share(value) <= 1 for value in values)


def markers_in_own_region(picture, code):
    """Return for each marker of a class whether it lies in a region with that class's tint."""
    paths = paths_in(picture)
    regions = [extent(path) for path in paths if path.fill == colour(code, 0.78) and path.stroke]
    _in_legend, *markers = [path for path in paths if path.fill == colour(code)]
    results = []
    for marker in markers:
        xs, ys = zip(*marker.points)
        centre = (sum(xs) / len(xs), sum(ys) / len(ys))
        results.append(any(region.holds(*centre) for region in regions))
    return results


def test_each_point_lies_in_a_region_of_its_class(work):
    train, _ = dtree.load_split(INPUT / "partial_overlap.csv")
    picture = regions_picture(dtree.DecisionTree().train(train).root, train, "")
    for code in (0, 1):
        assert markers_in_own_region(picture, code) == [True] * train.labels.count(code)
    assert "two numeric attributes" in work.refused("draw", "heart", "--regions")


def test_regions_are_those_of_rows_that_have_both_values():
    columns = {"x": [1, 2, 8, 9] + [None] * 6, "y": [0.5] * 10, "class": list("aabbcccccc")}
    data = dtree.Dataset.from_columns(columns)
    tree = dtree.DecisionTree(ask_missing=True).train(data)
    assert tree.root.split.operator == "missing"
    picture = regions_picture(tree.root, data, "")
    for code in (0, 1):
        assert markers_in_own_region(picture, code) == [True, True]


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


@pytest.mark.parametrize(
    ("others", "answer"),
    [
        (["Yes"], "Yes"),
        (["Unsure", "Yes"], "Unsure or Yes"),
        (["Often", "Seldom", "Unsure", "Yes"], "any other value"),
    ],
)
def test_a_branch_is_never_worded_as_not_no(others, answer):
    columns = {"smokes": ["No", *others] * 3, "class": (["well"] + ["ill"] * len(others)) * 3}
    tree = learn(columns, binary=True)
    assert [branch.answer for branch in branches_below(Branch(tree.root))] == ["No", answer]


def test_the_thick_line_leads_to_the_label_of_a_missing_cell():
    tree = learn({"km": [1, 2, 3, 7, 8, 9, 10], "class": ["bike"] * 3 + ["bus"] * 4})
    picture = tree_picture(tree.root, tree.target, "", 9, {})
    (thick_line,) = [path for path in paths_in(picture) if path.width > 2]
    end_x, _ = thick_line.points[-1]
    words_below = [text.text for text in texts_in(picture) if text.x == pytest.approx(end_x)]
    assert tree.classify({"km": None}) in words_below
    assert ABOUT_MISSING in [text.text for text in texts_in(picture)]


def test_a_question_about_a_missing_cell_is_drawn():
    columns = {"bmi": [20, 21, 30, 31] + [None] * 6, "class": list("aabbcccccc")}
    missing, present = branches_below(Branch(learn(columns, ask_missing=True).root))
    assert (missing.answer, missing.takes_missing, missing.node.label) == ("missing", True, "c")
    assert (present.answer, present.takes_missing) == ("present", False)
    # No missing cell gets as far as the threshold, so neither of its branches is marked.
    assert [branch.takes_missing for branch in branches_below(present)] == [False, False]


def test_a_leaf_shows_the_true_probability_of_its_label(work):
    rows = ["low,well"] * 300 + ["high,well"] * 80 + ["high,ill"] * 20
    work.write("t.csv", "\n".join(["pressure,class", *rows]))
    work.ok("draw", "t.csv", "--metric", "balanced-accuracy", "--smoothing", 1, "-o", "t.svg")
    lines = texts(work, "t.svg")
    assert {"P(ill) = 0.20", "P(well) > 0.99"} <= set(lines)
    assert "less probable label" in " ".join(lines)


def test_long_names_wrap_and_stay_distinct(work):
    work.ok("draw", CASES / "csv" / "long_names.csv", "-o", "t.svg")
    lines = texts(work, "t.svg")
    assert max(map(len, lines)) < 40
    for ending in ("train?", "plane?"):
        assert any(ending in line for line in lines)


def test_a_students_tree_is_drawn_as_it_is_written(work):
    work.write("s.tree", "x<=2.5 = F [0 3]: bus\nx<=2.5 = T [4 1]: bike\n")
    work.ok("draw", "s.tree")
    lines = texts(work, "output/s.svg")
    positions = [lines.index(text) for text in ("> 2.5", "100% bus", "<= 2.5", "80% bike")]
    assert positions == sorted(positions)
    assert ABOUT_MISSING not in lines
