"""Links one file's wiring: decides which frameworks apply at its path, and resolves its references."""

import re
from collections.abc import Sequence
from typing import Any

from governance.code.facts import MODULE, STAR, TYPE, listed_exports
from governance.code.nodes import node
from governance.code.paths import folder_of
from governance.code.resolve import Resolver
from governance.code.surfaces.framework import Framework, FrameworkRule, renamed, split_method, verb_in
from governance.code.surfaces.linked import Entrance, LinkedRouter, LinkedWiring, router_key
from governance.code.surfaces.manifests import FrameworksInUse
from governance.code.surfaces.model import (
    BY_MEMBER,
    BY_NAME,
    CONSTANT,
    EVERY_ROOT,
    FILE_ROUTER,
    PROGRAM,
    Reference,
    Registration,
    Support,
    Wiring,
    reference_in,
    unpack_wiring,
)
from governance.code.surfaces.references import References, Resolved
from governance.repo.globs import globs

_CONSTANT = re.compile(f"{CONSTANT}([^{CONSTANT}]*){CONSTANT}")


def link_wiring(resolver: Resolver, path: str, frameworks: FrameworksInUse, is_own_code: bool) -> LinkedWiring | None:
    """Return the file's linked wiring, or None if it has none. Generated code has routers, but no surfaces."""
    wirings = {wiring.framework: wiring for wiring in map(unpack_wiring, resolver.world.facts(path).wiring)}
    linker = _Linker(resolver, path)
    for framework in frameworks.by_family.get(resolver.world.family(path), ()):
        wiring = wirings.get(framework.name)
        if not (wiring or framework.file_surfaces or framework.file_support):
            continue
        home = frameworks.home_of(framework, path)
        is_recognised = home is not None or framework.is_everywhere or (wiring is not None and wiring.imported)
        if wiring:
            linker.add_wiring(framework, wiring, home or "", is_recognised)
        if is_recognised:
            linker.add_file_rules(framework, home)
    linked = linker.result()
    return linked if is_own_code or linked is None else linked._replace(entrances=[])


