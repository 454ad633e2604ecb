"""Routes and guards: what the server does outside Dash, which would carry each file whole, inside JSON."""
