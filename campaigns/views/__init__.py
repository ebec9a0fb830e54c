"""Joins requests to the writes and the display. Only the addresses in `urls` use these."""
