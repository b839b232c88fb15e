"""Integer and array code. Importing this package does not import numba; its compiled modules do."""
