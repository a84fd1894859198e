"""Attributes, rows, and how text becomes values. Nothing here opens a file."""
