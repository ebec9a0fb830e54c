"""Accounts, guests and the GM's phones."""
