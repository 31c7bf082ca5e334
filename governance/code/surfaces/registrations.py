"""Turns the places that a framework's rules match into registrations and support code."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product

from tree_sitter import Node

from governance.code.surfaces.expressions import Expression, code_in
from governance.code.surfaces.framework import Framework, split_method, verb_in
from governance.code.surfaces.handlers import Handler, find_branch, find_handler, handler_of_branch
from governance.code.surfaces.loops import turns_around
from governance.code.surfaces.model import (
    BY_MEMBER,
    BY_NAME,
    COMMAND,
    CONSTANT,
    PAGE,
    ROUTE,
    Reference,
    Registration,
    Router,
    Support,
    reference_in,
)
from governance.code.surfaces.node_types import CALL, MAP, TEXT
from governance.code.surfaces.routers import Routers
from governance.code.surfaces.sites import Site, Sites, flattened
from governance.code.surfaces.source_file import SourceFile, lines_of

_PATH_LIKE = re.compile(rf"$|[/*{CONSTANT}{{]|[A-Z]+ /")


class Registrations:
    def __init__(self, file: SourceFile, framework: Framework, sites: Sites, routers: Routers) -> None:
        self._file = file
        self._framework = framework
        self._sites = sites
        self._routers = routers
        matched = sites.matching(framework.surfaces)
        # REST framework's `register` both adds routes and mounts the class's own actions. Whether Django's `include`
        # mounts the repository's routes or a library's shows only when it is linked.
        self._matched = [
            site for site in matched if site.rule.expand or site.rule.library or not routers.is_mount(site.expression)
        ]
        self._in_chain = Counter(self._extent(site).whole_chain.node.byte_range for site in self._matched)

    def surfaces(self) -> Iterator[Registration]:
        for site in self._matched:
            turns = turns_around(site.expression, self._file.variables)
            for entry, values in turns:
                with self._file.variables.assuming(values):
                    found = self._at(site, entry)
                yield from found
            if not turns:
                yield from self._at(site, None)

    def _at(self, site: Site, entry: Expression | None) -> list[Registration]:
        first = self._registration(site, entry)
        return list(self._variants(site, first)) if first else []

    def _registration(self, site: Site, entry: Expression | None) -> Registration | None:
        """Return a site's registration, as yet without its method and path. None if it only looks like one.

        In a loop, `entry` is the entry of the table that this turn registers.
        """
        rule, expression = site.rule, site.expression
        router = self._router(site)
        if router is None or (rule.in_mount and self._mount_of(site) is None):
            return None
        is_proven = not rule.on_router or self._routers.is_facade(expression)
        if not is_proven and not self._routers.is_known(router) and not self._looks_like_route(site):
            return None
        handler = self._handler(site)
        if handler is None or self._is_middleware(site):
            return None
        extent = self._extent(site)
        start = extent.name_node if extent.name_node and extent.receiver else extent.node
        return Registration(
            rule.kind,
            router,
            method="",
            path="",
            handlers=tuple(handler.references),
            part="" if site.definition else self._part(site, handler, entry),
            line=(entry or expression).line,
            start=site.definition.start if site.definition else start.start_byte,
            end=site.definition.end if site.definition else (extent.applied_to or extent).node.end_byte,
            needs_router=not is_proven,
            likely=self._is_likely(site, handler),
            leaf_only=rule.nests and not self._sites.select(site, rule.handler),
            files=tuple(rule.files),
            library_only=rule.library,
        )

    def _is_middleware(self, site: Site) -> bool:
        """Return whether a call only prepares for the methods after it, as `all` does in `.all(guard).get(read)`."""
        expression = site.expression
        if site.rule.path or expression.name != "all":
            return False
        return any(call.name in site.rule.call for call in expression.followers())

    def _is_likely(self, site: Site, handler: Handler) -> bool:
        """Return whether a call is made on something named like a router, and is given the handler that it needs."""
        receiver = site.expression.receiver
        needs_handler = bool(site.rule.handler) and not site.rule.nests
        has_handler = handler.is_inline or bool(handler.references)
        if receiver is None or (needs_handler and not has_handler):
            return False
        return self._routers.has_likely_name(receiver)

    def _router(self, site: Site) -> str | None:
        rule, expression, routers = site.rule, site.expression, self._routers
        if (own := routers.own_key(site)) is not None and not site.definition:
            return own
        if rule.on_router:
            return routers.key_of(expression.receiver) if expression.receiver else None
        if site.definition is None:
            return routers.around(expression.node)
        key = routers.of_definition(site.definition)
        if rule.kind == COMMAND and key == site.definition.symbol:
            # Its name is a prefix of its own, so that a mount may give it another.
            routers.routers[key] = Router(key, tuple(self._sites.paths(site)), declared=True)
        return key

    def _looks_like_route(self, site: Site) -> bool:
        if site.rule.kind not in (ROUTE, PAGE) or not site.rule.path:
            return True
        paths = self._sites.texts(site, site.rule.path)
        return bool(paths) and (bool(site.rule.expand) or _PATH_LIKE.match(paths[0]) is not None)

    def _handler(self, site: Site) -> Handler | None:
        """Return None if the rule wants a handler, and the site has nothing that could be one."""
        rule, expression, file = site.rule, site.expression, self._file
        if site.definition:
            return Handler([Reference(BY_NAME, site.definition.symbol).pack()], [])
        if rule.statement:
            return Handler(self._called_by(expression.node), [])
        if expression.name in rule.decorator and expression.applied_to:
            values = expression.applied_to.items
        else:
            values = self._sites.select(site, rule.handler)
        if not values:
            if rule.nests:
                return self._dispatched(site)
            return None if rule.handler else Handler([], [])
        value = values[-1]
        is_path = value.node in [path.node for path in self._sites.select(site, rule.path)]
        if is_path or value.kind == MAP or self._routers.is_known(self._routers.key_of(value)):
            return None
        if value.kind == TEXT and rule.on_router and not self._routers.is_facade(expression):
            return None
        return find_handler(file, value, self._controller(site))

    def _called_by(self, statement: Node) -> list[str]:
        body = statement.child_by_field_name("consequence") or statement
        nodes = [node for line in reversed(code_in(body)) for node in code_in(line)]
        references = []
        for expression in map(self._file.expression, nodes):
            if expression.kind == CALL:
                references += find_handler(self._file, expression).references
        return references

    def _dispatched(self, site: Site) -> Handler:
        """Return the branch that runs a command which names no handler, as in `if args.command == "add"`."""
        name = re.escape(self._sites.paths(site)[0])
        branch = find_branch(self._file, f"[\"']{name}[\"']")
        return Handler(handler_of_branch(self._file, branch), [branch]) if branch else Handler([], [])

    def _controller(self, site: Site) -> str:
        """Return the class that a group around a registration names for all of its handlers."""
        node = site.expression.node.parent if self._framework.facades else None
        while node:
            outer = self._file.expression(node)
            for link in (outer, *outer.receivers()):
                if link.kind == CALL and link.name == "controller" and link.items:
                    return self._file.class_name(link.items[0])
            node = node.parent
        return ""

    def _mount_of(self, site: Site) -> Expression | None:
        """Return the mount that is given a site's chain, as `.route("/a", get(read))` is given `get(read)`."""
        arguments = site.expression.whole_chain.node.parent
        call = self._file.expression(arguments.parent) if arguments and arguments.parent else None
        return call if call and self._routers.is_mount(call) else None

    def _extent(self, site: Site) -> Expression:
        return (self._mount_of(site) if site.rule.in_mount else None) or site.expression

    def _part(self, site: Site, handler: Handler, entry: Expression | None) -> str:
        expression, extent = site.expression, self._extent(site)
        chain = extent.whole_chain
        code = [*_arguments(expression), *handler.code]
        code += [value.node for value in self._sites.select(site, site.rule.handler)]
        if entry:
            return self._file.add_part(entry.node, [entry.node, *code], [lines_of(entry.node), lines_of(chain.node)])
        if self._in_chain[chain.node.byte_range] > 1 or (site.rule.in_mount and extent.receiver):
            lines = (extent.line, lines_of(extent.node)[1])
        else:
            binding = self._file.variables.binding_of(chain)
            lines = lines_of(binding.node if binding else chain.node)
            code += [node for call in expression.followers() for node in _arguments(call)]
        elsewhere = [lines_of(node) for node in code if not lines[0] <= lines_of(node)[0] <= lines[1]]
        return self._file.add_part(expression.name_node or expression.node, code, [lines, *elsewhere])

    def _variants(self, site: Site, first: Registration) -> Iterator[Registration]:
        """Yield a registration for each method and path that a site names."""
        rule = site.rule
        paths = [""] if self._is_own_router(site, first.router) else self._sites.paths(site)
        if rule.expand:
            yield from self._expanded(site, first, paths[0])
            return
        for method, path in product(self._methods(site), paths):
            if rule.kind == ROUTE:
                method, path = split_method(method, path)
            absolute = bool(rule.absolute) and re.match(rule.absolute, path) is not None
            yield first._replace(method=method, path=path, absolute=absolute)

    def _is_own_router(self, site: Site, key: str) -> bool:
        """Return whether a site is itself the router, whose prefix then holds the site's path."""
        if self._routers.own_key(site) == key:
            return True
        return site.definition is not None and site.definition.symbol == key and key in self._routers.routers

    def _methods(self, site: Site) -> list[str]:
        """Return the HTTP methods that a site names, or else the rule's default."""
        values = [item for value in self._sites.select(site, site.rule.method) for item in flattened(value)]
        words = [key.key for value in values for key, _ in value.pairs if value.kind == MAP]
        words += [value.name or value.key for value in values if value.kind != MAP]
        verbs = list(dict.fromkeys(filter(None, map(verb_in, words))))
        return verbs or [site.rule.default_method]

    def _expanded(self, site: Site, first: Registration, path: str) -> Iterator[Registration]:
        """Yield the routes that one call registers for a resource."""
        only = self._sites.texts(site, ["only.*", "only"])
        without = self._sites.texts(site, ["except.*", "except"])
        for route in site.rule.expand:
            actions = tuple(route["actions"])
            if (only and actions[0] not in only) or actions[0] in without:
                continue
            handlers = tuple(_with_method(handler, actions[0]) for handler in first.handlers)
            yield first._replace(
                method=route.get("method", ""),
                path=path + route.get("path", ""),
                handlers=handlers,
                actions=actions,
                provided_by=route.get("provided_by", ""),
            )

    def support(self) -> Iterator[Support]:
        for site in self._sites.matching(self._framework.support):
            rule, receiver = site.rule, site.expression.receiver
            router = self._routers.key_of(receiver) if rule.on_router and receiver else None
            if rule.on_router and router is None:
                continue
            for reference in self._supporting_code(site):
                yield Support(reference, router, tuple(rule.files))

    def _supporting_code(self, site: Site) -> list[str]:
        """Return references to the definition that a site decorates, or to the code that it is given."""
        if site.definition:
            return [Reference(BY_NAME, site.definition.symbol).pack()]
        applied = site.expression.applied_to
        given = applied.items if applied and not site.rule.code else self._sites.select(site, site.rule.code)
        values = [item for value in given for item in flattened(value)]
        return [found for value in values for found in find_handler(self._file, value).references]


def _arguments(expression: Expression) -> list[Node]:
    """Return the code that a call or an entry is given."""
    if expression.kind != CALL:
        return [expression.node]
    given = [expression, expression.applied_to] if expression.applied_to else [expression]
    nodes = []
    for call in given:
        nodes += [value.node for value in call.items]
        nodes += [value.node for _, value in call.pairs]
    return nodes


def _with_method(handler: str, method: str) -> str:
    """Return a reference to a controller's method. A class that is registered whole stays the handler."""
    reference = reference_in(handler)
    if reference and reference.kind == BY_MEMBER and not reference.member:
        return reference._replace(member=method).pack()
    return handler
