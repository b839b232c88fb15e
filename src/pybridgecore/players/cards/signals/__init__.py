"""A defender's signals: giving them, and saying what they mean."""
