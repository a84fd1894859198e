"""Is a submitted tree right, and do its labels follow from it? Start with checker.py."""
