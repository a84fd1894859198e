"""Comparing, checking and explaining trees."""
