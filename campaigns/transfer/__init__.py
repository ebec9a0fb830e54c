"""A campaign as a file or a save code, and back."""

__all__ = [
    "code_letters",
    "export_format",
    "exports",
    "imports",
    "pack_zips",
    "save_codes",
    "successors",
]
