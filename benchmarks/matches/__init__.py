"""Duplicate bidding matches, scored double dummy. bidding_match.py is the command."""
