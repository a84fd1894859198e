"""From submissions to marks, feedback and a gradebook. Start with grade.py."""
