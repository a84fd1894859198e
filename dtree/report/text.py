"""The text of analysis.pdf. Every figure in it, and every test of significance, is computed.

Each function adds one part of the report to a `Document`, in the order in which they are read.
"""

from collections.abc import Sequence
from itertools import combinations

from dtree.drawing.document import TEXT_WIDTH, Document
from dtree.drawing.regions import regions_picture
from dtree.drawing.shapes import Picture
from dtree.experiments.curve_chart import curve_chart
from dtree.experiments.curves import REPEATS, Point
from dtree.experiments.scores import standard_error
from dtree.id3.options import Options
from dtree.report.phrases import change_with_size, outcome, percentage_points, range_of_errors
from dtree.report.study import FOLDS, SIGNIFICANCE, Study

_LAB_DEPTHS = (1, 2, 4, 7, 10)
_REGIONS_MIN_SPLIT = 8
_SOURCES = (
    """Heart Disease (Cleveland Clinic). Janosi, Steinbrunn, Pfisterer and Detrano, 1988. UCI
    Machine Learning Repository. The division into training and test rows is the lab's.""",
    """Pima Indians Diabetes. National Institute of Diabetes and Digestive and Kidney Diseases;
    donated by Vincent Sigillito. UCI Machine Learning Repository. The division is the lab's.""",
    """Image Segmentation. Vision Group, University of Massachusetts; donated by Carla Brodley,
    1990. UCI Machine Learning Repository. The rows are from Weka's segment-challenge.arff.""",
)


def write_report(folder: str) -> list[Picture]:
    """Return the report's pages, measured on the sample data sets in `folder`."""
    heart = Study("heart", folder)
    diabetes = Study("diabetes", folder)
    segment = Study("segment", folder)
    as_in_the_assignment = Options(thresholds="value")
    point_sets = [
        Study(name, folder, as_in_the_assignment)
        for name in ("high_overlap", "partial_overlap", "minimal_overlap")
    ]

    document = Document()
    _introduction(document, heart, diabetes)

    document.heading("1  Depth")
    _depth_figure(document, [heart, diabetes])
    _depth_table(document, [heart, diabetes])
    _depth_on_heart(document, heart)
    _depth_on_diabetes(document, diabetes)
    _depth_in_theory(document)

    document.heading("2  Training set size")
    _training_size(document, heart, diabetes, segment)

    document.heading("3  Minimum leaf size")
    _min_leaf(document, heart, diabetes)

    document.heading("4  More than two classes")
    _many_classes(document, segment)

    document.heading("5  Pruning")
    _pruning(document, [heart, diabetes, segment])
    _pruning_table(document, [heart, diabetes, segment])

    document.heading("6  Overlapping classes in the plane")
    _regions_figure(document, point_sets)
    _overlap(document, point_sets)

    document.heading("7  Conclusion")
    _conclusion(document)

    document.heading("Sources")
    for number, source in enumerate(_SOURCES, 1):
        document.paragraph(f"[{number}] {source}", size=8)
    return document.pages


def _introduction(document: Document, heart: Study, diabetes: Study) -> None:
    """Add the introduction to `document`, with the size and noise of `heart` and `diabetes`."""
    document.heading("How large should a decision tree be?", size=18)
    document.paragraph(
        f"""With no limit, ID3 splits until it fits its training data. I call the result the full
        tree. This report asks what that costs on new data, and what helps. It mainly uses the
        Cleveland heart disease data [1] ({len(heart.train)} training rows, {len(heart.test)} test
        rows) and the Pima diabetes data [2] ({len(diabetes.train)} and {len(diabetes.test)}).
        Unless stated otherwise, trees use information gain and midpoint thresholds taken from the
        training set alone."""
    )
    document.paragraph(
        f"""The test sets are small. One standard error of the full tree's test accuracy is
        {percentage_points(heart.standard_error)} on heart and
        {percentage_points(diabetes.standard_error)} on diabetes, so a bump in a curve may mean
        nothing. To compare two trees I use a sign test. A tree wins a row if it alone gets that
        row right, and a difference is significant if p is at most {SIGNIFICANCE}."""
    )


