"""One file for each part of the page: its `layout`, the `props` that fill it, and what its controls edit."""
