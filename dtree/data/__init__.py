"""Attributes, cells and schemas: what a table is made of, with no file in sight."""