def _depth_figure(document: Document, studies: Sequence[Study]) -> None:
    """Add to `document` the curves by depth of the two `studies`, with error bars."""
    curves = []
    for study in studies:
        curve = []
        for point in study.by_depth:
            error = standard_error(point.test, len(study.test))
            curve.append(point._replace(test_sd=error))  # The chart draws this as the bar.
        curves.append(curve)
    document.figures(
        _charts(studies, curves, "depth", 190, _accuracy_range(curves), spread="standard error"),
        """Figure 1. Training and test accuracy at every depth limit, for heart (left) and diabetes
        (right). Depth 1 is a single decision. The last point of each curve is the full tree. Bars
        are one standard error of the test accuracy.""",
    )


def _depth_table(document: Document, studies: Sequence[Study]) -> None:
    """Add to `document` the accuracy of the `studies` at each depth that the lab asks for."""
    rows = [["Depth limit", *map(str, _LAB_DEPTHS), "none"]]
    for study in studies:
        points = [study.by_depth[depth - 1] for depth in _LAB_DEPTHS]
        points.append(study.by_depth[-1])
        rows.append([f"{study.name}, training"] + [f"{point.train:.1%}" for point in points])
        rows.append([f"{study.name}, test"] + [f"{point.test:.1%}" for point in points])
    document.table(rows, "Table 1. Accuracy at the depths that the lab asks for.")


def _depth_on_heart(document: Document, heart: Study) -> None:
    """Add to `document` what the curve by depth shows on `heart`."""
    stump = heart.by_depth[0]
    full = heart.by_depth[-1]
    first_to_fit = next(point for point in heart.by_depth if point.train == full.train)
    best = _best(heart.by_depth)
    comparison = heart.compare(Options(max_depth=1))
    document.paragraph(
        f"""On heart, training accuracy climbs from {stump.train:.1%} to {full.train:.1%} at depth
        {first_to_fit.value}, where the tree ends with {full.leaves:.0f} leaves. It cannot fall,
        since a deeper tree only divides the leaves of a shallower one. Test accuracy does not
        follow: it peaks at {best.test:.1%} at depth {best.value} and ends at {full.test:.1%}. Even
        the tree of depth 1, at {stump.test:.1%}, beats the full tree, although it only
        {outcome(comparison)}. What is beyond doubt is the distance between the curves, which grows
        from {percentage_points(stump.train - stump.test)} to
        {percentage_points(full.train - full.test)}. The extra leaves describe these patients, and
        not the disease."""
    )


def _depth_on_diabetes(document: Document, diabetes: Study) -> None:
    """Add to `document` what the curve by depth shows on `diabetes`."""
    stump = diabetes.by_depth[0]
    full = diabetes.by_depth[-1]
    best = _best(diabetes.by_depth)
    shallow = Options(max_depth=best.value)
    on_test_set = diabetes.compare(shallow)
    by_folds = diabetes.compare_by_folds(shallow)
    lead = (by_folds.wins - by_folds.losses) / by_folds.rows
    document.paragraph(
        f"""On diabetes, training accuracy rises from {stump.train:.1%} to {full.train:.1%}, which
        takes {full.value} levels and {full.leaves:.0f} leaves. Test accuracy is best at depth
        {best.value}, with {best.test:.1%} from {best.leaves:.0f} leaves, and the full tree gets
        {full.test:.1%}. The shallow tree {outcome(on_test_set)}. I also chose that depth by looking
        at the test set, which flatters it. So I compared the same two depths by {FOLDS}-fold
        cross-validation on the {by_folds.rows} training rows. There the shallow tree leads by
        {percentage_points(lead)}: it {outcome(by_folds)}."""
    )


def _depth_in_theory(document: Document) -> None:
    """Add to `document` how the curves by depth agree with the theory of overfitting."""
    document.paragraph(
        """The curves mostly agree with the theory from class. A shallow tree has high bias: it
        cannot fit even its training set, but it does about as well on new rows. A deep one has high
        variance: its last splits rest on a few rows each, so they fit accidents, and training
        accuracy no longer predicts test accuracy. That is overfitting. But the textbook's test
        curve, which rises and then falls, is hard to see here. The rise is short, because the first
        question or two carry most of what can be learned from so few rows. The fall ends early too,
        perhaps because each deep split is reached by very few test rows."""
    )


