"""Speed, measured beside peers in one run. `make benchmark` runs it; docs/performance.md has the figures."""
