"""A group's own book, as far as they have reached it: on Now, on its own pages, and in Search."""
