"""What has happened in a campaign: reading it, writing notes on it, and putting it right."""
