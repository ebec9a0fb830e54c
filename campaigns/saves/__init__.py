"""A campaign's facts in memory, and the ways through its journal."""

__all__ = ["position", "real_table", "recent", "records", "routes", "summaries", "up_next"]
