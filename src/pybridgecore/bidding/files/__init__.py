"""The stored form of systems and conventions: reading, merging and refusing faulty ones."""
