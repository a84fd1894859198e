"""Checking students' trees and programs, and grading a class. README.md is the guide."""
