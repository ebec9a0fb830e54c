"""A campaign as a file or a save code, and a pack as a zip: out, and back in."""

__all__ = ["exports", "imports", "pack_zips", "save_codes", "superseded"]
