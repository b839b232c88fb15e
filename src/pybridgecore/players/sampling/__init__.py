"""Dealing the hands that a seat cannot see, and the odds on them."""
