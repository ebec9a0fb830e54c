"""What a group records beside the game: notes, photos, ticks and how an evening ended."""