def _training_size(document: Document, heart: Study, diabetes: Study, segment: Study) -> None:
    """Add to `document` the curves by training size for `heart`, `diabetes` and `segment`."""
    studies = [heart, diabetes, segment]
    curves = [study.by_size for study in studies]
    document.figures(
        _charts(studies, curves, "size", 170, _accuracy_range(curves)),
        f"""Figure 2. Full trees grown on random samples of the training set. Each point is the mean
        of {REPEATS} seeded samples, and bars are one standard deviation. The largest sample is the
        whole set, so it does not vary.""",
    )
    lowest_training_accuracy = min(point.train for curve in curves for point in curve)
    largest_deviation = max(point.test_sd for point in heart.by_size + diabetes.by_size)
    document.paragraph(
        f"""Training accuracy stays at {lowest_training_accuracy:.0%}, because these rows can all be
        told apart and the full tree memorizes them. So the curves can only meet if test accuracy
        rises. On heart it goes {change_with_size(heart.by_size)}, and on diabetes
        {change_with_size(diabetes.by_size)}. Samples of one size have a standard deviation of up to
        {percentage_points(largest_deviation)}, so neither curve shows a clear trend. With noisy
        labels, more rows mostly give more leaves: on diabetes the tree grows from
        {diabetes.by_size[0].leaves:.0f} leaves to {diabetes.by_size[-1].leaves:.0f}. The image data
        of section 4 has clean labels, and there more data plainly helps. Its accuracy goes
        {change_with_size(segment.by_size)}, steeply at first."""
    )


def _min_leaf(document: Document, heart: Study, diabetes: Study) -> None:
    """Add to `document` the curves by minimum leaf size for `heart` and `diabetes`."""
    heart_curve = heart.by_limit("min-leaf")
    diabetes_curve = diabetes.by_limit("min-leaf")
    curves = [heart_curve, diabetes_curve]
    document.figures(
        _charts([heart, diabetes], curves, "min-leaf", 175, _accuracy_range(curves)),
        """Figure 3. A node stays a leaf if its best split would give some branch fewer rows than
        the minimum. Trees shrink from left to right, and the x axis is logarithmic.""",
    )
    best = _best(diabetes_curve)
    comparison = diabetes.compare(Options(min_leaf=best.value))
    single_leaf = min(heart_curve, key=lambda point: point.leaves)
    heart_root = heart.tree(Options(max_depth=1)).root
    smallest_branch = min(child.size for child in heart_root.children)
    document.paragraph(
        f"""This limit brings the curves together as a depth limit does, but it lets branches with
        many rows run deeper. On diabetes a minimum of {best.value} gives {best.test:.1%} with
        {best.leaves:.0f} leaves. Against the full tree, that tree {outcome(comparison)}. Heart
        shows the rule's weakness. One small branch rules out a whole split, and the root's split
        has a branch of only {smallest_branch} rows. From a minimum of {single_leaf.value} the tree
        is a single leaf, and test accuracy drops to {single_leaf.test:.1%}. That is underfitting:
        both curves fall together."""
    )


def _many_classes(document: Document, segment: Study) -> None:
    """Add to `document` the results on `segment`, which has many classes."""
    curve = segment.by_depth
    full = curve[-1]
    best = _best(curve)
    # The curve has levelled off once it is within two standard errors of its best.
    near_best = best.test - 2 * segment.standard_error
    first_near_best = next(point for point in curve if point.test >= near_best)

    scores = segment.evaluate(Options())
    classes = scores["classes"]
    errors = scores["test"]["rows"] - scores["test"]["correct"]
    first, second, confusions = _most_confused(classes, scores["confusion"])
    levels_needed = (len(classes) - 1).bit_length()  # The base 2 logarithm, rounded up.
    document.paragraph(
        f"""The image segmentation data [3] asks which of {len(classes)} surfaces a patch of pixels
        shows, from {len(segment.train.attributes)} measurements ({len(segment.train)} training
        rows, {len(segment.test)} test rows). Entropy needs no change for this. Yes-or-no questions
        need {levels_needed} levels just to name {len(classes)} classes, so shallow trees underfit
        badly: test accuracy is {curve[0].test:.1%} at depth 1 and
        {curve[levels_needed - 1].test:.1%} at depth {levels_needed}. By depth
        {first_near_best.value} it has levelled off. The full tree's {full.test:.1%} is within
        {percentage_points(best.test - full.test)} of the best, where one standard error is
        {percentage_points(segment.standard_error)}. With little noise to memorize, depth does no
        visible harm. The errors are not spread evenly: {confusions} of the {errors} confuse
        {second} with {first}."""
    )
    document.figures(
        [curve_chart(curve, "depth", segment.name, (TEXT_WIDTH, 170))],
        f"Figure 4. Accuracy by depth with {len(classes)} classes.",
    )


