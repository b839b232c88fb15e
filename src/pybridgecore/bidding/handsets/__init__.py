"""Sets of hands, and the ranges and averages of such sets."""
