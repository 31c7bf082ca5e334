"""`gov show`, `gov list` and `gov schema`."""
