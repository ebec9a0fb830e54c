"""The Book: what a group has reached of their own scenarios and sections."""
