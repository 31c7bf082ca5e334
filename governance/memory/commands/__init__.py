"""The `gov memory` commands."""
