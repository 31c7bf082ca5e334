"""Estimates how many tokens a text takes."""

#: On the safe side for English prose mixed with names and paths, whatever the tokeniser.
BYTES_PER_TOKEN = 3.6


def tokens_in(text: str) -> int:
    return int(byte_size(text) / BYTES_PER_TOKEN) + 1


def byte_size(text: str) -> int:
    return len(text.encode(errors="replace"))
