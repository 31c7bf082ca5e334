"""Go's packages and modules."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from governance.code.dialect import Dialect, Header, Lead, field
from governance.code.facts import EFFECT, STAR, Chain, Import
from governance.code.languages import cgo
from governance.code.paths import folder_of, join, nearest
from governance.code.world import World

if TYPE_CHECKING:
    from governance.code.syntax import Syntax

#: The name of an import that goes by its package's own name, which only that package's files can tell.
_UNNAMED = "?"
#: The module of an alias that stands for a type of its own package.
_OWN_PACKAGE = "="


class Go(Dialect):
    # The standard library's interfaces, which no code in the repository need spell out.
    required = re.compile(
        r"String|GoString|Error|Unwrap|Is|As|Format|Len|Less|Swap|Push|Pop|Read\w*|Write\w*|Close|Seek|Flush"
        r"|ServeHTTP|RoundTrip|Scan|Value|Set|(?:Un)?[mM]arshal\w+|Gob(?:En|De)code|LogValue"
    )
    initialisers = ("init", "_")
    config_files = re.compile(r"go\.mod")

    def header(self, syntax: Syntax) -> Header:
        header = Header()
        for node in syntax.captures["import"]:
            header.quiet.append(node)
            name = field(node, "name")
            header.add(node, {"": _UNNAMED, ".": STAR, "_": EFFECT}.get(name, name), field(node, "path")[1:-1])
            if field(node, "path")[1:-1] == cgo.PACKAGE:
                cgo.read_cgo(syntax, header, node)
        for node in syntax.captures["type"]:
            # An alias also means its type, so a method on it belongs to that type.
            if node.type == "type_alias" and (target := field(node, "type")).isidentifier():
                header.imports.append((-1, Import(field(node, "name"), _OWN_PACKAGE, (target,))))
        return header

    def sees_other_files(self, imports: Iterable[Import]) -> bool:
        return True

    def configure(self, name: str, text: str) -> Any:
        found = re.search(r'^module\s+"?([^\s"]+)', text, re.MULTILINE)
        return found and found.group(1)

    def follow(self, world: World, path: str, module: str, chain: Chain) -> Iterator[Lead]:
        if module == cgo.PACKAGE and chain:
            yield from cgo.from_go(world, path, chain[0])
        for folder in _folders(world, path, module):
            files = world.declaring(chain[0], folder) if chain else world.in_folder(folder)
            yield from ((file, chain) for file in files if file.endswith(".go"))

    def elsewhere(self, world: World, path: str, chain: Chain) -> Iterator[Lead]:
        if len(chain) > 1 and chain[0] == cgo.PACKAGE:
            yield from cgo.from_go(world, path, chain[1])
        if len(chain) > 1:
            for module in world.memo(("go imports", path), lambda: _by_package_name(world, path)).get(chain[0], ()):
                yield from self.follow(world, path, module, chain[1:])
        for file in world.declaring(chain[0], folder_of(path)):
            if file.endswith(".go") and world.namespace(file) == world.namespace(path):
                yield file, chain[:1]

    def runs_with(self, world: World, path: str) -> Iterable[str]:
        files = (file for file in world.in_folder(folder_of(path)) if file.endswith(".go"))
        return [file for file in files if world.namespace(file) == world.namespace(path)]

    def twins(self, world: World, path: str, name: str) -> Iterable[Lead]:
        return self.elsewhere(world, path, (name,))


def _by_package_name(world: World, path: str) -> dict[str, list[str]]:
    modules: dict[str, list[str]] = {}
    for item in world.facts(path).imports:
        if item.name == _UNNAMED:
            files = (file for folder in _folders(world, path, item.module) for file in world.in_folder(folder))
            for name in {world.namespace(file) for file in files if file.endswith(".go")}:
                modules.setdefault(name, []).append(item.module)
    return modules


def _folders(world: World, path: str, module: str) -> list[str]:
    """Return the folders that an import path could mean.

    Every go.mod in the repository counts, which takes care of go.work and of local `replace` lines.
    """
    if module == _OWN_PACKAGE:
        return [folder_of(path)]
    homes = {file: name for file, name in world.configs("go").items() if f"{module}/".startswith(f"{name}/")}
    if homes:
        longest = max(homes.values(), key=len)
        roots = nearest(path, [folder_of(file) for file, name in homes.items() if name == longest])
        return [join(root, module[len(longest) + 1 :]) for root in roots]
    if world.configs("go"):
        return []
    endings = world.folders_named(module.rpartition("/")[2])
    return [folder for folder in endings if module.endswith(f"/{folder}")]


DIALECT = Go()
