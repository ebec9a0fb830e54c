"""Joins requests to the writes and the display. They hold no game rule, and do not write.

`access`, `errors`, `pages`, `places`, `screen` and `swaps` are what the views share. Every other
module holds the views of one subject, which `urls` lists.
"""
