"""Work that the engine does on arrays, compiled if numba can be had."""
