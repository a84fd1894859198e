"""The parts of a report that `evaluate` and `train` share."""

from dtree.cli.console import table
from dtree.experiments.findings import balanced_baseline
from dtree.experiments.scores import Report
from dtree.id3.splits import quoted


def baseline_table(report: Report) -> list[str]:
    """Return the test scores in `report` beside those of always giving the most common class."""
    baseline = report["baseline"]
    baseline_auc = None if report["auc"] is None else 0.5  # It ties every pair of rows.
    scores = [
        ("accuracy", report["test"]["accuracy"], baseline["accuracy"]),
        ("balanced accuracy", report["balanced_accuracy"], balanced_baseline(report)),
        ("AUC", report["auc"], baseline_auc),
    ]
    rows = [["", "tree", f"baseline (always {quoted(baseline['label'])})"]]
    for name, of_tree, of_baseline in scores:
        rows.append([name, decimals(of_tree), decimals(of_baseline)])
    return table(rows)


def decimals(share: float | None) -> str:
    """Return a `share` to three decimals, or "n/a" if there is none."""
    return "n/a" if share is None else f"{share:.3f}"
