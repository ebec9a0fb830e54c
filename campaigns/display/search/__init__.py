"""Searches one campaign. `sources` lists what can be found, and `results` ranks it."""

from campaigns.display.search.results import Results, search

__all__ = ["Results", "search"]
