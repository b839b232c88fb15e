"""Scripts in the language of the `dealer` program: reading them, and carrying out their actions."""
