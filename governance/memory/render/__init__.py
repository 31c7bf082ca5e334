"""The results of `gov memory`, as text and as JSON."""
