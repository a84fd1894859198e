"""From submissions to marks, feedback and a gradebook. Start with class_run.py."""
