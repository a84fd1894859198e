"""Measuring trees: scores, learning curves and tuning."""
