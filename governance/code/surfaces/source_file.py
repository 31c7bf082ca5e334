"""One parsed file, as the rules of every framework see it."""

import re
from collections.abc import Sequence
from functools import cached_property

from tree_sitter import Node

from governance.code.dialect import Declared, Header
from governance.code.facts import MODULE, Definition
from governance.code.spans import Spans
from governance.code.surfaces.expressions import Expression
from governance.code.surfaces.model import BY_MEMBER, BY_MODULE, BY_NAME, Part, Reference
from governance.code.surfaces.node_types import CALL, MEMBER, NAME, node_types
from governance.code.surfaces.variables import Binding, Variables
from governance.code.syntax import Syntax

_SELF = ("self", "this", "$this", "Self", "cls")
_GO_VERSION = re.compile(r"/v\d+$")
_DEFAULT_EXPORT = re.compile(rb"export\s+default\b|module\.exports\s*=")


class SourceFile:
    def __init__(self, syntax: Syntax, header: Header, found: Sequence[tuple[Definition, Declared]]):
        self.syntax = syntax
        self.imports = [item for _, item in header.imports]
        self._header = header
        self.types = node_types(syntax.language.name)
        self.variables = Variables(syntax, self.types)
        self.definitions = [(definition, declared.node) for definition, declared in found if not definition.test]
        self._found = found
        #: By the byte at which each registration's name stands, so that frameworks which match the same one share it.
        self.parts: dict[int, Part] = {}

    def expression(self, node: Node) -> Expression:
        return Expression(node, self.types)

    @cached_property
    def text(self) -> str:
        return self.syntax.source.decode()

    @cached_property
    def _definitions_at(self) -> Spans[Definition]:
        return Spans((definition.start, definition.end, definition) for definition, _ in self._found)

    def definition_at(self, node: Node) -> Definition | None:
        """Return the innermost definition around a node. A decorator is inside what it decorates."""
        return self._definitions_at.at(node.start_byte)

    def symbol_at(self, node: Node) -> str:
        definition = self.definition_at(node)
        return definition.symbol if definition else MODULE

    def heading_of(self, definition: Definition) -> str:
        """Return the text of a definition up to the end of the line that names it, with its decorators."""
        lines = self.syntax.source[definition.start : definition.end].split(b"\n")
        return b"\n".join(lines[: definition.line - definition.first_line + 1]).decode(errors="replace")

    def owner_of(self, node: Node) -> str:
        """Return the name by which another file reaches a node: its definition's, or that of the default export."""
        if symbol := self.symbol_at(node):
            return symbol
        statement = node
        while statement.parent and statement.parent.parent:
            statement = statement.parent
        return "default" if _DEFAULT_EXPORT.match(self.syntax.source, statement.start_byte) else MODULE

    @cached_property
    def imported_names(self) -> dict[str, tuple[str, ...]]:
        """For each imported name, its module and then the members that it stands for."""
        names: dict[str, tuple[str, ...]] = {}
        for item in self.imports:
            if item.module == "/":
                # Python's `import a.b`.
                names[item.name] = item.member
            elif item.name == "?":
                # A Go package that goes by its own name.
                names[_GO_VERSION.sub("", item.module).rpartition("/")[2]] = (item.module,)
            elif item.module:
                names[item.name] = (item.module, *item.member)
        return names

    def binding(self, name: Expression) -> Binding | None:
        """Return what a name is bound to, unless it is an import or a definition, which linking resolves."""
        if name.kind == MEMBER and name.dotted.partition(".")[0] in self.imported_names:
            return None
        binding = self.variables.lookup(name)
        if binding is None or binding.value is None:
            return binding
        definition = self.definition_at(binding.node)
        is_definition = definition is not None and definition.start == binding.node.start_byte
        is_import = binding.value.loaded_module and name.name in self.imported_names
        return None if is_import or (is_definition and binding.value.kind != CALL) else binding

    def reference(self, expression: Expression, suffix: str = "") -> str | None:
        """Return a packed reference to what a name means, or to what a call calls."""
        scope = self.symbol_at(expression.node)
        if module := expression.loaded_module:
            member = expression.name if expression.receiver and expression.name not in ("then", "catch") else ""
            return Reference(BY_MODULE, module, scope, member, suffix).pack()
        if not expression.name:
            return None
        receiver = expression.receiver
        if receiver and (hint := self._class_of(receiver)) is not None:
            return Reference(BY_MEMBER, hint, scope, expression.name, suffix).pack()
        return Reference(BY_NAME, expression.dotted, scope, "", suffix).pack()

    def _class_of(self, instance: Expression) -> str | None:
        """Return the name of an object's type or constructor, or else its own. None if it is a module or a class."""
        if instance.kind == CALL:
            return instance.dotted or instance.name
        if instance.source in _SELF:
            return self.symbol_at(instance.node).partition(".")[0]
        if binding := self.binding(instance):
            value = binding.value
            if value and value.name == "new" and value.items:
                value = value.items[0]
            maker = binding.type or value
            return (maker.dotted if maker else "") or instance.name
        head = [instance, *instance.receivers()][-1]
        is_local = head.kind != NAME or head.source in _SELF or self.binding(head) is not None
        return instance.name if is_local else None

    def class_name(self, expression: Expression) -> str:
        """Return the class that PHP's `Name::class` names. Empty for anything else."""
        if expression.name != "class" or expression.receiver is None:
            return ""
        return self.full_name(expression.receiver.node) or expression.receiver.source

    def full_name(self, node: Node) -> str:
        """Return the name that the language's own reader found at a node, with its namespace."""
        return self._full_names.get(node.start_byte, "")

    @cached_property
    def _full_names(self) -> dict[int, str]:
        return dict(self._header.uses)

    def add_part(self, at: Node, code: Sequence[Node], lines: Sequence[tuple[int, int]] = ()) -> str:
        """Set some code apart from the definition that holds it, and return the part's name."""
        part = self.parts.get(at.start_byte)
        if part is None:
            holder = self.symbol_at(at)
            name = f"{holder}.<{len(self.parts) + 1}>".lstrip(".")
            part = Part(name, holder, (), ())
        spans = tuple(dict.fromkeys([*part.spans, *(node.byte_range for node in code)]))
        self.parts[at.start_byte] = part._replace(spans=spans, lines=tuple(dict.fromkeys([*part.lines, *lines])))
        return part.name


def lines_of(node: Node) -> tuple[int, int]:
    return node.start_point[0] + 1, node.end_point[0] + 1
