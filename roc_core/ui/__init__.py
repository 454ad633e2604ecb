"""The page: the only part that knows Dash and Flask."""
