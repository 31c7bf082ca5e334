"""Detectors: the patterns and regexes on decisions and rules that recognise a mistake in code."""
