"""A file in, columns and notes out."""
