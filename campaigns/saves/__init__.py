"""A campaign's facts in memory, and the ways through its journal."""

__all__ = [
    "books",
    "moments",
    "owed_draws",
    "physical_table",
    "position",
    "records",
    "routes",
    "setting_again",
    "summaries",
]
