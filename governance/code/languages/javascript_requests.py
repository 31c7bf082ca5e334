"""Uses that name files, not definitions.

They travel among a definition's used names. As imports they would make a plain script a module, which sees no globals.
"""

from typing import NamedTuple

#: A module's specifier, in which `*` stands for a computed part.
MODULE = "module"
#: A path from the file's own folder, or from the folder that the program runs in.
PATH = "path"
#: Vite's patterns.
GLOB = "glob"
#: webpack's folder, glob and regex.
CONTEXT = "context"

_SEPARATOR = "\x1f"


class ModuleRequest(NamedTuple):
    kind: str
    arguments: tuple[str, ...]
    #: The one export that is used. If empty, all are.
    member: str = ""

    @property
    def name(self) -> str:
        """The used name that stands for this request."""
        return _SEPARATOR.join(("", self.kind, self.member, *self.arguments))


def request_in(name: str) -> ModuleRequest | None:
    """Return the request that a used name stands for, or None for an ordinary name."""
    if not name.startswith(_SEPARATOR):
        return None
    _, kind, member, *arguments = name.split(_SEPARATOR)
    return ModuleRequest(kind, tuple(arguments), member)
