"""The 2x2 table, and choosing a cutoff."""
