"""Where uploads and shared views live."""
