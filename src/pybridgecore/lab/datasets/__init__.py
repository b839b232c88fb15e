"""The making of data sets."""
