"""Standard's card play, as plain Python over ints.

Nothing here imports numba. ``kernels.simulation`` compiles these same functions into Expert's
continuations, so they keep to what numba accepts: ints, bools and tuples.
"""
