"""How each level plays its cards. Standard's habits are in ``kernels/policy``."""
