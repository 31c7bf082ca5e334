"""Which names each definition uses, once locals and imports are told apart from use."""

import re
from collections import defaultdict
from collections.abc import Sequence

from governance.code.dialect import Declared, Dialect, Header, text_of
from governance.code.facts import CLASS, FUNCTION, METHOD, MODULE, Definition, Facts, Import
from governance.code.spans import Spans
from governance.code.surfaces.model import Part
from governance.code.syntax import Syntax

_MEMBERS = [re.compile(separator + rb"([A-Za-z_$\x80-\xff][\w$\x80-\xff]*)") for separator in (rb"\.", b"->", b"::")]
_NAME_OR_PATH = re.compile(rb"[\w$.\x80-\xff][\w$.:/\\\x80-\xff-]{1,200}")
_DOTTED = re.compile(r"[^\W\d]\w*(?:\.\w+)*")
_DOT = ord(".")


class _Scopes:
    """Where each local name hides the module's name."""

    def __init__(self, syntax: Syntax) -> None:
        captures = syntax.captures
        # A barrier, such as a Python class body, holds names that the functions inside it do not see.
        barriers = [(node.start_byte, node.end_byte, (node, False)) for node in captures["barrier"]]
        scopes = [(node.start_byte, node.end_byte, (node, True)) for node in captures["scope"]]
        #: Each scope's node, and whether its names hide the module's.
        self._scopes = Spans(barriers + scopes)
        self._declarations = Spans((node.start_byte, node.end_byte, node) for node in captures["declaration"])
        self._stretches: dict[bytes, set[tuple[int, int]]] = defaultdict(set)

    def is_top_level(self, position: int) -> bool:
        return self._scopes.at(position) is None

    def bind(self, name: bytes, position: int) -> None:
        innermost = self._scopes.at(position)
        if innermost is None:
            return
        scope, hides = innermost
        if not hides:
            return
        # Default values are read outside the body, and `x := x()` reads the outer x.
        start = (scope.child_by_field_name("body") or scope).start_byte
        declaration = self._declarations.at(position)
        if declaration and declaration.start_byte >= scope.start_byte:
            start = declaration.end_byte
        self._stretches[name].add((start, scope.end_byte))

    def hidden(self) -> dict[bytes, Spans[bool]]:
        return {name: Spans((*span, True) for span in spans) for name, spans in self._stretches.items()}


def read_uses(
    syntax: Syntax,
    dialect: Dialect,
    header: Header,
    found: Sequence[tuple[Definition, Declared]],
    parts: Sequence[Part],
) -> Facts:
    """Return a file's facts, apart from its markers and its state."""
    return _UseReader(syntax, dialect, header, found=found, parts=parts).read()


