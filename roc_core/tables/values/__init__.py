"""A column's cells as numbers or as labels."""
