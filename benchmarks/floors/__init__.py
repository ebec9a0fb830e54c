"""Loremark with some more addresses: the bare views that it is measured against."""
