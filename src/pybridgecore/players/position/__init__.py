"""The play as one seat sees it, and what is certain from there."""
