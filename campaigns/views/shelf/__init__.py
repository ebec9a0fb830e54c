"""The shelf: starting campaigns, and taking them and their packs in and out."""
