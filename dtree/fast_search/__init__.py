"""The accelerator: the results of id3/search.py, found on whole columns at once.

No other package sees its masks. They use `FastSearch` as they would use `PlainSearch`.
"""
