"""ARFF and CSV files in, a `Dataset` out."""
