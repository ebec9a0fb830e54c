"""The pages on which a group enters their own book's lines: as they play, or to edit it."""
