"""Keeps what one conversation discovered for the next."""
