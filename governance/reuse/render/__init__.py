"""Inventories and duplicates as text, JSON and Markdown."""
