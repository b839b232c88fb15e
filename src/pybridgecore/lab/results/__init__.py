"""What a match or a round robin reports."""
