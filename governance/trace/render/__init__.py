"""Findings, summaries and explanations as text and as JSON."""
