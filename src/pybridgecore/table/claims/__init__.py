"""Ending the play early: which claims stand, and what cannot be conceded."""
