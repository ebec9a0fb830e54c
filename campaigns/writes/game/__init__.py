"""Changes that go through the journal: moves, marks, Undo and repairs."""
