"""Guessing at the hidden hands and playing the guesses out.

A *layout* is a row of four ints: the thirteen cards that North, East, South and West were dealt.
Like the policy, this is plain Python that knows nothing of numba; ``compiled`` makes the kernels.
"""
