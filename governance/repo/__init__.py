"""Git, snapshots of the files, the cache, and atomic writes."""
