"""Shell functions, and the scripts that source or run each other."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from governance.code.dialect import Dialect, Header, Lead, text_of
from governance.code.facts import EFFECT, Chain, Definition
from governance.code.paths import folder_of, join, nearest
from governance.code.world import World

if TYPE_CHECKING:
    from governance.code.syntax import Syntax

_WORD = re.compile(r"[\w:.+-]+")
# The fixed end of a script's path: what comes before it is usually a variable.
_SCRIPT = re.compile(r"(?<![\w./+-])[\w./+-]+\.(?:sh|bash)\b")
_RUN_THEIR_TEXT = ("trap", "eval", "bash", "sh", "xargs", "find", "parallel", "alias", "bind", "complete", "timeout")
_DECLARATIONS = ("function_definition", "variable_assignment", "declaration_command", "comment")


class Bash(Dialect):
    initialisers = ("command_not_found_handle",)

    def header(self, syntax: Syntax) -> Header:
        header, captures = Header(), syntax.captures
        names = {node.start_byte: text_of(node) for node in captures["name"]}
        for node in (*captures["word"], *captures["text"]):
            text = text_of(node).strip("'")
            if node.start_byte not in names and _WORD.fullmatch(text):
                header.uses.append((node.start_byte, _bound(text)))
            for script in _SCRIPT.findall(text):
                header.add(node, EFFECT, script.lstrip("/"))
        for node in captures["command"]:
            command = text_of(node).replace('"', "")
            prefix, computed, _ = command.partition("$")
            if command in _RUN_THEIR_TEXT:
                header.uses += ((node.start_byte, _bound(word)) for word in _WORD.findall(text_of(node.parent)))
            elif computed and (
                _WORD.fullmatch(prefix) or re.fullmatch(r"\$\{?(?:[@*1](?::.*)?|cmd|command|action)\}?", command, re.I)
            ):
                # `"cmd_$1"` may run any function that starts that way, and `"$@"` any at all.
                header.uses += ((node.start_byte, _bound(name)) for name in names.values() if name.startswith(prefix))
        captures["runs"] += (
            node
            for node in syntax.root.named_children
            if node.type not in _DECLARATIONS and not text_of(node).startswith(("set ", "shopt ", "source ", ". "))
        )
        return header

    def binding(self, definition: Definition) -> str:
        # A function that is defined inside another is global all the same.
        return _bound(definition.symbol.removeprefix(f"{definition.unit}."))

    def follow(self, world: World, path: str, module: str, chain: Chain) -> Iterable[Lead]:
        beside, name = join(folder_of(path), module), module.rpartition("/")[2]
        if world.exists(beside):
            return [(beside, chain)]
        ending = "/" + module.rpartition("./")[2]
        files = [file for file in world.named(name) if f"/{file}".endswith(ending)]
        return [(file, chain) for file in nearest(path, files or world.named(name))]

    def elsewhere(self, world: World, path: str, chain: Chain) -> Iterable[Lead]:
        files = [file for file in world.declaring(chain[0]) if world.family(file) == "bash"]
        # A library also sees the functions of whichever script sources it, and of that script's other libraries.
        return [(file, chain) for file in self._loaded(world, path, files) or files]

    def twins(self, world: World, path: str, name: str) -> Iterable[Lead]:
        return [(file, (name,)) for file in self._loaded(world, path, world.declaring(name))]

    def _loaded(self, world: World, path: str, files: Iterable[str]) -> list[str]:
        return [f for f in files if f != path and f in world.memo(("sourced", path), lambda: self._reach(world, path))]

    def _reach(self, world: World, path: str) -> set[str]:
        found, waiting = {path}, [path]
        while waiting:
            script = waiting.pop()
            for item in world.whole(script).imports:
                files = {file for file, _ in self.follow(world, script, item.module, ())} - found
                found |= files
                waiting += files
        return found


def _bound(name: str) -> str:
    """Return the name that is bound for a function. A dot is an ordinary letter in a function's name."""
    return name.replace(".", "·")


DIALECT = Bash()
