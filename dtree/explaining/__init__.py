"""Showing the working: the gains at every node, one node by hand, and the path of a row."""
