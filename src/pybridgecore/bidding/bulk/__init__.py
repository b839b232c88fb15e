"""Bidding many deals at once."""
