"""An auction read by a table: the rules in force at each point, and what each call means."""
