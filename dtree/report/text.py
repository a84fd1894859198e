"""The text of analysis.pdf. Every figure in it, and every verdict on noise, is computed."""

from collections.abc import Sequence

from dtree.drawing.document import TEXT_WIDTH, Document
from dtree.drawing.regions import regions_picture
from dtree.drawing.shapes import Picture
from dtree.experiments.curve_chart import curve_chart
from dtree.experiments.curves import REPEATS, Point
from dtree.experiments.scores import standard_error
from dtree.id3.options import Options
from dtree.report.study import FOLDS, SIGNIFICANCE, Duel, Study

_LAB_DEPTHS = (1, 2, 4, 7, 10)
_REGION_SPLIT = 8
_SOURCES = (
    """Heart Disease (Cleveland Clinic). Janosi, Steinbrunn, Pfisterer and Detrano, 1988. UCI
    Machine Learning Repository. The division into training and test rows is the lab's.""",
    """Pima Indians Diabetes. National Institute of Diabetes and Digestive and Kidney Diseases;
    donated by Vincent Sigillito. UCI Machine Learning Repository. The division is the lab's.""",
    """Image Segmentation. Vision Group, University of Massachusetts; donated by Carla Brodley,
    1990. UCI Machine Learning Repository. The rows are from Weka's segment-challenge.arff.""",
)


def write_report(folder: str) -> list[Picture]:
    """Return the report's pages, from the sample data sets in a folder."""
    heart, diabetes, segment = (Study(name, folder) for name in ("heart", "diabetes", "segment"))
    by_value = Options(thresholds="value")
    clouds = [Study(f"{name}_overlap", folder, by_value) for name in ("high", "partial", "minimal")]
    document = Document()
    _introduction(document, heart, diabetes)
    _depth(document, heart, diabetes)
    _training_size(document, heart, diabetes, segment)
    _min_leaf(document, heart, diabetes)
    _many_classes(document, segment)
    _pruning(document, heart, diabetes, segment)
    _points(document, *clouds)
    _conclusion(document)
    return document.pages


def _introduction(document: Document, heart: Study, diabetes: Study) -> None:
    """Add to the document its question, and how noisy heart and diabetes are."""
    document.heading("How large should a decision tree be?", 18)
    document.paragraph(
        f"""Left alone, ID3 splits until it fits its training data. This report asks what that
        costs on new data, and what helps. The main subjects are the Cleveland heart disease data
        [1] ({len(heart.train)} training rows, {len(heart.test)} test rows) and the Pima diabetes
        data [2] ({len(diabetes.train)} and {len(diabetes.test)}). Unless stated otherwise, trees
        use information gain and midpoint thresholds taken from the training set alone."""
    )
    document.paragraph(
        f"""The test sets are small. One standard error of the full tree's test accuracy is
        {_points_of(heart.noise)} on heart and {_points_of(diabetes.noise)} on diabetes, so a bump
        in a curve may mean nothing. To compare two trees I count the rows that only one of them
        gets right and apply a sign test. Where its p is above {SIGNIFICANCE}, I call the difference
        noise."""
    )


