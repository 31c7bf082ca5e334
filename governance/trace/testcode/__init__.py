"""Reads tests without running them: where each is, whether it is skipped, and whether it can fail."""
