"""A Spec and a table in, an Analysis out."""
