"""Ranks documents with BM25, fused with embeddings where the `semantic` extra is installed."""
