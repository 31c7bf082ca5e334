"""Runs the checks: `gov trace`, `gov check`, `gov init` and `gov baseline`."""
