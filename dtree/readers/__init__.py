"""Data files in, data sets out."""