def _pruning(document: Document, studies: Sequence[Study]) -> None:
    """Add to `document` what pruning and tuning do to the trees of the `studies`."""
    pruned = Options(prune=True)
    kept_by_pruning = []
    kept_by_tuning = []
    significant = []
    for study in studies:
        full_leaves = study.evaluate(Options())["leaves"]
        kept_by_pruning.append(study.evaluate(pruned)["leaves"] / full_leaves)
        kept_by_tuning.append(study.evaluate(study.tuned_options)["leaves"] / full_leaves)
        if study.compare(study.tuned_options).is_significant:
            significant.append(study.name)
    if significant:
        verdict = f"Its change in accuracy is significant only on {' and '.join(significant)}."
    else:
        verdict = "Its change in accuracy is not significant on any of the sets."

    document.paragraph(
        f"""A limit must be guessed before the tree is seen. C4.5 instead grows the full tree, and
        then replaces a subtree by a leaf wherever a pessimistic estimate of its errors is no worse.
        At the usual confidence of {pruned.confidence} this keeps {min(kept_by_pruning):.0%} to
        {max(kept_by_pruning):.0%} of the leaves."""
    )
    document.paragraph(
        """Tuning goes further. It grows a binary tree, puts a cost on each leaf, and keeps a
        subtree only if it removes more entropy than its leaves cost. It also pulls each leaf's
        class probabilities towards its parent's, since a few rows give a poor estimate.
        Cross-validation inside the training set chooses the cost, the strength of that pull, and
        whether to split by gain or by gain ratio. It looks for the lowest Brier score, which is the
        mean squared error of the probabilities, and prefers the smaller tree where scores are
        close. Unlike the best points of the curves above, these choices never see the test set."""
    )
    document.paragraph(
        f"""The tuned tree has {min(kept_by_tuning):.0%} to {max(kept_by_tuning):.0%} as many leaves
        as the full one. {verdict} Pruning is not the only difference between them, since the tuned
        tree may ask other questions, and takes its thresholds from each node's own rows."""
    )


def _pruning_table(document: Document, studies: Sequence[Study]) -> None:
    """Add to `document` the scores of the full, pruned and tuned trees of the `studies`."""
    header = ["", "full acc.", "full leaves", "pruned acc.", "pruned leaves", "tuned acc."]
    rows = [header + ["tuned leaves", "sign test p"]]
    for study in studies:
        row = [study.name]
        for options in (Options(), Options(prune=True), study.tuned_options):
            scores = study.evaluate(options)
            row.append(f"{scores['test']['accuracy']:.1%}")
            row.append(f"{scores['leaves']:.0f}")
        row.append(f"{study.compare(study.tuned_options).p_value:.2f}")
        rows.append(row)
    document.table(
        rows,
        """Table 2. Test accuracy and leaves of the full tree, the pruned tree (--prune) and the
        tuned tree (--auto). The sign test compares the tuned tree with the full one.""",
    )


def _regions_figure(document: Document, point_sets: Sequence[Study]) -> None:
    """Add to `document` each of the `point_sets`, plotted over the regions of its tree."""
    size = (TEXT_WIDTH / len(point_sets), 185)
    pictures = []
    for study in point_sets:
        tree = study.tree(study.options._replace(min_split=_REGIONS_MIN_SPLIT))
        pictures.append(regions_picture(tree.root, study.train, study.name, size))
    first = point_sets[0]
    document.figures(
        pictures,
        f"""Figure 5. Three generated sets, each with {len(first.train)} training points (shown) and
        {len(first.test)} test points, over the regions of a tree that splits only nodes of at least
        {_REGIONS_MIN_SPLIT} points. Thresholds are the points' own values. The sets only resemble
        the points assignment's, so their errors are not the handout's.""",
    )


