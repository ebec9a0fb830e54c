"""Writes the pocket edition as a static site: fetch, compile, publish."""
