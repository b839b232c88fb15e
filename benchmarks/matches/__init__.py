"""The bidders of a match that `lab` plays, and the reading of its boards."""
