"""`dtree train`: from a table to a saved model, with an honest account of it."""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import Any

from dtree.cli import console, learning
from dtree.cli.evaluate import score_lines
from dtree.cli.parser import Parser
from dtree.dataset import Dataset
from dtree.errors import plural
from dtree.experiments.scores import summarize
from dtree.experiments.tuning import estimate
from dtree.files import replace_files
from dtree.formats.model_file import Model, model_text
from dtree.formats.rules import Rule, rules
from dtree.formats.tree_text import counts_order
from dtree.id3.splits import quoted
from dtree.tree import DecisionTree

_MOST_LISTED, _MOST_RULES, _WIDTH = 25, 6, 100
_RARE = 0.7  # A class is rare with under this much of an even share.


def add_arguments(parser: Parser) -> None:
    """Declare this command's arguments in a parser."""
    parser.set_usage("FILE [--class NAME] -o MODEL")
    parser.add_argument("-o", "--output", metavar="MODEL", help="(default: output/NAME.json)")
    parser.add_json()
    learning.add_arguments(parser, always_tunes=True)


def run(args: Namespace) -> None:
    """Tune, learn from every row, save and report, as the arguments say."""
    task = learning.Task(args, test_fraction=0)
    data = task.training_set()
    options, trials = estimate(data, task.chosen, args.seed)
    tree = DecisionTree.from_options(options).train(data)
    path = args.output or os.path.join("output", task.name + ".json")
    replace_files([(path, model_text(Model(tree.root, tree.schema, options)).encode())])
    scores = {"folds": len(trials), **summarize(trials)} if trials else None
    columns = _columns(data, [*task.files.options.ignore])
    if args.json:
        about = {"model": path, "class": data.target.name, "rows": len(data), "columns": columns}
        console.print_json({**about, "options": options._asdict(), "estimate": scores})
    else:
        console.print_lines(_lines(tree, columns, scores, path))


def _columns(data: Dataset, ignored: Sequence[str]) -> list[dict[str, Any]]:
    """Return how each column of the data was read, or why it was left out or ignored."""
    used = [
        {
            "name": each.name,
            "type": "numeric" if each.numeric else "nominal",
            "values": len(each.values),
            "missing": data.count_missing(each),
        }
        for each in data.attributes
    ]
    reasons = {**data.left_out, **dict.fromkeys(ignored, "--ignore")}
    return [
        *used,
        *({"name": name, "type": "left out", "why": why} for name, why in reasons.items()),
    ]


def _lines(
    tree: DecisionTree, columns: list[dict[str, Any]], scores: dict[str, Any] | None, path: str
) -> Iterator[str]:
    """Yield the report on a tree, its table's columns, any scores, and the path it is saved at."""
    root, target = tree.root, tree.target
    counts = {quoted(label): count for label, count in zip(target.values, root.counts) if count}
    shares = [f"{label} {count / root.size:.1%}" for label, count in counts.items()]
    yield from _listed(f"Predicting {quoted(target.name)} from {root.size:,} rows", shares)
    for kind in "numeric", "nominal", "left out":
        yield from _listed(
            f"  {kind}", [_column_text(each) for each in columns if each["type"] == kind]
        )
    rarest = min(counts, key=counts.__getitem__)
    if len(counts) == 1:
        yield "With one class there is nothing to learn. If empty cells mean another, fill them in."
    elif scores:
        yield ""
        yield f"Expected on new rows, by {scores['folds']} folds with tuning inside each:"
        yield from score_lines(scores)
        label = target.values[root.counts.index(counts[rarest])]
        yield f"It finds {scores['recall'][label]:.0%} of the rows of {rarest}."
    if tree.options.metric != "accuracy":
        yield "Probabilities weight the classes equally, so that a rare one is found."
    elif counts[rarest] * len(counts) < _RARE * root.size:
        yield f"{rarest} is rare: --metric balanced-accuracy finds more; --metric auc ranks rows."
    complete = [each for each, column in zip(tree.attributes, columns) if not column["missing"]]
    found, estimates = list(rules(root)), tree.adjusted_probabilities()
    yield ""
    yield f"The leading of {plural(len(found), 'rule')}. {counts_order(target.values)[:200]}"
    for rule in _leading(found):
        yield from wrap(
            rule.text(estimates.get(rule.leaf, ()), complete),
            _WIDTH,
            initial_indent="  ",
            subsequent_indent="     ",
            break_on_hyphens=False,
        )
    yield ""
    yield f"Options: {tree.options.flags()}"
    yield f"Saved {path}, for dtree predict, rules, draw and evaluate."


def _column_text(column: dict[str, Any]) -> str:
    """Return a column's name, with its number of values and gaps, or why it was left out."""
    facts = [
        column.get("why"),
        column.get("values") and plural(column["values"], "value"),
        column.get("missing") and f"{column['missing']:,} missing",
    ]
    return quoted(column["name"]) + (f" ({', '.join(filter(None, facts))})" if any(facts) else "")


def _listed(title: str, items: Sequence[str]) -> list[str]:
    """Return the first of some items after a title, wrapped. With no items, there is no line."""
    more = [f"and {len(items) - _MOST_LISTED:,} more (see --json)"] * (len(items) > _MOST_LISTED)
    text = f"{title}: {', '.join([*items[:_MOST_LISTED], *more])}"
    return wrap(text, _WIDTH, subsequent_indent="    ", break_on_hyphens=False) if items else []


def _leading(found: list[Rule]) -> list[Rule]:
    """Return the rules that cover most rows, taking each label in turn."""
    seen, turns = Counter[str](), []
    for rule in sorted(found, key=lambda rule: -rule.leaf.size):
        seen[rule.leaf.label] += 1
        turns.append((seen[rule.leaf.label], rule))
    return [rule for _, rule in sorted(turns, key=lambda pair: pair[0])[:_MOST_RULES]]