class _Linker:
    def __init__(self, resolver: Resolver, path: str) -> None:
        self._world = resolver.world
        self._path = path
        self._references = References(resolver, path)
        self._routers: dict[str, tuple[Any, ...]] = {}
        self._aliases: dict[str, str] = {}
        self._mounts: list[tuple[str, str, bool]] = []
        self._entrances: list[Entrance] = []
        self._support: list[tuple[str, str, str]] = []

    def result(self) -> LinkedWiring | None:
        entrances = self._entrances
        is_wiring = any(entrance.kind != PROGRAM and not entrance.needs_router for entrance in entrances)
        is_wiring = is_wiring or any(LinkedRouter(*router).declared for router in self._routers.values())
        if self._support or is_wiring:
            # Its `main` only starts what is registered here, or is itself support.
            entrances = [entrance for entrance in entrances if entrance.kind != PROGRAM]
        if not (entrances or self._routers or self._mounts or self._support):
            return None
        return LinkedWiring(
            routers=self._routers,
            aliases=self._aliases,
            mounts=self._mounts,
            entrances=list(map(tuple, entrances)),
            support=self._support,
        )

    def add_wiring(self, framework: Framework, wiring: Wiring, home: str, is_recognised: bool) -> None:
        name = framework.name
        for router in wiring.routers:
            origins = tuple(self._keys(name, router.origin)) if router.origin else ()
            prefixes = tuple(map(self._with_constants, router.prefixes))
            is_declared = router.declared and is_recognised
            linked = LinkedRouter(prefixes, is_declared, origins, router.replaces)
            self._routers[router_key(name, self._path, router.key)] = tuple(linked)
        for glob, prefix in framework.prefixes.items():
            if self._matches([glob], home):
                self._add_file_prefix(name, glob, prefix)
        for alias, key in wiring.aliases:
            self._aliases.update((router_key(name, self._path, alias), target) for target in self._keys(name, key))
        for mount in wiring.mounts:
            is_global = mount.child == EVERY_ROOT
            children = [router_key(name, home, EVERY_ROOT)] if is_global else self._keys(name, mount.child)
            parents = self._keys(name, mount.parent) if children else []
            self._mounts += [(parent, child, mount.weak) for parent in parents for child in children]
        for registration in wiring.registrations:
            applies = is_recognised or registration.needs_router
            if applies and (not registration.files or self._matches(registration.files, home)):
                self._add_registration(framework, wiring, registration, home, is_recognised)
        for support in wiring.support:
            applies = is_recognised or support.router is not None
            if applies and (not support.files or self._matches(support.files, home)):
                self._add_support_rule(name, support)

    def _add_file_prefix(self, framework: str, glob: str, prefix: str) -> None:
        """Give a prefix to a file's routes, and to the function that it exports if nothing else mounts that."""
        below = f"/{folder_of(self._path)}/".rpartition(f"/{glob.strip('*/')}/")[2]
        key = router_key(framework, self._path, FILE_ROUTER)
        self._routers[key] = tuple(LinkedRouter((prefix.replace("{folder}", below),)))
        exported = self._keys(framework, Reference(BY_NAME, "default", suffix="#0").pack())
        self._mounts += [(key, child, True) for child in exported]

    def _add_support_rule(self, framework: str, support: Support) -> None:
        routers = [""] if support.router is None else self._keys(framework, support.router)
        reference = reference_in(support.reference)
        if routers and reference:
            self._add_support([found for found in self._references.find(reference) if found.is_definition], routers[0])

    def _keys(self, framework: str, key: str) -> list[str]:
        reference = reference_in(key)
        if reference is None:
            return [router_key(framework, self._path, key)]
        found = self._references.find(reference)
        return [router_key(framework, item.path, item.symbol + reference.suffix) for item in found]

    def _matches(self, patterns: Sequence[str], home: str) -> bool:
        return globs(tuple(patterns), home).matches(self._path)

    def _with_constants(self, text: str) -> str:
        """Return a path in which each constant has the file that defines it. Its value is read later."""

        def located(constant: re.Match[str]) -> str:
            name = constant[1].rpartition(".")[2]
            found = self._references.find(Reference(BY_NAME, constant[1]))
            return f"{CONSTANT}{node(found[0].path if found else self._path, name)}{CONSTANT}"

        return _CONSTANT.sub(located, text) if CONSTANT in text else text

    def _add_registration(
        self, framework: Framework, wiring: Wiring, registration: Registration, home: str, is_recognised: bool
    ) -> None:
        candidates = list(filter(None, map(reference_in, registration.handlers)))
        handler = self._references.handler(candidates)
        if handler and registration.library_only:
            return
        actions = registration.actions
        if actions and handler and not self._references.has_action(handler, actions, registration.provided_by):
            return
        routers = self._keys(wiring.framework, registration.router)
        is_likely = registration.likely and is_recognised and (handler is not None or not candidates)
        needs_router = registration.needs_router
        if needs_router and is_likely:
            needs_router = self._is_foreign(framework, wiring, registration)
        if needs_router and not routers:
            return
        entrance = Entrance(
            framework=wiring.framework,
            kind=registration.kind,
            router=routers[0] if routers else router_key(wiring.framework, self._path, "?"),
            method=registration.method,
            path=self._with_constants(registration.path).replace("{file}", self._path),
            file=self._path,
            line=registration.line,
            start=registration.start,
            end=registration.end,
            part=node(self._path, registration.part) if registration.part else "",
            handler_file=handler.path if handler else self._path,
            handler=handler.symbol if handler else None,
            unit=node(handler.path, handler.unit) if handler else self._unit_around(registration),
            is_definition=handler is not None and handler.is_definition,
            home=home,
            needs_router=needs_router,
            leaf_only=registration.leaf_only,
            absolute=registration.absolute,
            conditional=bool(actions),
        )
        # A program may have one `main` for each platform.
        if registration.kind != PROGRAM or all(item.kind != PROGRAM for item in self._entrances):
            self._entrances.append(entrance)

    def _unit_around(self, registration: Registration) -> str:
        definitions = self._world.facts(self._path).definitions
        around = [item for item in definitions if item.start <= registration.start < item.end]
        return node(self._path, around[-1].unit if around else MODULE)

    def _is_foreign(self, framework: Framework, wiring: Wiring, registration: Registration) -> bool:
        """Return whether a receiver comes from another library, as an HTTP client or a `Map` does."""
        origins = {router.key: router.origin for router in wiring.routers}
        reference = reference_in(origins.get(registration.router) or registration.router)
        if reference is None or reference.kind == BY_MEMBER:
            return False
        imported = {
            item.module.partition(".")[0]
            for item in self._world.facts(self._path).imports
            if item.name == reference.text
        }
        return not self._references.find(reference) and imported.isdisjoint(framework.imports)

    def _add_support(self, found: Sequence[Resolved], router: str = "") -> None:
        self._support += [(node(item.path, item.symbol), node(item.path, item.unit), router) for item in found]

    def add_file_rules(self, framework: Framework, home: str | None) -> None:
        """Apply the rules that go by a file's path. Of the surfaces' rules, the first that matches decides."""
        for rule in framework.file_surfaces:
            if self._matches(rule.files, home or ""):
                self._add_file_surfaces(framework, rule, home or "")
                break
        for rule in framework.file_support:
            if self._matches(rule.files, home or ""):
                self._add_support([Resolved(self._path, MODULE), *self._support_in_file(rule)])

    def _support_in_file(self, rule: FrameworkRule) -> list[Resolved]:
        if not rule.exports:
            definitions = self._world.facts(self._path).definitions
            return [Resolved(self._path, item.symbol, item.unit) for item in definitions if item.kind != TYPE]
        names = self._listed_exports() if STAR in rule.exports else rule.exports
        return [found for name in names for found in self._exported(name)]

    def _listed_exports(self) -> list[str]:
        return listed_exports(self._world.facts(self._path).imports)

    def _is_own_constant(self, export: str, found: Resolved) -> bool:
        """Return whether a named export is a constant that a marker can stand on alone, unlike a destructured one."""
        return export != "default" and found.path == self._path and export in self._listed_exports()

    def _exported(self, name: str) -> list[Resolved]:
        return self._references.find(Reference(BY_NAME, name)) if self._world.binds(self._path, name) else []

    def _add_file_surfaces(self, framework: Framework, rule: FrameworkRule, home: str) -> None:
        path = renamed(self._path.removeprefix(f"{home}/"), rule.rename)
        whole_file = Resolved(self._path, MODULE)
        if rule.exports:
            handlers = {name: found[0] for name in rule.exports if (found := self._exported(name))}
        else:
            handlers = {"": whole_file}
        for name, handler in handlers.items():
            if not handler.is_definition and not self._is_own_constant(name, handler):
                handler = whole_file
            method, own_path = split_method(verb_in(name), path)
            entrance = Entrance(
                framework=framework.name,
                kind=rule.kind,
                router=router_key(framework.name, self._path, FILE_ROUTER),
                method=method,
                path=own_path,
                file=self._path,
                line=1,
                start=0,
                end=0,
                part="",
                handler_file=handler.path,
                handler=handler.symbol,
                unit=node(handler.path, handler.unit),
                is_definition=handler.is_definition,
                home=home,
                is_file=len(rule.exports) < 2,
            )
            self._entrances.append(entrance)
