"""Scripts that measure speed and strength. Run one from the root: python -m benchmarks.NAME"""
