"""Compiled kernels that guess at the hidden hands and play the guesses out.

A *layout* is a row of four ints: the thirteen cards that North, East, South and West were dealt.
"""

import inspect

from pybridgecore.kernels.jit import inline
from pybridgecore.kernels.policy import (
    choose,
    declarer_leads,
    defender_leads,
    discards,
    following,
    holdings,
    merit,
    reasons,
    sight,
)

for _module in (
    choose,
    declarer_leads,
    defender_leads,
    discards,
    following,
    holdings,
    reasons,
    sight,
    merit,
):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            inline(_function)
