"""The members of `Table`, by job. Each class builds on the one before: standing, actions, help."""
