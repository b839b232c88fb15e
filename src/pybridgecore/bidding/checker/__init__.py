"""Finding the mistakes in a table that loads: what ``System.check`` reports."""
