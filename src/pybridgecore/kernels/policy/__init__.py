"""Standard's card play, as plain Python over ints.

Nothing here imports numba. ``kernels.simulation`` compiles these same functions into Expert's
continuations, so they keep to what numba accepts: ints, bools and tuples.

Many rules multiply by a condition, or join conditions with ``&`` and ``|``, where ``if``, ``and``
and ``or`` would be usual. Cards are unpredictable, so compiled branches on them are what take time.
"""
