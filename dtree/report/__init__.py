"""The lab report, analysis.pdf."""
