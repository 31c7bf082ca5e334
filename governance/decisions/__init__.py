"""`gov decide`: searches the decisions, and records them."""
