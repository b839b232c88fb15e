"""The compiled dealer."""
