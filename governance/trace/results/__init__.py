"""Reads test reports, and ties their cases to scenarios."""
