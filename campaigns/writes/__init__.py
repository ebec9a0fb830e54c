"""Every change to what is stored. A view or a command calls these, and writes nothing itself."""

__all__ = ["batches", "evening", "game", "packs", "people", "quota", "samples", "shelf"]
