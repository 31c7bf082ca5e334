"""Reads the Python types and ORM models that are named in quotes."""

import re

from tree_sitter import Node

from governance.code.dialect import Header, field, text_of
from governance.code.facts import STAR
from governance.code.languages.calls import arguments, calls, descendants
from governance.code.languages.python_names import MODEL
from governance.code.syntax import Syntax

_DOTTED = re.compile(r"[^\W\d]\w*(?:\.\w+)*")
# Names with punctuation between them. Prose fails at its second word.
_TYPE_EXPRESSION = re.compile(rb"""[\s*(]*+[\w.]++(?:\s*+[\[\]|,()][\s\[\]|,()"'*]*+[\w.]*+["']?)*+\s*""")
_PARTS_OF_TYPES = (
    *("string", "concatenated_string", "tuple", "list", "dictionary", "pair", "binary_operator"),
    *("parenthesized_expression", "keyword_argument", "argument_list"),
)
_TAKE_TYPES = (
    *("cast", "TypeVar", "ParamSpec", "TypeVarTuple", "NewType", "ForwardRef", "TypeAliasType", "assert_type"),
    *("NamedTuple", "TypedDict", "TypeAdapter"),
)
_GENERIC = re.compile(r"(?:\w+\.)*(?:_?[A-Z]\w*[a-z]\w*|list|dict|set|frozenset|tuple|type|deque|defaultdict)")
_RELATIONS = ("relationship", "Relationship")
_FIELDS = ("ForeignKey", "OneToOneField", "ManyToManyField", "ForeignKeyField", "GenericRelation", "ParentalKey")
_MODEL_NAME = re.compile(r"(?:\w+\.)?\w+")
_CLASS_NAME = re.compile(r"\b_?[A-Z]\w*")
_MAPPED = re.compile(rb"Mapped\[([^=\n]*)")


def read_quoted_types(syntax: Syntax, header: Header) -> None:
    """Add the names in each string that stands where a type does to the header's uses."""
    known = {item.name for _, item in header.imports}
    known.update(field(node, "name") for node in syntax.captures["class"])
    for node in syntax.captures["string"]:
        text = node.text or b""
        if not _TYPE_EXPRESSION.fullmatch(text):
            continue
        names = _DOTTED.findall(text.decode())
        names = [name for name in names if STAR in known or name.partition(".")[0] in known]
        if names and _is_type(node):
            header.uses += [(node.start_byte, name) for name in names]


def _is_type(string: Node) -> bool:
    node = string
    while node.parent and node.parent.type in _PARTS_OF_TYPES:
        node = node.parent
    parent = node.parent
    if parent is None:
        return False
    if parent.type == "subscript":
        generic = field(parent, "value")
        return bool(_GENERIC.fullmatch(generic)) and not generic.endswith("Literal")
    if parent.type == "call":
        return field(parent, "function").rpartition(".")[2] in _TAKE_TYPES
    if parent.type == "assignment":
        return "TypeAlias" in field(parent, "type")
    return parent.type == "type"


def read_models(syntax: Syntax, header: Header) -> None:
    """Add the models that SQLAlchemy and Django look up by name, with no import, to the header's uses."""
    source = syntax.source
    found: list[tuple[int, str]] = []
    if b"elationship" in source:
        for _, call in calls(syntax, _RELATIONS):
            texts = [text_of(node) for node in descendants(call) if node.type == "string_content"]
            found += [(call.start_byte, name) for name in _CLASS_NAME.findall(" ".join(texts))]
        for mapped in _MAPPED.finditer(source):
            quoted = " ".join(re.findall(r"""["']([^"']*)["']""", mapped[1].decode()))
            found += [(mapped.start(), name) for name in _CLASS_NAME.findall(quoted)]
    if b"Field" in source or b"Key(" in source or b"GenericRelation" in source:
        for _, call in calls(syntax, _FIELDS):
            found += [(call.start_byte, name) for name in _model_arguments(call, 1, ("to", "through"))]
    for _, call in calls(syntax, ("get_model",)):
        names = _model_arguments(call, 2, ("app_label", "model_name"))
        found.append((call.start_byte, ".".join(names)))
    header.uses += [(position, MODEL + name) for position, name in found if _MODEL_NAME.fullmatch(name)]


def _model_arguments(call: Node, count: int, keywords: tuple[str, ...]) -> list[str]:
    """Return the strings among a call's first `count` arguments, and then those that it gives for the keywords."""
    given = arguments(call)
    by_keyword = {field(node, "name"): node for node in given if node.type == "keyword_argument"}
    values = [by_keyword[keyword].named_children[-1] for keyword in keywords if keyword in by_keyword]
    return [text_of(node).strip("\"'") for node in (*given[:count], *values) if node.type == "string"]
