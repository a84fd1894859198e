"""The report that `dtree train` prints, section by section."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from textwrap import wrap
from typing import Any

from dtree.cli.console import table
from dtree.cli.score_tables import baseline_table, decimals
from dtree.errors import plural
from dtree.experiments.account import Account
from dtree.experiments.findings import ranks_usefully, score_and_baseline
from dtree.experiments.scores import Report
from dtree.formats.merged_rules import merged_rules
from dtree.formats.rules import Rule
from dtree.formats.tree_text import counts_order
from dtree.id3.estimates import FEWEST_ROWS_TO_WEIGHT, probabilities, relabel
from dtree.id3.splits import quoted
from dtree.tree import DecisionTree

_WIDTH = 100
_MOST_LISTED = 25  # Columns or classes in a sentence.
_MOST_CLASSES = 10  # In the table of precision and recall.
_MOST_ATTRIBUTES = 5
_MOST_RULES = 6
_MANY_COPIES = 0.2  # As a share of the rows.
_RARE = 0.7  # A class is rare if it has under this much of an even share of the rows.
_LOW_RECALL = 0.6


def report_lines(tree: DecisionTree, account: Account, path: str) -> list[str]:
    """Return the report on a tuned `tree`, from its `account`. It has been saved at `path`."""
    sections = [_table_lines(tree, account)]
    if len(_class_counts(tree)) == 1:
        advice = "If empty cells mean another, fill them in."
        sections.append([f"With one class there is nothing to learn. {advice}"])
    else:
        sections.append(_estimate_lines(account["estimate"]))
        sections.append(_class_lines(tree, account))
        sections.append(_warning_lines(tree, account))
    sections.append(_importance_lines(account) + _rule_lines(tree, account))
    sections.append(
        [
            f"Options: {tree.options.flags()}",
            f"Saved {path}, for dtree predict, rules, draw and evaluate.",
        ]
    )

    lines: list[str] = []
    for section in sections:
        if lines and section:
            lines.append("")
        lines += section
    return lines


def _class_counts(tree: DecisionTree) -> Counter[str]:
    """Return the number of training rows of `tree` in each class, leaving out empty classes."""
    pairs = zip(tree.target.values, tree.root.counts)
    return Counter({name: count for name, count in pairs if count > 0})


def _table_lines(tree: DecisionTree, account: Account) -> list[str]:
    """Return the classes of `tree`, and how the `account` says that each column was read."""
    row_count = tree.root.size
    shares = [
        f"{quoted(name)} {count / row_count:.1%}" for name, count in _class_counts(tree).items()
    ]
    lines = _listed(f"Predicting {quoted(tree.target.name)} from {row_count:,} rows", shares)
    for kind in ("numeric", "nominal", "left out"):
        columns = [column for column in account["columns"] if column["type"] == kind]
        lines += _listed(f"  {kind}", [_column_text(column) for column in columns])
    return lines


def _column_text(column: dict[str, Any]) -> str:
    """Return a `column`'s name, with its values and missing cells, or why it was left out."""
    name = quoted(column["name"])
    if column["type"] == "left out":
        return f"{name} ({column['why']})"
    facts = []
    if column["values"]:
        facts.append(plural(column["values"], "value"))
    if column["missing"]:
        facts.append(f"{column['missing']:,} missing")
    return f"{name} ({', '.join(facts)})" if facts else name


def _estimate_lines(estimate: Report) -> list[str]:
    """Return the scores in `estimate` beside the baseline's, and how far they can be trusted."""
    if estimate["folds"] == 1:
        method = f"by a test on {estimate['test']['rows']:,} rows that were held out"
    else:
        method = f"by {estimate['folds']}-fold cross-validation"
    return [
        f"Expected on new rows, {method}:",
        *baseline_table(estimate),
        "This holds for rows like these. On rows from another time or place, expect less.",
    ]


def _class_lines(tree: DecisionTree, account: Account) -> list[str]:
    """Return the precision and recall in the `account`, and how `tree` chooses its labels."""
    estimate = account["estimate"]
    counts = _class_counts(tree)
    rows = [["class", "precision", "recall"]]
    largest_classes = dict(counts.most_common(_MOST_CLASSES))
    for name in counts:
        if name not in largest_classes:
            continue
        precision = decimals(estimate["precision"][name])
        recall = decimals(estimate["recall"][name])
        rows.append([quoted(name), precision, recall])
    lines = table(rows)
    if len(counts) > _MOST_CLASSES:
        lines.append(f"The other {len(counts) - _MOST_CLASSES:,} are in --json.")
    lines.append(
        "Precision is how often a label is right, and recall is how much of a class is found."
    )
    return lines + _wrapped(_cut_off_text(tree, account))


def _cut_off_text(tree: DecisionTree, account: Account) -> str:
    """Return how a leaf of `tree` gets its label, with any cut-off that the `account` has."""
    cut_off = account["cut_off"]
    if cut_off:
        label = quoted(cut_off["class"])
        probability = f"{100 * cut_off['probability']:.3g}%"
        text = (
            f"The cut-off is {probability}: a leaf says {label} if its probability is above that."
        )
    elif tree.options.metric == "accuracy":
        text = "There is no one cut-off: a leaf takes its most probable class."
    else:
        text = (
            "Each class's cut-off is its share of all the rows: a leaf takes the class whose"
            " probability is the most times that share."
        )

    if tree.options.metric != "accuracy":
        text += " It never takes a class that none of its rows has."
        if min(_class_counts(tree).values()) < FEWEST_ROWS_TO_WEIGHT:
            text += f" A class with under {FEWEST_ROWS_TO_WEIGHT} rows is not weighted up."
    return text


