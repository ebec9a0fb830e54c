"""Running the process: its environment, its start, a laptop's sign-in, backups and upkeep."""

__all__ = [
    "backups",
    "database",
    "environment",
    "expiry",
    "laptop",
    "network",
    "restoring",
    "sqlite",
    "startup",
    "terminal",
    "upkeep",
]
