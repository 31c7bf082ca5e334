"""The type of a callback that shows how far some work has come."""

from collections.abc import Callable

#: Is told how many files have been parsed, and how many there are.
Progress = Callable[[int, int], None]
