"""The web server around the Django app: its sockets, its event streams and its request limits.

The app imports nothing from here, so it also runs where there is no server.
"""

__all__ = ["listeners", "process"]
