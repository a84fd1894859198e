"""Measuring trees: scores, folds, curves, tuning and the report."""
