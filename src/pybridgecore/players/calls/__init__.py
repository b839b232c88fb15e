"""How each level calls."""
