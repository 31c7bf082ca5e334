"""Finds the places in a file that a framework's rules match, and reads values from them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from governance.code.dialect import text_of
from governance.code.facts import CLASS, Definition
from governance.code.surfaces.expressions import Expression
from governance.code.surfaces.framework import Framework, FrameworkRule, renamed
from governance.code.surfaces.mentions import Mentions
from governance.code.surfaces.node_types import CALL, LIST, MAP, MEMBER, NAME
from governance.code.surfaces.source_file import SourceFile

_INDEX = re.compile(r"-?\d+")


class Site(NamedTuple):
    rule: FrameworkRule
    expression: Expression
    #: What a decorator decorates, or the definition that the rule matched.
    definition: Definition | None = None


class Sites:
    """The matches of one framework in one file."""

    def __init__(self, file: SourceFile, framework: Framework, mentions: Mentions) -> None:
        self._file = file
        self._framework = framework
        self._mentions = mentions

    def matching(self, rules: Sequence[FrameworkRule]) -> list[Site]:
        """Return each place with the first rule that matches it."""
        sites: dict[tuple[int, int], Site] = {}
        for rule in rules:
            for site in self._candidates(rule):
                if site.expression.node.byte_range not in sites and self._meets_conditions(site):
                    sites[site.expression.node.byte_range] = site
        return list(sites.values())

    def _candidates(self, rule: FrameworkRule) -> Iterator[Site]:
        mentions = self._mentions
        if rule.call or rule.decorator or rule.type:
            yield from sorted(self._calls(rule), key=lambda site: site.expression.node.byte_range)
        if rule.base or rule.definition:
            for definition, node in mentions.definitions(rule):
                yield Site(rule, self._file.expression(node), definition)
        if rule.statement:
            yield from self._statements(rule)
        if rule.entry and (mentions.imported or not mentions.checks_imports):
            yield from self._entries(rule)
        if rule.table:
            yield from self._tables(rule)

    def _calls(self, rule: FrameworkRule) -> Iterator[Site]:
        for expression in self._mentions.named(rule.call, rule.on_router):
            if expression.kind == CALL and not expression.is_decorator:
                yield Site(rule, expression)
        for expression in self._mentions.named(rule.type, rule.on_router):
            if expression.kind != CALL:
                yield Site(rule, expression)
        for expression in self._mentions.named(rule.decorator, rule.on_router):
            if site := self._decorator(rule, expression):
                yield site

    def _decorator(self, rule: FrameworkRule, expression: Expression) -> Site | None:
        """Return the site of a decorator that stands above a definition, or is applied by hand as in `d(a)(f)`."""
        if not expression.is_decorator:
            return Site(rule, expression) if expression.applied_to else None
        definition = self._file.definition_at(expression.node)
        if definition is None or expression.line > definition.line:
            return None
        return Site(rule, expression, definition)

    def _statements(self, rule: FrameworkRule) -> Iterator[Site]:
        if re.search(rule.statement, self._file.text):
            for node in self._file.syntax.root.named_children:
                if re.match(rule.statement, text_of(node)):
                    yield Site(rule, self._file.expression(node))

    def _entries(self, rule: FrameworkRule) -> Iterator[Site]:
        for key in rule.entry:
            for token in self._file.variables.tokens(key):
                if entry := self._map_keyed_by(self._file.expression(token)):
                    yield Site(rule, entry)

    def _tables(self, rule: FrameworkRule) -> Iterator[Site]:
        """Yield each item of a table of surfaces, or a table of routers whole."""
        for name in rule.table:
            for table in filter(None, (binding.value for binding in self._file.variables.bindings(name))):
                if not rule.kind:
                    yield Site(rule, table)
                elif table.is_map:
                    yield from (Site(rule, table.of(key.node.parent or key.node)) for key, _ in table.pairs)
                else:
                    yield from (Site(rule, item) for item in table.items)

    def _map_keyed_by(self, word: Expression) -> Expression | None:
        """Return the map that has the word as a key, with or without quotes."""
        node = word.node
        for _ in range(3):
            node = node.parent or node
            holder = word.of(node)
            if holder.kind in (MAP, LIST):
                keys = (key.node for key, _ in holder.pairs)
                return holder if any(key.start_byte <= word.node.start_byte < key.end_byte for key in keys) else None
        return None

    def _meets_conditions(self, site: Site) -> bool:
        rule, around = site.rule, self._file.definition_at(site.expression.node)
        if around and around.test:
            return False
        if rule.target and site.definition and (site.definition.kind == CLASS) != (rule.target == "class"):
            return False
        required = all(self._holds(site, selector, pattern) for selector, pattern in rule.where.items())
        return required and not any(self._holds(site, selector, pattern) for selector, pattern in rule.unless.items())

    def _holds(self, site: Site, selector: str, pattern: str) -> bool:
        if selector == "file":
            return re.search(pattern, self._file.text) is not None
        if selector in ("heading", "class_heading") and site.definition:
            owner = site.definition.symbol.rpartition(".")[0]
            owners = [definition for definition, _ in self._file.definitions if definition.symbol == owner]
            definitions = [site.definition] if selector == "heading" else owners
            return any(re.search(pattern, self._file.heading_of(definition)) for definition in definitions)
        return any(re.search(pattern, value.source) for value in self.select(site, [selector]))

    def select(self, site: Site, selectors: Iterable[str]) -> list[Expression]:
        """Return the values of the first selector that finds any."""
        for selector in selectors:
            values = [site.expression]
            for step in selector.split("."):
                values = [found for value in values for found in self._step(site, value, step)]
            if values:
                return values
        return []

    def _step(self, site: Site, value: Expression, step: str) -> list[Expression]:
        if step == "self":
            return [value]
        if step in ("callee", "first_callee"):
            calls = [link for link in (value, *value.receivers()) if link.kind == CALL] or [value]
            name = calls[0 if step == "callee" else -1].name_node
            return [value.of(name)] if name else []
        if value.kind in (NAME, MEMBER) and (binding := self._file.binding(value)) and binding.value:
            value = binding.value
        if step == "first_key":
            return [key for key, _ in value.pairs[:1]]
        if step == "*":
            return value.items
        if _INDEX.fullmatch(step):
            return [value.items[int(step)]] if -len(value.items) <= int(step) < len(value.items) else []
        if step in value.keywords:
            return [value.keywords[step]]
        if value.node != site.expression.node:
            return [value] if value.name == step else []
        return self._beside(site, step)

    def _beside(self, site: Site, word: str) -> list[Expression]:
        """Return what goes by a name beside a site: a later call, another decorator, or a field that is set."""
        file, expression = self._file, site.expression
        if word.encode() not in file.syntax.source:
            return []
        if site.definition:
            if expression.is_decorator:
                mentions = (item for item in file.variables.mentions(word) if item.is_decorator)
                return [item for item in mentions if file.definition_at(item.node) == site.definition]
            bindings = file.variables.bindings(word)
            return [item.value for item in bindings if item.value and file.definition_at(item.node) == site.definition]
        calls = self._own_calls(expression)
        binding = file.variables.binding_of(expression)
        if binding and len(calls) == len(list(expression.followers())):
            for mention in file.variables.uses_of(binding):
                calls += self._own_calls(mention)
            for field in file.variables.bindings(word):
                held = field.holder and file.variables.lookup(field.holder)
                if field.value and held and held.node == binding.node:
                    return [field.value]
        return [call for call in calls if call.name == word][:1]

    def _own_calls(self, expression: Expression) -> list[Expression]:
        """Return the later calls of a chain, up to one that starts a subcommand."""
        nesting = {name for rule in self._framework.surfaces if rule.nests for name in rule.call}
        return list(takewhile(lambda call: call.name not in nesting, expression.followers()))

    def texts(self, site: Site, selectors: Iterable[str]) -> list[str]:
        """Return the strings that the selectors find, after the rule's replacements. A list gives each of its own."""
        for selector in selectors:
            values = [item for value in self.select(site, [selector]) for item in flattened(value)]
            texts = [text for value in values if (text := self._file.variables.text(value)) is not None]
            if texts:
                return [renamed(text, site.rule.rename) for text in texts]
        return []

    def paths(self, site: Site) -> list[str]:
        """Return a site's paths or names, which may default to one made from its definition's name."""
        if texts := self.texts(site, site.rule.path):
            return texts
        name = site.definition.name if site.definition else ""
        if site.expression.applied_to and site.expression.applied_to.items:
            name = site.expression.applied_to.items[0].name
        return [renamed(site.rule.default_path.replace("{name}", name), site.rule.rename)]


def flattened(value: Expression) -> list[Expression]:
    """Return a list's items, or else the value alone. Go writes a list like a call with no name."""
    is_list = value.kind == LIST or (value.kind == CALL and not value.name and not value.inner_call)
    return [inner for item in value.items for inner in flattened(item)] if is_list else [value]
