"""The search for sure tricks, in plain Python over ints; ``compiled`` is the same code as a kernel.

It asks whether one player can take so many tricks on every layout within some limits. Each card
that the player controls is *ours*. The other seats are *rivals*, even a defender's partner: they
choose what they hold as late as they can, and are given a little more than any real hand has. So
the search may miss a line, but one that it finds succeeds at the table. Begin with ``search``.
"""