def _depth(document: Document, heart: Study, diabetes: Study) -> None:
    """Add to the document the lab's two curves, for heart and diabetes."""
    document.heading("1  Depth")
    with_errors = [
        [
            point._replace(test_sd=standard_error(point.test, len(study.test)))
            for point in study.by_depth
        ]
        for study in (heart, diabetes)
    ]
    document.figures(
        _charts([heart, diabetes], with_errors, "depth", 190, spread="standard error"),
        """Figure 1. Training and test accuracy at every depth limit, for heart (left) and diabetes
        (right). Depth 1 is a single decision. The last point of each curve is the full tree. Bars
        are one standard error of the test accuracy.""",
    )
    rows = [["Depth limit", *map(str, _LAB_DEPTHS), "none"]]
    for study in (heart, diabetes):
        points = [*(study.by_depth[depth - 1] for depth in _LAB_DEPTHS), study.by_depth[-1]]
        rows.append([f"{study.name}, training", *(f"{point.train:.1%}" for point in points)])
        rows.append([f"{study.name}, test", *(f"{point.test:.1%}" for point in points)])
    document.table(rows, "Table 1. Accuracy at the depths that the lab asks for.")

    stump, full = heart.by_depth[0], heart.by_depth[-1]
    fitted = next(point for point in heart.by_depth if point.train == full.train)
    best = _best(heart.by_depth)
    document.paragraph(
        f"""Heart. Training accuracy climbs from {stump.train:.1%} to {full.train:.1%} at depth
        {fitted.value}, where the tree ends with {full.leaves:.0f} leaves. It cannot fall, since a
        deeper tree only divides the leaves of a shallower one. Test accuracy does not follow: it
        peaks at {best.test:.1%} at depth {best.value} and ends at {full.test:.1%}. Even the stump,
        at {stump.test:.1%}, beats the full tree. But row by row it {_duel(heart.duel(Options(1)))}.
        What is beyond doubt is the gap between the curves, which grows from
        {_points_of(stump.train - stump.test)} to {_points_of(full.train - full.test)}: the extra
        leaves describe these patients, not the disease."""
    )
    stump, full, best = diabetes.by_depth[0], diabetes.by_depth[-1], _best(diabetes.by_depth)
    folded = diabetes.cross_duel(Options(best.value))
    document.paragraph(
        f"""Diabetes. Training accuracy rises from {stump.train:.1%} to {full.train:.1%}, which
        takes {full.value} levels and {full.leaves:.0f} leaves. Test accuracy is best at depth
        {best.value}, with {best.test:.1%} from {best.leaves:.0f} leaves, and the full tree gets
        {full.test:.1%}. The shallow tree {_duel(diabetes.duel(Options(best.value)))}. I also chose
        that depth by looking at the test set, which flatters it. So I compared the same two depths
        by {FOLDS}-fold cross-validation on the {folded.rows} training rows. There the shallow tree
        leads by {_points_of((folded.wins - folded.losses) / folded.rows)}: it {_duel(folded)}."""
    )
    document.paragraph(
        """Do the curves agree with the theory from class? In the main, yes. A shallow tree has high
        bias: it cannot fit even its training set, but it does about as well on new rows. A deep one
        has high variance: its last splits rest on a few rows each, so they fit accidents, and
        training accuracy stops being an estimate of anything. That is overfitting. But the
        textbook's tidy hill, rising and then falling, is hard to see. The rise is short, because
        the first question or two carry most of what can be learned from so few rows. The fall is
        over early too. Deeper levels change little, perhaps because each of their splits is reached
        by so few test rows."""
    )


def _training_size(document: Document, *studies: Study) -> None:
    """Add to the document the curves by training size for three studies."""
    document.heading("2  Training set size")
    document.figures(
        _charts(studies, [study.by_size for study in studies], "size", 170),
        f"""Figure 2. Full trees grown on random samples of the training set. Each point is the mean
        of {REPEATS} seeded samples, and bars are one standard deviation. The largest sample is the
        whole set, so it does not vary.""",
    )
    heart, diabetes, segment = (study.by_size for study in studies)
    lowest = min(point.train for study in studies for point in study.by_size)
    spread = max(point.test_sd for point in heart + diabetes)
    document.paragraph(
        f"""Training accuracy stays at {lowest:.0%}: these rows can all be told apart, so an
        unlimited tree memorizes them. So the curves can only meet if test accuracy rises. On heart
        it goes from {_rise(heart)}, and on diabetes from {_rise(diabetes)}. Samples of one size
        have a standard deviation of up to {_points_of(spread)}, so neither curve shows a clear
        trend. With noisy labels, more rows mostly buy more leaves: on diabetes,
        {diabetes[0].leaves:.0f} become {diabetes[-1].leaves:.0f}. The image data of section 4 has
        clean labels, and there more data plainly helps: accuracy goes from {_rise(segment)},
        steeply at first."""
    )


def _min_leaf(document: Document, heart: Study, diabetes: Study) -> None:
    """Add to the document the curves by minimum leaf size for heart and diabetes."""
    document.heading("3  Minimum leaf size")
    of_heart, of_diabetes = (study.by_limit("min-leaf") for study in (heart, diabetes))
    document.figures(
        _charts([heart, diabetes], [of_heart, of_diabetes], "min-leaf", 175),
        """Figure 3. A node stays a leaf if its best split would give some branch fewer rows than
        the minimum. Trees shrink from left to right, and the x axis is logarithmic.""",
    )
    best, stunted = _best(of_diabetes), min(of_heart, key=lambda point: point.leaves)
    duel = diabetes.duel(Options(min_leaf=best.value))
    document.paragraph(
        f"""This limit closes the gap between the curves as a depth limit does, but lets
        well-populated branches run deeper. On diabetes a minimum of {best.value} gives
        {best.test:.1%} with {best.leaves:.0f} leaves; against the full tree it {_duel(duel)}. Heart
        shows the rule's weakness. One small branch vetoes a whole split, and the root's split has a
        branch of only {min(child.size for child in heart.tree(Options(1)).root.children)} rows.
        From a minimum of {stunted.value} the tree is a single leaf, and test accuracy drops to
        {stunted.test:.1%}. That is underfitting: both curves fall together."""
    )


