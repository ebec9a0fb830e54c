"""The web server round the Django app: its sockets, its streams, and what it lets in.

The app imports nothing from here, so it also runs where there is no server.
"""

__all__ = ["listening", "process"]
