"""The table, its taps, and the pages that a group uses beside it."""
