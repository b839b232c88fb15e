"""A quick estimate of double-dummy tricks, from a small network."""
