"""Declarer's plans: lines that are sure if the hidden cards lie within some limits."""
