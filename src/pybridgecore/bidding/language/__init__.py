"""The language of a table: its notation, its words, and conditions compiled to data."""
