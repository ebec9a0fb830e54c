"""A campaign as a file or a save code, and back."""

__all__ = ["export_format", "exports", "save_codes"]
