"""Conditions on a whole deal, which ``where`` and scripts both compile to, and their evaluator."""