def _warning_lines(tree: DecisionTree, account: Account) -> list[str]:
    """Return what the `account` gives reason to doubt about `tree`, and any advice."""
    estimate = account["estimate"]
    paragraphs = []
    if not account["beats_baseline"]:
        usual = quoted(estimate["baseline"]["label"])
        measure = "accuracy" if tree.options.metric == "accuracy" else "balanced accuracy"
        text = f"In {measure}, this tree is no better than the baseline, always answering {usual}"
        score, baseline = score_and_baseline(estimate, tree.options.metric)
        if score > baseline:
            text += ": its lead is small enough to be luck"
        text += "."
        if ranks_usefully(estimate):
            text += " Its probabilities do rank the rows."
        paragraphs.append(text)

    missed = _missed_class(tree, estimate)
    if missed is not None:
        paragraphs.append(
            f"The class {quoted(missed)} is rare, and its recall is low. With --metric"
            " balanced-accuracy the same tree finds more of it, at a cost in precision."
        )

    if account["likely_leak"] is not None:
        paragraphs.append(
            f"The attribute {quoted(account['likely_leak'])} all but gives the class away, which"
            " is likely a leak. If it is known only once the class is, leave it out with --ignore."
        )

    copies = account["copied_rows"]
    if copies >= _MANY_COPIES * account["rows"]:
        paragraphs.append(
            f"{copies:,} rows ({copies / account['rows']:.0%}) are exact copies of others in the"
            " columns that are used. That is harmless if they are different cases. If they are"
            " the same cases entered again, the estimate is too high, so remove them."
        )
    return [line for paragraph in paragraphs for line in _wrapped(paragraph)]


def _missed_class(tree: DecisionTree, estimate: Report) -> str | None:
    """Return a rare class that `tree` often misses, and would find more under balanced accuracy.

    `estimate` has each class's recall on new rows. The result is None if there is no such class.
    """
    if tree.options.metric != "accuracy" or not ranks_usefully(estimate):
        return None
    counts = _class_counts(tree)
    gaining = _classes_that_would_gain(tree)
    even_share = tree.root.size / len(counts)
    for name, count in counts.most_common():
        is_rare = FEWEST_ROWS_TO_WEIGHT <= count < _RARE * even_share
        recall = estimate["recall"][name]
        if is_rare and recall is not None and recall < _LOW_RECALL and name in gaining:
            return name
    return None


def _classes_that_would_gain(tree: DecisionTree) -> set[str]:
    """Return the classes that would gain a leaf of `tree` under balanced accuracy."""
    balanced_root = deepcopy(tree.root)
    relabel(balanced_root, tree.target.values, tree.options._replace(metric="balanced-accuracy"))
    gaining = set()
    for (node, _), (balanced, _) in zip(tree.root.walk(), balanced_root.walk()):
        if node.split is None and balanced.label != node.label:
            gaining.add(balanced.label)
    return gaining


def _importance_lines(account: Account) -> list[str]:
    """Return the attributes that the `account` finds most important, with their shares."""
    used = []
    for name, share in account["importance"].items():
        if share > 0:
            used.append(f"{quoted(name)} {share:.0%}")
    return _listed("The most important attributes, by share of the gain", used[:_MOST_ATTRIBUTES])


def _rule_lines(tree: DecisionTree, account: Account) -> list[str]:
    """Return the leading rules of `tree`. The `account` tells which columns have missing cells."""
    classes = tree.target.values
    estimates = probabilities(tree.root, tree.options)
    # The rules need not say where a missing cell would go in a column that has none.
    complete = []
    for attribute, column in zip(tree.attributes, account["columns"]):
        if column["missing"] == 0:
            complete.append(attribute)

    all_rules = merged_rules(tree.root, short=True)
    leading = _leading(all_rules)
    leaves = "1 leaf" if account["leaves"] == 1 else f"{account['leaves']:,} leaves"
    heading = f"The tree has {leaves}, and reads as {plural(len(all_rules), 'rule')}."
    if len(leading) < len(all_rules):
        heading += " These cover the most rows."
    if len(classes) <= _MOST_LISTED:
        heading += " " + counts_order(classes)

    lines = _wrapped(heading)
    for rule in leading:
        probability = rule.probability(estimates, tree.target.codes[rule.label])
        text = rule.text(probability, complete)
        lines += _wrapped(text, first_indent="  ", indent="     ")
    return lines


def _leading(rules: list[Rule]) -> list[Rule]:
    """Return those of the `rules` that cover the most rows, taking each label in turn."""
    largest_first = sorted(rules, key=lambda rule: -rule.size)
    rules_so_far = Counter[str]()
    turns = []  # The first rule for each label has turn 1, the second has turn 2, and so on.
    for rule in largest_first:
        rules_so_far[rule.label] += 1
        turns.append((rules_so_far[rule.label], rule))
    turns.sort(key=lambda turn_and_rule: turn_and_rule[0])
    return [rule for _, rule in turns[:_MOST_RULES]]


def _listed(title: str, items: Sequence[str]) -> list[str]:
    """Return `title` and a list of `items` as wrapped lines, or no lines if there are no items.

    A long list is cut short.
    """
    if not items:
        return []
    text = f"{title}: {', '.join(items[:_MOST_LISTED])}"
    if len(items) > _MOST_LISTED:
        text += f", and {len(items) - _MOST_LISTED:,} more (see --json)"
    return _wrapped(text, indent="    ")


def _wrapped(text: str, first_indent: str = "", indent: str = "") -> list[str]:
    """Return `text` as lines. The first starts with `first_indent`, and the rest with `indent`."""
    return wrap(
        text, _WIDTH, initial_indent=first_indent, subsequent_indent=indent, break_on_hyphens=False
    )
