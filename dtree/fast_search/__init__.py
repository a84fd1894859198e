"""The accelerator: the results of id3/search.py, found on whole columns at once.

Other packages use `FastSearch` as they would use `PlainSearch`, and see nothing else of it.
README.md in this folder explains its words, and gives an order in which to read it.
"""
