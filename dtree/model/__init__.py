"""The learner. Start with `id3.py`."""