def _many_classes(document: Document, segment: Study) -> None:
    """Add to the document the section on segment, which has many classes."""
    document.heading("4  More than two classes")
    points, report = segment.by_depth, segment.report(Options())
    classes, matrix = report["classes"], report["confusion"]
    pairs = [(a, b) for a in range(len(classes)) for b in range(a)]
    a, b = max(pairs, key=lambda pair: matrix[pair[0]][pair[1]] + matrix[pair[1]][pair[0]])
    enough = (len(classes) - 1).bit_length()
    level = next(each for each in points if each.test >= _best(points).test - 2 * segment.noise)
    document.paragraph(
        f"""The image segmentation data [3] asks which of {len(classes)} surfaces a patch of pixels
        shows, from {len(segment.train.attributes)} measurements ({len(segment.train)} training
        rows, {len(segment.test)} test rows). Entropy needs no change for this. Yes-or-no questions
        need {enough} levels just to name {len(classes)} classes, so shallow trees underfit badly:
        test accuracy is {points[0].test:.1%} at depth 1 and {points[enough - 1].test:.1%} at depth
        {enough}. By depth {level.value} it has levelled off. The full tree's {points[-1].test:.1%}
        is within {_points_of(_best(points).test - points[-1].test)} of the best, where one standard
        error is {_points_of(segment.noise)}. With little noise to memorize, depth does no visible
        harm. The errors are not spread evenly: {matrix[a][b] + matrix[b][a]} of the
        {report["test"]["rows"] - report["test"]["correct"]} confuse {classes[a]} with
        {classes[b]}."""
    )
    document.figures(
        [curve_chart(points, "depth", segment.name, (TEXT_WIDTH, 210))],
        f"Figure 4. Accuracy by depth with {len(classes)} classes.",
    )


def _pruning(document: Document, *studies: Study) -> None:
    """Add to the document what pruning does in three studies."""
    document.heading("5  Pruning")
    pruned = Options(prune=True)
    rows = [
        [
            "",
            *(
                f"{tree} {what}"
                for tree in ("full", "pruned", "tuned")
                for what in ("acc.", "leaves")
            ),
            "sign test p",
        ]
    ]
    kept, duels = [], [study.duel(study.auto) for study in studies]
    for study, duel in zip(studies, duels):
        reports = [study.report(options) for options in (Options(), pruned, study.auto)]
        cells = [(f"{each['test']['accuracy']:.1%}", f"{each['leaves']:.0f}") for each in reports]
        rows.append([study.name, *(cell for pair in cells for cell in pair), f"{duel.p:.2f}"])
        kept.append([each["leaves"] / reports[0]["leaves"] for each in reports])
    _, by_pruning, by_tuning = zip(*kept)
    real = [study.name for study, duel in zip(studies, duels) if duel.p <= SIGNIFICANCE]
    verdict = f"is noise, except on {' and '.join(real)}" if real else "is noise on every set"
    document.paragraph(
        f"""A limit must be guessed before the tree is seen. C4.5 instead
        grows the whole tree, then
        replaces a subtree by a leaf wherever a pessimistic estimate of its errors is no worse. At
        the usual confidence of {pruned.confidence} this keeps {min(by_pruning):.0%} to
        {max(by_pruning):.0%} of the leaves. Cross-validation inside the training set can go on to
        choose how to split and how hard to prune, taking the most accurate tree after a small
        charge for each leaf. That keeps {min(by_tuning):.0%} to {max(by_tuning):.0%}. The change in
        accuracy {verdict}, so the honest claim is a far smaller tree at no measurable cost. Unlike
        the best points of the curves above, these choices never saw the test set."""
    )
    document.table(
        rows,
        """Table 2. Test accuracy and leaves of the full tree, the pruned tree (--prune) and the
        tuned tree (--auto). The sign test compares the tuned tree with the full one.""",
    )


