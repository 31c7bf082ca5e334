"""Reads the packages and imports of a Java, Kotlin or Scala file, and the use that no name spells out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from governance.code.dialect import Header, field, text_of
from governance.code.facts import STAR

if TYPE_CHECKING:
    from tree_sitter import Node

    from governance.code.syntax import Syntax

#: Stands before an import's name. An import need not hide its name's other meanings, so the dialect resolves it.
IMPORTED = "?"
#: Stands before a type's name, in the name declared by each file whose class is injected as that type.
#: Alone, it is declared by all such files, and used by the class that starts a component scan.
PROVIDES = "<provides>"
#: Declared by a file that has top-level operators or implicits, and used by each file that could apply them.
IMPLICIT = "<implicit>"

#: A position that is in no definition.
_TOP_LEVEL = -1
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_KEYWORDS = re.compile(r"^\s*(?:import|export)\s+(?:static\s)?|[;`]")
_CLAUSE = re.compile(r"([^,{]+)(?:\{([^}]*)\})?")
_RENAMED = re.compile(r"\s*=>\s*|\s+as\s+")
_WILDCARD = re.compile(r"[*_]|given(?:\s.*)?", re.DOTALL)
_JVM_NAME = re.compile(r'JvmName\s*\(\s*"(\w+)"')
_SCANS = re.compile(r"@(?:SpringBootApplication|ComponentScan)\b")
_CONFIGURES = re.compile(r"@(Configuration|(?:Rest)?ControllerAdvice|Aspect)\b")
_INJECTED = re.compile(
    r"@(?:\w+\.)*(?:Component|Service|Repository|Singleton|Named|Stateless|Stateful|AutoService|\w+Scoped)\b"
)


def read_header(syntax: Syntax) -> Header:
    header = Header()
    _read_packages(syntax, header)
    _read_imports(syntax, header)
    _read_providers(syntax, header)
    if syntax.language.name != "java":
        _read_top_level(syntax, header)
    return header


def _read_packages(syntax: Syntax, header: Header) -> None:
    """Read the file's package clauses.

    Scala's clauses nest, and each one opens its package. The namespace lists all that hold definitions.
    """
    packages: list[str] = []
    outer: list[tuple[int, str]] = []
    for node in sorted(syntax.captures["package"], key=lambda node: node.start_byte):
        body = node.parent and node.parent.child_by_field_name("body")
        outer = [(end, name) for end, name in outer if end > node.start_byte]
        name = ".".join([*(name for _, name in outer[-1:]), _compact(text_of(node))])
        outer.append((body.end_byte if body else len(syntax.source), name))
        packages = [*packages, name] if body else [name]
        header.quiet.append(node)
        header.add(node, IMPORTED + STAR, name)
    header.namespace = " ".join(packages)


def _read_imports(syntax: Syntax, header: Header) -> None:
    for node in syntax.captures["import"]:
        header.quiet.append(node)
        for name, full in _imported(text_of(node)):
            header.add(node, IMPORTED + name, full)
            # Operators and implicits are imported by a name that the code never writes again.
            unwritten = name != STAR and syntax.source.count(name.encode()) == 1
            may_be_implicit = {"scala": True, "kotlin": name[:1].islower()}.get(syntax.language.name)
            if node.type == "export_declaration" or (unwritten and may_be_implicit):
                header.uses.append((node.start_byte, full))


def _imported(statement: str) -> Iterator[tuple[str, str]]:
    """Yield each name with what it stands for, or `*` with what it opens."""
    for path, selectors in _CLAUSE.findall(_KEYWORDS.sub("", _COMMENT.sub(" ", statement))):
        prefix, _, last = path.rpartition(".")
        for selector in filter(None, map(str.strip, (selectors or last).split(","))):
            original, *alias = _RENAMED.split(selector)
            if _WILDCARD.fullmatch(original):
                yield STAR, _compact(prefix)
            elif alias != ["_"]:
                yield (alias or [original])[0], _compact(f"{prefix}.{original}").lstrip(".")


def _compact(dotted: str) -> str:
    return "".join(dotted.split()).replace("`", "").removeprefix("_root_.")


def _read_providers(syntax: Syntax, header: Header) -> None:
    """Record the types that each class is injected as.

    Code names an interface and a container supplies the class, so a type uses the classes injected as it.
    """
    for node in syntax.captures["class"]:
        name = node.child_by_field_name("name")
        if name is None or not _is_top_level(node.parent):
            continue
        before = node.prev_named_sibling
        start = (before if before and before.type == "annotated_expression" else node).start_byte
        applied = " ".join(text_of(n) for n in syntax.captures["applied"] if start <= n.start_byte < name.start_byte)
        header.uses.append((name.start_byte, PROVIDES + text_of(name)))
        if _SCANS.search(applied):
            header.uses.append((name.start_byte, PROVIDES))
        types = _CONFIGURES.findall(applied)
        if _INJECTED.search(applied):
            bases = (base for base in syntax.captures["base"] if node.start_byte < base.start_byte < node.end_byte)
            types += [found[0] for base in bases if (found := re.match(r"[\w.]+", text_of(base)))]
        for full in types:
            package, _, provided = full.rpartition(".")
            header.variables += [PROVIDES, PROVIDES + provided]
            header.add(node, PROVIDES + provided, "", (text_of(name),))
            if package:
                header.add(node, IMPORTED + provided, full)


def _read_top_level(syntax: Syntax, header: Header) -> None:
    """Read the functions and values that Kotlin and Scala have outside classes.

    Any `x.name` may call one as an extension.
    """
    captures = syntax.captures
    header.uses += [(node.start_byte, text_of(node)) for node in captures["selector"]]
    header.uses.append((_TOP_LEVEL, IMPLICIT))
    for node in captures["value"]:
        if node.parent and _is_top_level(node.parent.parent):
            header.variables.append(text_of(node))
    for node in captures["facade"]:
        header.variables += _JVM_NAME.findall(text_of(node))
    for node in captures["implicit"]:
        if node.parent and _is_top_level(node.parent.parent):
            header.variables.append(IMPLICIT)
            name = field(node.parent, "name")
            if name:
                header.uses.append((_TOP_LEVEL, name))
    for node in captures["string"]:
        # The Kotlin grammar leaves the name in "$name" as text.
        if syntax.source[node.start_byte - 1] == ord("$"):
            interpolated = re.match(r"\w+", text_of(node))
            if interpolated:
                header.uses.append((node.start_byte, interpolated[0]))
    for node in captures["text"]:
        class_name = re.fullmatch(r'"((?:\w+\.)+\w+)\$?"', text_of(node))
        if class_name:
            header.uses.append((node.start_byte, class_name[1]))


def _is_top_level(holder: Node | None) -> bool:
    while holder and holder.type in ("template_body", "package_clause", "package_object", "extension_definition"):
        holder = holder.parent
    return holder is None or holder.parent is None
