"""Putting what a call shows, and why a hand does not fit it, into words for a learner."""
