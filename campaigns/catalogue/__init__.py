"""The games that can be played: shipped, in the data folder or uploaded, and layouts of fields."""

__all__ = [
    "archives",
    "copies",
    "games",
    "layouts",
    "library",
    "starters",
    "summaries",
    "translations",
]
