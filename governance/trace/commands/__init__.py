"""`gov why` and `gov surfaces`."""
