"""Which names each definition uses, once locals and imports are told apart from use."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tree_sitter import Node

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
        self._scopes = Spans(
            (node.start_byte, node.end_byte, (node, hides))
            for capture, hides in (("barrier", False), ("scope", True))
            for node in captures[capture]
        )
        self._declarations = Spans((n.start_byte, n.end_byte, n) for n in captures["declaration"])
        self._stretches: dict[bytes, set[tuple[int, int]]] = defaultdict(set)

    def is_top_level(self, position: int) -> bool:
        return self._scopes.at(position) is None

    def bind(self, name: bytes, position: int) -> None:
        scope, hides = self._scopes.at(position) or (None, False)
        if scope is None or not hides:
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
    """A file's facts, apart from its markers and its state."""
    captures = syntax.captures
    definitions = [definition for definition, _ in found]
    holders = Spans((d.start, d.end, d.symbol) for d in definitions)
    users = _users(definitions, parts) if parts else holders
    quiet = Spans((node.start_byte, node.end_byte, True) for node in header.quiet)
    functions = {d.symbol for d in definitions if d.kind in (FUNCTION, METHOD)}
    imports = [
        item._replace(within=holder) if (holder := holders.at(position)) in functions and holder else item
        for position, item in header.imports
    ]
    known = {item.name.encode() for _, item in found} | {item.name.encode() for item in imports}
    scopes = _Scopes(syntax)
    not_use = {item.name_node.start_byte for _, item in found}
    open_scope = dialect.sees_other_files(imports)

    variables = set(header.variables)
    outer = {node.text for node in captures["nonlocal"]}
    for node in captures["local"]:
        position, name = node.start_byte, node.text or b""
        if position in not_use or quiet.at(position):
            continue
        not_use.add(position)
        if scopes.is_top_level(position) or name in outer:
            variables.add(name.decode())
        elif open_scope or name in known:
            scopes.bind(name, position)
    for definition, item in found:
        if definition.symbol.rpartition(".")[0] in functions and definition.unit != definition.symbol:
            scopes.bind(item.name.encode(), item.node.start_byte - 1)
    not_use.update(node.start_byte for node in captures["skip"])

    references = captures["reference"]
    if not open_scope:
        references = [node for node in references if node.text in known]
    raw: dict[str, set[bytes]] = defaultdict(set)
    source, hidden, chain_at = syntax.source, scopes.hidden(), dialect.chain.match
    for node in references:
        position = node.start_byte
        if position in not_use or (source[position - 1] == _DOT and source[position - 2] != _DOT):
            continue
        stretches = hidden.get(node.text or b"")
        if not (stretches and stretches.at(position)) and not quiet.at(position):
            chain = chain_at(source, position)
            raw[users.at(position) or MODULE].add(chain.group() if chain else node.text or b"")
    uses = {holder: {_dotted(dialect, chain) for chain in chains} for holder, chains in raw.items()}
    for position, name_used in header.uses:
        uses.setdefault(users.at(position) or MODULE, set()).add(name_used)

    strings = _strings(captures["string"], users, quiet)
    _add_quoted_types(syntax, users, imports, strings, uses, definitions)
    return Facts(
        definitions=definitions,
        imports=sorted(set(imports)),
        uses={holder: sorted(chains) for holder, chains in uses.items()},
        strings={holder: sorted(texts) for holder, texts in strings.items()},
        bases=_bases(syntax, dialect, holders),
        variables=sorted(variables),
        members=_members(syntax, dialect, definitions, uses, strings),
        namespace=header.namespace or text_of(next(iter(captures["namespace"]), None)),
        runs=any(not holders.at(n.start_byte) and not quiet.at(n.start_byte) for n in captures["runs"]),
    )


def _users(definitions: Sequence[Definition], parts: Sequence[Part]) -> Spans[str]:
    """Return the definition or the registration that each position's names count for."""
    spans = [(start, end, part.name) for part in parts for start, end in part.spans]
    return Spans([*spans, *((definition.start, definition.end, definition.symbol) for definition in definitions)])


def _dotted(dialect: Dialect, chain: bytes) -> str:
    text = chain.decode(errors="replace")
    return text if text.isidentifier() else dialect.separator.sub(".", text)


def _strings(nodes: list[Node], holders: Spans[str], quiet: Spans[bool]) -> dict[str, set[str]]:
    strings: dict[str, set[str]] = defaultdict(set)
    for node in nodes:
        text = node.text or b""
        if _NAME_OR_PATH.fullmatch(text) and not quiet.at(position := node.start_byte):
            strings[holders.at(position) or MODULE].add(text.decode(errors="replace"))
    return strings


def _add_quoted_types(
    syntax: Syntax,
    holders: Spans[str],
    imports: list[Import],
    strings: dict[str, set[str]],
    uses: dict[str, set[str]],
    definitions: list[Definition],
) -> None:
    """A class may be named in quotes: in an annotation, or as in `cast("Page", x)`."""
    if not syntax.language.quotes_types:
        return
    for node in syntax.captures["annotation"]:
        uses.setdefault(holders.at(node.start_byte) or MODULE, set()).update(_DOTTED.findall(text_of(node)))
    classes = {d.symbol for d in definitions if d.kind == CLASS}
    classes.update(item.name for item in imports if item.name[:1].isupper())
    for holder, texts in strings.items():
        if named := texts & classes:
            uses.setdefault(holder, set()).update(named)


def _bases(syntax: Syntax, dialect: Dialect, holders: Spans[str]) -> dict[str, list[str]]:
    bases: dict[str, list[str]] = defaultdict(list)
    for node in syntax.captures["base"]:
        if chain := dialect.chain.match(syntax.source, node.start_byte):
            bases[holders.at(node.start_byte) or MODULE].append(_dotted(dialect, chain.group()))
    return dict(bases)


def _members(
    syntax: Syntax,
    dialect: Dialect,
    definitions: list[Definition],
    uses: dict[str, set[str]],
    strings: dict[str, set[str]],
) -> str:
    # One pattern for each separator: a regex that starts with a literal is several times quicker.
    found = (member.findall(syntax.source) for member in _MEMBERS)
    names = set(b" ".join(set().union(*found)).decode(errors="replace").split())
    implicit_self = dialect.implicit_self
    names.update(map(text_of, syntax.captures["member"]))
    methods = {definition.name for definition in definitions if definition.kind == METHOD}
    for holder, chains in uses.items():
        names |= chains - {holder.rpartition(".")[2]} if implicit_self else chains & methods
    for texts in strings.values():
        names.update(filter(str.isidentifier, texts))
    return f" {' '.join(sorted(names))} "
