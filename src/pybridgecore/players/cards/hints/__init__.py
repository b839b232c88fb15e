"""A suggested card, with the reason for it in a player's words."""
