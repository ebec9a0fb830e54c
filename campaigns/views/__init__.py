"""Joins requests to the writes and the display. They hold no game rule, and do not write.

The modules here are what the views share. The folders hold the views, which `urls` lists.
"""