def _overlap(document: Document, point_sets: Sequence[Study]) -> None:
    """Add to `document` the errors on the `point_sets` of high, partial and minimal overlap."""
    curves = [study.by_limit("min-split") for study in point_sets]
    document.figures(
        _charts(point_sets, curves, "min-split", 200, y_range=(0, 0.55)),
        """Figure 6. Training and test error by the fewest points that a node needs to be split. The
        x axis is logarithmic.""",
    )
    # Each curve starts with the full tree.
    high, partial, minimal = curves
    _, partial_study, _ = point_sets
    best = _best(partial)
    comparison = partial_study.compare(partial_study.options._replace(min_split=best.value))
    document.paragraph(
        f"""In two dimensions, overfitting can be seen as thin strips around single points. With
        high overlap there is almost nothing to learn. The full tree uses {high[0].leaves:.0f}
        leaves to reach a training error of {1 - high[0].train:.3f}, yet test error is
        {range_of_errors(high)} at every size, which is little better than guessing. With partial
        overlap there is a real boundary, but a stray point on the wrong side of it can claim a
        strip that runs far across the plane. Splitting only nodes of at least {best.value} points
        takes test error from {1 - partial[0].test:.3f} to {1 - best.test:.3f}. The smaller tree
        {outcome(comparison)}. With minimal overlap few points stray, so the full tree has only
        {minimal[0].leaves:.0f} leaves, and test error is {range_of_errors(minimal)} whatever the
        limit."""
    )


def _conclusion(document: Document) -> None:
    """Add to `document` its conclusion."""
    document.paragraph(
        """No split lowers training accuracy, so training accuracy cannot say when to stop. Where
        classes separate cleanly, a deep tree does no harm. Where they overlap, the full tree spends
        most of its leaves on noise. That always makes it larger, but only on diabetes did I have
        enough rows to show that it also makes it less accurate. On the two medical sets a tree with
        a handful of leaves does at least as well as the full tree, and can be read at a glance.
        Test sets this small cannot rank the small trees among themselves, so the size is best
        chosen by cross-validation, and then tested once."""
    )


def _charts(
    studies: Sequence[Study],
    curves: Sequence[list[Point]],
    by: str,
    height: float,
    y_range: Sequence[float],
    spread: str = "s.d.",
) -> list[Picture]:
    """Draw a row of charts that fills the width of the page.

    Args:
        studies: The data sets, whose names are the charts' titles.
        curves: A learning curve for each of them.
        by: What varies along the x axis, as `dtree curve --by` names it.
        height: The height of the charts.
        y_range: Values that every chart's y axis covers, so that the charts can be compared.
        spread: What any error bars show.

    Returns:
        The charts, from left to right.
    """
    size = (TEXT_WIDTH / len(studies), height)
    return [
        curve_chart(curve, by, study.name, size, y_range, spread)
        for study, curve in zip(studies, curves)
    ]


def _accuracy_range(curves: Sequence[list[Point]]) -> tuple[float, float]:
    """Return the range from 60% to 100%, widened if any test accuracy on `curves` is lower."""
    lowest = min(point.test for curve in curves for point in curve)
    return min(0.6, lowest), 1


def _best(curve: Sequence[Point]) -> Point:
    """Return the first point of `curve` that has the highest test accuracy."""
    return max(curve, key=lambda point: point.test)


def _most_confused(
    classes: Sequence[str], confusion: Sequence[Sequence[int]]
) -> tuple[str, str, int]:
    """Return the two `classes` most often mixed up in a `confusion` matrix, and how often."""
    pairs = []
    for first, second in combinations(range(len(classes)), 2):
        mistakes = confusion[first][second] + confusion[second][first]
        pairs.append((classes[first], classes[second], mistakes))
    return max(pairs, key=lambda pair: pair[2])
