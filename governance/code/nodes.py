"""The names of the nodes in the graph of use."""

from governance.code.facts import MODULE


def node(path: str, symbol: str = MODULE) -> str:
    """Return the name of a unit in the graph."""
    return f"{path}\0{symbol}"


def place_of(name: str) -> tuple[str, str]:
    """Return a node's path and symbol."""
    path, _, symbol = name.partition("\0")
    return path, symbol
