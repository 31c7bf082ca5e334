"""Shares memory through PostgreSQL. Each clone keeps a copy in its own store, and recalls from that."""
