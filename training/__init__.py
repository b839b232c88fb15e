"""Scripts that rebuild the fitted numbers. They may import from benchmarks, never the reverse."""
