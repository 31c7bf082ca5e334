"""Java, Kotlin and Scala. A file declares its package, so its folder and the build do not matter."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from governance.code.dialect import Dialect, Header, Lead
from governance.code.facts import STAR, Chain, Import
from governance.code.languages.jvm_header import IMPORTED, PROVIDES, read_header
from governance.code.world import World

if TYPE_CHECKING:
    from governance.code.syntax import Syntax

#: For each imported name, and for `*`, the full names that it may stand for.
ImportScope = dict[str, list[Chain]]


class Jvm(Dialect):
    chain = re.compile(rb"[\w$\x80-\xff]+(?:\s*\.\s*[\w$\x80-\xff]+){0,15}")
    # What the runtime, serialisation, bean conventions and Scala's own syntax call.
    required = re.compile(
        r"main|equals|hashCode|toString|finalize|(?:read|write)(?:Object|Resolve|Replace)|(?:get|set|is)[A-Z]\w*"
        r"|this|apply|unapply(?:Seq)?|update|map|flatMap|withFilter|foreach|unary_.|\w+_=|\w+Dynamic(?:Named)?"
    )
    implicit_self = True
    preamble = ("package_declaration", "package_header", "package_clause", "file_annotation")

    def header(self, syntax: Syntax) -> Header:
        return read_header(syntax)

    def sees_other_files(self, imports: Iterable[Import]) -> bool:
        return True

    def elsewhere(self, world: World, path: str, chain: Chain) -> Iterable[Lead]:
        if chain[0] == PROVIDES:
            return _wired_to_libraries(world)
        if chain[0].startswith(PROVIDES):
            return _providers(world, path, chain[0])
        return _visible(world, path, chain)

    def twins(self, world: World, path: str, name: str) -> Iterable[Lead]:
        # Java has no overloads outside a class, nor `expect` and `actual`.
        return () if path.endswith(".java") and name.isidentifier() else self.elsewhere(world, path, (name,))

    def named_in_string(self, world: World, path: str, string: str) -> Iterable[Lead]:
        return _by_full_name(world, tuple(re.split(r"[.$]", string))) if "." in string else ()


def _visible(world: World, path: str, chain: Chain) -> Iterator[Lead]:
    scope = world.memo(("jvm scope", path), lambda: _scope(world, path))
    imported = scope.get(chain[0].strip("`"), ())
    for full in imported:
        yield from _by_full_name(world, full + chain[1:])
    # An imported class hides the package's. Functions overload instead, and Scala keeps types and values apart.
    if not (imported and chain[0][:1].isupper()) or path.endswith(".scala"):
        for opened in scope[STAR]:
            yield from _by_full_name(world, opened + chain)
        yield from _by_full_name(world, chain, unnamed_package=not world.namespace(path))


def _scope(world: World, path: str) -> ImportScope:
    scope: ImportScope = {STAR: []}
    for item in world.whole(path).imports:
        if item.name.startswith(IMPORTED):
            scope.setdefault(item.name.removeprefix(IMPORTED), []).append(tuple(item.module.split(".")))
    if not path.endswith(".scala"):
        return scope
    # A Scala import may start from anything that is already in scope.
    widened: ImportScope = {}
    for name, imports in scope.items():
        widened[name] = list(imports)
        for full in imports:
            widened[name] += [opened + full for opened in scope[STAR]]
        for full in imports:
            widened[name] += [start + full[1:] for start in scope.get(full[0], ())]
    return widened


def _by_full_name(world: World, full: Chain, unnamed_package: bool = True) -> Iterator[Lead]:
    """Yield the definitions that a full name could mean.

    Any part may be the first that is not a package's. What follows it is inside the same unit.
    """
    for depth in range(0 if unnamed_package else 1, len(full)):
        name = full[depth]
        packages = _packages(world, name)
        if not packages and not name.endswith("Kt"):
            continue
        package = ".".join(full[:depth])
        files = packages.get(package, ())
        yield from ((file, (name,)) for file in files)
        if name.endswith("Kt") or any(file.endswith(".kt") for file in files):
            yield from _behind_facade(world, package, name, full[depth + 1 : depth + 2])


def _behind_facade(world: World, package: str, facade: str, member: Chain) -> Iterator[Lead]:
    """Yield the Kotlin definitions behind a facade class.

    Java sees the top level of Text.kt as the class TextKt, or as the one that `@file:JvmName` names.
    """
    for name in member:
        for file in _packages(world, name).get(package, ()):
            if file.endswith(".kt") and (facade.endswith("Kt") or world.binds(file, facade)):
                yield file, member
    if facade.endswith("Kt"):
        yield from ((file, ()) for file in world.named(f"{facade[:-2]}.kt") if world.namespace(file) == package)


def _packages(world: World, name: str) -> dict[str, list[str]]:
    """Return the files that define a name, by package."""

    def index() -> dict[str, list[str]]:
        packages: dict[str, list[str]] = {}
        for file in world.declaring(name):
            if world.family(file) != "jvm":
                continue
            for package in world.namespace(file).split(" "):
                packages.setdefault(package, []).append(file)
        return packages

    return world.memo(("jvm packages", name), index)


def _providers(world: World, path: str, name: str) -> Iterator[Lead]:
    provided = name.removeprefix(PROVIDES)
    for file in world.declaring(name):
        if (path, (provided,)) in _visible(world, file, (provided,)):
            yield file, (name,)


def _wired_to_libraries(world: World) -> Iterator[Lead]:
    """Yield the classes injected as a type from outside the repository, which only a framework asks for."""
    for file in world.declaring(PROVIDES):
        for item in world.whole(file).imports:
            provided = item.name.removeprefix(PROVIDES)
            if (
                provided != item.name
                and not world.binds(file, provided)
                and not any(_visible(world, file, (provided,)))
            ):
                yield file, (item.name,)


DIALECT = Jvm()
