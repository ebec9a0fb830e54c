"""The line builder: a draft of part of a group's own book, and the taps that change it."""
