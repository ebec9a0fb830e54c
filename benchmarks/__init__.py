"""The speed targets, measured. docs/performance.md gives the method."""