def _points(document: Document, *clouds: Study) -> None:
    """Add to the document the points assignment's experiment, on three clouds."""
    document.heading("6  Overlapping classes in the plane")
    size = (TEXT_WIDTH / 3, 185)
    trees = [study.tree(study.options._replace(min_split=_REGION_SPLIT)) for study in clouds]
    document.figures(
        [
            regions_picture(tree.root, each.train, each.name, size)
            for tree, each in zip(trees, clouds)
        ],
        f"""Figure 5. Three generated sets, each with {len(clouds[0].train)} training points (shown)
        and {len(clouds[0].test)} test points, over the regions of a tree that splits only nodes of
        at least {_REGION_SPLIT} points. Thresholds are the points' own values. The sets only
        resemble the points assignment's, so their errors are not the handout's.""",
    )
    high, partial, minimal = curves = [study.by_limit("min-split") for study in clouds]
    document.figures(
        _charts(clouds, curves, "min-split", 200, y_range=(0, 0.55)),
        """Figure 6. Training and test error by the fewest points that a node needs to be split. The
        x axis is logarithmic.""",
    )
    best = _best(partial)
    duel = clouds[1].duel(clouds[1].options._replace(min_split=best.value))
    document.paragraph(
        f"""In two dimensions, overfitting can be seen: it is the slivers around single points. With
        high overlap there is almost nothing to learn. The full tree uses {high[0].leaves:.0f}
        leaves to reach a training error of {1 - high[0].train:.3f}, yet test error is
        {_errors(high)} at every size, close to a coin's. With partial overlap there is a real
        boundary, but a stray point on the wrong side of it can claim a strip that runs far across
        the plane. Stopping below {best.value} points takes test error from
        {1 - partial[0].test:.3f} to {1 - best.test:.3f}. The smaller tree {_duel(duel)}. With
        minimal overlap few points stray, the full tree has only {minimal[0].leaves:.0f} leaves, and
        test error is {_errors(minimal)} whatever the limit."""
    )


def _conclusion(document: Document) -> None:
    """Add to the document its conclusion and its sources."""
    document.heading("7  Conclusion")
    document.paragraph(
        """Training accuracy never objects to a split, so it cannot say when to stop. Where classes
        separate cleanly, the full tree does no harm. Where they overlap, it spends most of its
        leaves on noise. That surely costs size; only on diabetes did I have the rows to show that
        it costs accuracy too. On the two medical sets a handful of leaves does at least as well as
        the full tree, and can be read at a glance. Test sets this small cannot rank the small trees
        among themselves, so the size is best chosen by cross-validation, and then tested once."""
    )
    document.heading("Sources")
    for number, source in enumerate(_SOURCES, 1):
        document.paragraph(f"[{number}] {source}", 8)


def _charts(
    studies: Sequence[Study],
    curves: Sequence[list[Point]],
    by: str,
    height: float,
    y_range: Sequence[float] = (0.6, 1),
    spread: str = "s.d.",
) -> list[Picture]:
    """Return a row of charts of this height: the studies' curves by some limit.

    They share one y axis, which covers at least a range. Any bars show the named spread.
    """
    if by != "min-split":
        y_range = [*y_range, *(point.test for points in curves for point in points)]
    size = (TEXT_WIDTH / len(studies), height)
    return [
        curve_chart(each, by, study.name, size, y_range, spread)
        for study, each in zip(studies, curves)
    ]


def _best(points: Sequence[Point]) -> Point:
    """Return the first of some points with the highest test accuracy."""
    return max(points, key=lambda point: point.test)


def _points_of(share: float) -> str:
    """Return a difference in accuracy, given as a share, in percentage points."""
    return f"{100 * share:.1f} points"


def _rise(points: Sequence[Point]) -> str:
    """Return the test accuracy at both ends of a size curve's points."""
    return " to ".join(f"{end.test:.1%} with {end.value} rows" for end in (points[0], points[-1]))


def _errors(points: Sequence[Point]) -> str:
    """Return the range of test errors among some points."""
    errors = [1 - point.test for point in points]
    return f"between {min(errors):.3f} and {max(errors):.3f}"


def _duel(duel: Duel) -> str:
    """Return the outcome of a duel as a clause, with its verdict."""
    p = "p < 0.001" if duel.p < 0.001 else f"p = {duel.p:.{2 if duel.p >= 0.1 else 3}f}"
    verdict = "noise" if duel.p > SIGNIFICANCE else "more than noise"
    return f"wins {duel.wins} rows and loses {duel.losses} ({p}), which is {verdict}"
