"""Who may reach a campaign: accounts, guests and the GM's phones."""
