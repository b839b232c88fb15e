"""A table as a file, or as plain data, and back."""
