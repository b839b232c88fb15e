"""The double-dummy solver. ``engine`` is the way in; ``search`` explains the method."""
