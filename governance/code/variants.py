"""Recognises one function that is written once for each platform."""

from governance.code.paths import folder_of


def are_platform_variants(one: tuple[str, str], other: tuple[str, str]) -> bool:
    """Return whether two definitions, each given as a path and a symbol, are variants of one Go function.

    A Go package can define a name twice only in files that are built for different platforms.
    """
    path, symbol = one
    other_path, other_symbol = other
    return path.endswith(".go") and symbol == other_symbol and folder_of(path) == folder_of(other_path)
