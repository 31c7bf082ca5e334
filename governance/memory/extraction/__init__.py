"""Turns a transcript's events into slices. Anything uncertain is left out."""
