"""Works out which router an expression is, and how the routers of one file are mounted on each other."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from governance.code.dialect import text_of
from governance.code.facts import CLASS, METHOD, Definition
from governance.code.surfaces.expressions import Expression, call_given, code_in
from governance.code.surfaces.framework import Framework
from governance.code.surfaces.loops import turns_around
from governance.code.surfaces.model import (
    BY_MEMBER,
    BY_MODULE,
    BY_NAME,
    EVERY_ROOT,
    FILE_ROUTER,
    Mount,
    Reference,
    Router,
)
from governance.code.surfaces.node_types import ASSIGNMENTS, CALL, FUNCTION, MEMBER, NAME, SUM, TEXT
from governance.code.surfaces.sites import Site, Sites, flattened
from governance.code.surfaces.source_file import SourceFile
from governance.code.surfaces.variables import Binding

_FIRST_PARAMETER = "#0"
#: After a class's name, the router of its methods. A mount reaches it as it reaches a function's parameter.
_METHODS = _FIRST_PARAMETER
_CLASS_NAME = re.compile(r"[\w.]+")


class Routers:
    """A router's key is the name that other files know it by, or else `@` and the byte where it is made."""

    def __init__(self, file: SourceFile, framework: Framework, sites: Sites) -> None:
        self._file = file
        self._framework = framework
        self._sites = sites
        self.routers: dict[str, Router] = {}
        self.aliases: dict[str, str] = {}
        self.mounts: dict[Mount, None] = {}
        #: The calls and entries that make a router, and those that mount one, by their bytes.
        self._makers = _by_range(sites.matching([*framework.routers, *(r for r in framework.surfaces if r.nests)]))
        self._mounters = _by_range(sites.matching(framework.mounts))
        self._chainable = {name for rule in framework.rules() for name in rule.call}
        self._keys: dict[tuple[int, int], str | None] = {}
        #: The keys that this file alone shows to be routers.
        self._known: set[str] = set()
        #: The classes that have a decorated handler.
        self._classes: set[str] = set()
        self._followed: set[int] = set()
        self._recorded: set[tuple[int, int]] = set()

    def read(self) -> None:
        """Record every router and mount of the file."""
        for site in self._makers.values():
            if site.rule.type and site.expression.kind != CALL and not site.definition:
                self._declare_by_type(site.expression)
            elif (key := self._group(site)) in self._known:
                self._follow_variable(site.expression, key)
        for site in self._mounters.values():
            turns = turns_around(site.expression, self._file.variables)
            for entry, values in turns:
                with self._file.variables.assuming(values):
                    self._record(site, f"{_key_at(site.expression)} {_key_at(entry)}")
            if not turns:
                self._group(site)

    def is_mount(self, expression: Expression) -> bool:
        return expression.node.byte_range in self._mounters

    def is_known(self, key: str | None) -> bool:
        return key in self._known

    def is_facade(self, expression: Expression) -> bool:
        """Return whether a chain starts with a name that stands for the router in force, as Laravel's `Route` does."""
        first = [expression, *expression.receivers()][-1]
        if first.name.rpartition("\\")[2] not in self._framework.facades or self._file.binding(first):
            return False
        return not self._file.imported_names.get(first.name, ("",))[0].startswith(".")

    def has_likely_name(self, expression: Expression) -> bool:
        names = (link.name for link in (expression, *expression.receivers()) if link.kind != CALL)
        pattern = self._framework.router_names
        return bool(pattern) and re.fullmatch(pattern, next(names, "")) is not None

    def own_key(self, site: Site) -> str | None:
        """Return the key of the router that a site makes, if it makes one."""
        maker = self._makers.get(site.expression.node.byte_range)
        return self._group(maker) if maker else None

    def key_of(self, expression: Expression) -> str | None:
        """Return the key of the router that an expression would be, or None if it cannot be one."""
        span = expression.node.byte_range
        if span in self._makers and expression.kind == CALL:
            return self._group(self._makers[span])
        if expression.kind == CALL:
            return self._key_of_call(expression)
        if expression.kind == FUNCTION and (body := expression.node.child_by_field_name("body")):
            # As in `getParentRoute: () => rootRoute`.
            return self.key_of(expression.of(body)) if expression.of(body).kind == NAME else None
        if expression.kind not in (NAME, MEMBER):
            return None
        if self.is_facade(expression):
            return self.around(expression.node)
        binding = self._file.binding(expression)
        return self._key_of_variable(binding) if binding else self._file.reference(expression)

    def _key_of_call(self, call: Expression) -> str | None:
        if call.inner_call and call.inner_call.node.byte_range in self._makers:
            return self.key_of(call.inner_call)
        if call.receiver:
            # A router's other methods return that router.
            key = self.key_of(call.receiver)
            if key in self._known or call.name in self._chainable or self.is_facade(call):
                return key
        maker = self._file.reference(call)
        if maker is None:
            return None
        key = _key_at(call)
        self.routers[key] = Router(key, self._prefixes_given_to(call) or ("",), origin=maker)
        self._mount(key, maker, weak=True)
        self._mount(self.around(call.node), key, weak=True)
        return key

    def _prefixes_given_to(self, call: Expression) -> tuple[str, ...]:
        """Return the prefixes in a call of a subclass, or of a factory that takes the constructor's keywords."""
        constructor = next((rule for rule in self._framework.routers if rule.call and not rule.on_router), None)
        if constructor is None:
            return ()
        keywords = [selector for selector in constructor.path if selector.isidentifier()]
        return tuple(self._sites.texts(Site(constructor, call), keywords))

    def _key_of_variable(self, binding: Binding) -> str | None:
        if binding.position is not None and binding.scope:
            return self._key_of_parameter(binding.scope, binding.position)
        span = binding.node.byte_range
        if span not in self._keys:
            self._keys[span] = None
            key = self.key_of(binding.value) if binding.value else None
            self._keys[span] = self._variable_key(binding) if key is None else key
            if key is not None and binding.scope is None and not binding.is_field:
                self.aliases.setdefault(binding.name, key)
        return self._keys[span]

    def _key_of_parameter(self, function: Node, position: int) -> str:
        if position == 0 and (group := self._group_given(function)):
            return group
        return f"{self.around(function)}#{position}"

    def _group_given(self, function: Node) -> str | None:
        """Return the key of the group whose call is given this function, as in `r.Route("/a", func(r) {...})`."""
        call = call_given(self._file.expression(function))
        if call and self._group_at(call.node) is None and call.name not in self._chainable:
            # It may be wrapped, as in `register(plugin((app) => {...}))`.
            call = call_given(call)
        site = call and self._group_at(call.node)
        return self._group(site) if site else None

    def _group_at(self, node: Node) -> Site | None:
        site = self._makers.get(node.byte_range) or self._mounters.get(node.byte_range)
        return site if site and not site.definition and not site.rule.table else None

    def _variable_key(self, binding: Binding) -> str:
        definition = self._file.definition_at(binding.node)
        if definition and definition.start == binding.node.start_byte:
            return definition.symbol
        if binding.scope is None and not binding.is_field:
            return binding.name
        key = f"@{binding.node.start_byte}"
        self._mount(self.around(binding.node), key, weak=True)
        return key

    def around(self, node: Node) -> str:
        """Return the key of what holds a node: a group's arguments, a variable, a definition or the file."""
        definition = self._file.definition_at(node)
        inner, outer = node, node.parent
        while outer and (definition is None or outer.start_byte >= definition.start):
            site = self._group_at(outer)
            if site and site.expression.node == outer and not _is_callee(inner, site.expression):
                return self._group(site)
            if outer.type in ASSIGNMENTS and (binding := self._file.variables.binding_at(outer)):
                return self._variable_key(binding)
            inner, outer = outer, outer.parent
        return self._file.owner_of(node)

    def _group(self, site: Site) -> str:
        """Return the key of the router that a site makes, and record it the first time."""
        key = site.definition.symbol if site.definition else _key_at(site.expression)
        if site.expression.node.byte_range not in self._recorded:
            self._recorded.add(site.expression.node.byte_range)
            self._record(site, key)
        return key

    def _record(self, site: Site, key: str) -> None:
        rule, expression = site.rule, site.expression
        # A class may have several decorators that each give it a prefix.
        earlier = self.routers[key].prefixes if site.definition and key in self.routers else ()
        prefixes = tuple(dict.fromkeys([*earlier, *self._sites.paths(site)]))
        is_maker = not self.is_mount(expression)
        declared = (is_maker and not rule.on_router) or self.is_facade(expression)
        self.routers[key] = Router(key, prefixes, declared, replaces=rule.replaces and prefixes != ("",))
        given = expression.receiver if rule.on_router else next(iter(self._sites.select(site, rule.parent)), None)
        parent = self.key_of(given) if given else None
        if declared or parent in self._known:
            self._known.add(key)
        if rule.everywhere:
            self._mount(key, EVERY_ROOT)
        elif parent is not None:
            self._mount(parent, key)
        elif rule.table:
            self._mount(FILE_ROUTER, self.around(expression.node), weak=True)
        elif site.definition is None:
            self._mount(self.around(expression.node), key, weak=True)
        if declared and site.definition is None and (maker := self._file.symbol_at(expression.node)):
            self.routers.setdefault(maker, Router(maker, declared=True))
        self._mount_children(site, self.around(expression.node) if rule.table else key)

    def _mount_children(self, site: Site, key: str) -> None:
        values = self._sites.select(site, site.rule.children)
        for value in values:
            for child in self.children(value):
                self._mount(key, child)
        if values and self.is_mount(site.expression) and not site.rule.table:
            self._file.add_part(site.expression.name_node or site.expression.node, [value.node for value in values])

    def children(self, value: Expression) -> Iterator[str]:
        """Yield the keys of the routers that a value holds, or names."""
        for item in flattened(value):
            if item.kind == SUM:
                for operand in code_in(item.node):
                    yield from self.children(item.of(operand))
            elif item.kind == TEXT and not item.key.startswith("/"):
                yield Reference(BY_MODULE, item.key).pack()
            elif item.kind == CALL:
                yield from self._children_of_call(item)
            elif item.kind in (NAME, MEMBER):
                yield from self._children_of_name(item)

    def _children_of_call(self, call: Expression) -> Iterator[str]:
        first = [link for link in (call, *call.receivers()) if link.kind == CALL][-1]
        if first.receiver or first.node.byte_range in self._makers:
            key = self.key_of(call)
            if key is not None and key in self._known:
                yield key
                return
        if first.name in self._chainable and not first.receiver:
            return
        for link in (call, *call.receivers()):
            if link.kind == CALL:
                yield from self._references(link)
        for argument in call.items:
            yield from self.children(argument)

    def _children_of_name(self, name: Expression) -> Iterator[str]:
        binding = self._file.binding(name)
        if binding is None:
            # As in `router.urls`.
            holder = self.key_of(name.receiver) if name.receiver else None
            if holder is not None and holder in self.routers:
                yield holder
            yield from self._references(name)
            return
        value = binding.value
        if value and value.kind in (NAME, MEMBER) and value.node.start_byte not in self._followed:
            self._followed.add(value.node.start_byte)
            yield from self.children(value)
            self._followed.discard(value.node.start_byte)
            return
        key = self._key_of_variable(binding) if value is None or value.kind == CALL else None
        if key is None:
            key = self._variable_key(binding)
        yield key
        if value and value.kind == CALL and key not in self._known:
            yield self._variable_key(binding) + _FIRST_PARAMETER
        if value and key not in self._known and binding.node.start_byte not in self._followed:
            self._followed.add(binding.node.start_byte)
            for child in self.children(value):
                self._mount(key, child)

    def _references(self, expression: Expression) -> Iterator[str]:
        """Yield a reference to a router or a function that returns one, and one to the router that a function takes."""
        for suffix in ("", _FIRST_PARAMETER):
            if reference := self._file.reference(expression, suffix):
                yield reference

    def _declare_by_type(self, written: Expression) -> None:
        binding = self._file.variables.binding_of(written)
        if binding and (key := self._key_of_variable(binding)) is not None and not binding.value:
            self.routers[key] = self.routers.get(key, Router(key))._replace(declared=True)
            self._known.add(key)
            self._follow_arguments(binding, key)

    def _follow_variable(self, maker: Expression, key: str) -> None:
        self._pass_on(maker.whole_chain, key)
        self._extend(maker, key)
        binding = self._file.variables.binding_of(maker)
        if binding and (held := self._key_of_variable(binding)) is not None:
            self._follow_arguments(binding, held)

    def _follow_arguments(self, binding: Binding, key: str) -> None:
        for mention in self._file.variables.uses_of(binding):
            self._pass_on(mention, key)
            self._extend(mention, key)

    def _extend(self, router: Expression, key: str) -> None:
        """In C#, a router that an extension method is called on is that method's first parameter."""
        if self._framework.family != "csharp":
            return
        for call in router.followers():
            if call.node.byte_range in self._makers:
                return
            if call.name not in self._chainable:
                method = Reference(BY_MEMBER, f"this:{call.name}", member=call.name, suffix=_FIRST_PARAMETER)
                self._mount(key, method.pack())

    def _pass_on(self, argument: Expression, key: str) -> None:
        """A router that is given to a function is that function's parameter."""
        call = call_given(argument)
        if call is None or call.name in self._chainable:
            return
        for position, item in enumerate(call.items):
            if item.node == argument.node and (parameter := self._file.reference(call, f"#{position}")):
                self._mount(key, parameter)
            elif item.kind == CALL and (sibling := self._file.reference(item)):
                # As in `addAll(parent, newChild())`.
                self._mount(key, sibling, weak=True)

    def of_definition(self, definition: Definition) -> str:
        """Return the key that a decorated definition is registered on: that of its class's methods, or else its own."""
        if definition.kind != METHOD:
            return definition.symbol
        owner = definition.symbol.rpartition(".")[0]
        self._classes.add(owner)
        self._mount(owner, owner + _METHODS, weak=owner not in self.routers)
        return owner + _METHODS

    def read_inheritance(self) -> None:
        """Record what classes inherit: being a router, a parent's prefix, and a parent's handlers."""
        framework = self._framework
        constructors = {name for rule in framework.routers if not rule.on_router for name in rule.call}
        for node in self._file.syntax.captures["base"]:
            definition = self._file.definition_at(node)
            written = _CLASS_NAME.match(text_of(node))
            if definition is None or definition.kind != CLASS or written is None:
                continue
            heir, parent = definition.symbol, Reference(BY_NAME, written[0])
            if written[0].rpartition(".")[2] in constructors:
                self.routers.setdefault(heir, Router(heir, declared=True))
            elif heir in self.routers or heir in self._classes or re.fullmatch(framework.controllers, heir):
                self._mount(heir, heir + _METHODS, weak=heir not in self.routers)
                self._mount(heir + _METHODS, parent._replace(suffix=_METHODS).pack())
                if heir not in self.routers and any(rule.target == "class" for rule in framework.routers):
                    self._mount(parent.pack(), heir, weak=True)

    def _mount(self, parent: str, child: str, weak: bool = False) -> None:
        if parent != child:
            self.mounts[Mount(parent, child, weak)] = None


def _key_at(expression: Expression) -> str:
    return f"@{expression.node.start_byte}-{expression.node.end_byte}"


def _by_range(sites: list[Site]) -> dict[tuple[int, int], Site]:
    return {site.expression.node.byte_range: site for site in sites}


def _is_callee(child: Node, call: Expression) -> bool:
    return call.name_node is not None and child.start_byte <= call.name_node.start_byte and call.kind == CALL
