"""Running the process: its environment, its start, a laptop's sign-in, and backups."""

__all__ = ["backups", "environment", "laptop", "startup", "upkeep"]
