"""The score of one table: rubber, Chicago and duplicate."""