class _UseReader:
    def __init__(
        self,
        syntax: Syntax,
        dialect: Dialect,
        header: Header,
        found: Sequence[tuple[Definition, Declared]],
        parts: Sequence[Part],
    ) -> None:
        self._syntax = syntax
        self._dialect = dialect
        self._header = header
        self._found = found
        self._definitions = [definition for definition, _ in found]
        self._functions = {item.symbol for item in self._definitions if item.kind in (FUNCTION, METHOD)}
        #: The definition around each position.
        self._holders = Spans((item.start, item.end, item.symbol) for item in self._definitions)
        #: The definition or the registration that each position's names count for.
        self._users = _users(self._definitions, parts) if parts else self._holders
        self._quiet = Spans((node.start_byte, node.end_byte, True) for node in header.quiet)
        self._imports = self._read_imports()
        self._known_names = {declared.name.encode() for _, declared in found}
        self._known_names.update(item.name.encode() for item in self._imports)
        self._sees_other_files = dialect.sees_other_files(self._imports)
        self._scopes = _Scopes(syntax)
        #: The positions of names that are no use of anything, such as those being declared.
        self._not_uses = {declared.name_node.start_byte for _, declared in found}

    def read(self) -> Facts:
        variables = self._bind_locals()
        self._bind_nested_definitions()
        self._not_uses.update(node.start_byte for node in self._syntax.captures["skip"])
        uses = self._read_references()
        strings = self._read_strings()
        if self._syntax.language.quotes_types:
            self._add_quoted_types(uses, strings)
        return Facts(
            definitions=self._definitions,
            imports=sorted(set(self._imports)),
            uses={user: sorted(chains) for user, chains in uses.items()},
            strings={user: sorted(texts) for user, texts in strings.items()},
            bases=self._read_bases(),
            variables=sorted(variables),
            members=self._read_members(uses, strings),
            namespace=self._read_namespace(),
            runs=self._top_level_runs(),
        )

    def _read_imports(self) -> list[Import]:
        """Return the header's imports, each with the function that holds it."""
        imports = []
        for position, item in self._header.imports:
            holder = self._holders.at(position)
            if holder and holder in self._functions:
                item = item._replace(within=holder)
            imports.append(item)
        return imports

    def _bind_locals(self) -> set[str]:
        """Bind each local name in its scope, and return the module's variables."""
        captures = self._syntax.captures
        variables = set(self._header.variables)
        nonlocals = {node.text for node in captures["nonlocal"]}
        for node in captures["local"]:
            position = node.start_byte
            if position in self._not_uses or self._quiet.at(position):
                continue
            self._not_uses.add(position)
            name = node.text or b""
            if self._scopes.is_top_level(position) or name in nonlocals:
                variables.add(name.decode())
            elif self._sees_other_files or name in self._known_names:
                self._scopes.bind(name, position)
        return variables

    def _bind_nested_definitions(self) -> None:
        """Bind the name of each definition inside a function as a local of that function."""
        for definition, declared in self._found:
            parent = definition.symbol.rpartition(".")[0]
            if parent in self._functions and definition.unit != definition.symbol:
                just_outside = declared.node.start_byte - 1
                self._scopes.bind(declared.name.encode(), just_outside)

    def _read_references(self) -> dict[str, set[str]]:
        """Return the dotted names that each symbol uses."""
        references = self._syntax.captures["reference"]
        if not self._sees_other_files:
            references = [node for node in references if node.text in self._known_names]

        # This loop runs for every name in the file, so it reads locals only and leaves the names as bytes.
        source, not_uses, quiet, users = self._syntax.source, self._not_uses, self._quiet, self._users
        hidden = self._scopes.hidden()
        chain_at = self._dialect.chain.match
        chains: dict[str, set[bytes]] = defaultdict(set)
        for node in references:
            position = node.start_byte
            is_member = source[position - 1] == _DOT and source[position - 2] != _DOT
            if is_member or position in not_uses:
                continue
            name = node.text or b""
            stretches = hidden.get(name)
            is_local = stretches and stretches.at(position)
            if is_local or quiet.at(position):
                continue
            chain = chain_at(source, position)
            chains[users.at(position) or MODULE].add(chain.group() if chain else name)

        uses = {}
        for user, raw_chains in chains.items():
            uses[user] = {_dotted(self._dialect, raw) for raw in raw_chains}
        for position, dotted in self._header.uses:
            uses.setdefault(users.at(position) or MODULE, set()).add(dotted)
        return uses

    def _read_strings(self) -> dict[str, set[str]]:
        """Return each symbol's strings that could be a name or a path."""
        strings: dict[str, set[str]] = defaultdict(set)
        for node in self._syntax.captures["string"]:
            text = node.text or b""
            if _NAME_OR_PATH.fullmatch(text) and not self._quiet.at(node.start_byte):
                user = self._users.at(node.start_byte) or MODULE
                strings[user].add(text.decode(errors="replace"))
        return strings

    def _add_quoted_types(self, uses: dict[str, set[str]], strings: dict[str, set[str]]) -> None:
        """Add the classes that are named in quotes: in an annotation, or as in `cast("Page", x)`."""
        for node in self._syntax.captures["annotation"]:
            user = self._users.at(node.start_byte) or MODULE
            uses.setdefault(user, set()).update(_DOTTED.findall(text_of(node)))
        classes = {definition.symbol for definition in self._definitions if definition.kind == CLASS}
        classes.update(item.name for item in self._imports if item.name[:1].isupper())
        for user, texts in strings.items():
            named = texts & classes
            if named:
                uses.setdefault(user, set()).update(named)

    def _read_bases(self) -> dict[str, list[str]]:
        bases: dict[str, list[str]] = {}
        for node in self._syntax.captures["base"]:
            chain = self._dialect.chain.match(self._syntax.source, node.start_byte)
            if chain:
                holder = self._holders.at(node.start_byte) or MODULE
                bases.setdefault(holder, []).append(_dotted(self._dialect, chain.group()))
        return bases

    def _read_members(self, uses: dict[str, set[str]], strings: dict[str, set[str]]) -> str:
        """Return every name that could be a method's, with a space on both sides."""
        accessed: set[bytes] = set()
        # One pattern for each separator: a regex that starts with a literal is several times quicker.
        for pattern in _MEMBERS:
            accessed.update(pattern.findall(self._syntax.source))
        names = set(b" ".join(accessed).decode(errors="replace").split())
        names.update(map(text_of, self._syntax.captures["member"]))
        methods = {definition.name for definition in self._definitions if definition.kind == METHOD}
        for user, chains in uses.items():
            if self._dialect.implicit_self:
                own_name = user.rpartition(".")[2]
                names |= chains - {own_name}
            else:
                names |= chains & methods
        for texts in strings.values():
            names.update(filter(str.isidentifier, texts))
        return f" {' '.join(sorted(names))} "

    def _read_namespace(self) -> str:
        nodes = self._syntax.captures["namespace"]
        if nodes and not self._header.namespace:
            return text_of(nodes[0])
        return self._header.namespace

    def _top_level_runs(self) -> bool:
        for node in self._syntax.captures["runs"]:
            if not self._holders.at(node.start_byte) and not self._quiet.at(node.start_byte):
                return True
        return False


def _users(definitions: Sequence[Definition], parts: Sequence[Part]) -> Spans[str]:
    """Return the definition or the registration that each position's names count for."""
    spans = []
    for part in parts:
        spans += [(start, end, part.name) for start, end in part.spans]
    spans += [(definition.start, definition.end, definition.symbol) for definition in definitions]
    return Spans(spans)


def _dotted(dialect: Dialect, chain: bytes) -> str:
    text = chain.decode(errors="replace")
    return text if text.isidentifier() else dialect.separator.sub(".", text)
