"""Reads, checks, edits and writes YAML."""
