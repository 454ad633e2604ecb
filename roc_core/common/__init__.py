"""What every layer uses: formatting, labels, the cache, concurrency and streams."""
