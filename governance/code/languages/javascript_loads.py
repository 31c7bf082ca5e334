"""Reads the calls that load or start other files: by a glob, by a computed import, or by a path."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from governance.code.dialect import Header, field, text_of
from governance.code.languages.calls import arguments, calls, parts, tokens
from governance.code.languages.javascript_paths import HERE, UNKNOWN, PathReader, specifier, without_base
from governance.code.languages.javascript_requests import CONTEXT, GLOB, MODULE, PATH, ModuleRequest
from governance.code.syntax import Syntax

#: These take a script, whose extension may be left out.
_STARTERS = ("fork", "Worker", "SharedWorker", "execaNode")
#: These take commands or other text, in which only a word with an extension is a file.
_RUNNERS = (
    *("spawn", "spawnSync", "exec", "execSync", "execFile", "execFileSync", "execa", "execaSync", "Command"),
    *("importScripts", "addModule", "register", "loadFile", "Piscina", "setupPrimary"),
)
#: A file that has none of these words makes none of those calls.
_HINTS = (b"fork", b"Worker", b"spawn", b"exec", b"Deno.", b"importScripts", b"orklet", b"loadFile", b"Piscina")
_FILE = re.compile(r".*[^/]\.(?:[mc]?[jt]sx?|html?|py|sh|rb)")
_ALTERNATIVES = ("array", "object", "pair", "ternary_expression")
_MAX_DEPTH = 4

_Found = Iterator[tuple[Node, ModuleRequest]]


def read_loads(syntax: Syntax, header: Header) -> None:
    """Add a request to the header's uses for each such call."""
    source = syntax.source
    readers = []
    if any(map(_is_computed, syntax.captures["load"])):
        readers.append(_computed_imports)
    if b"import.meta" in source or b"require." in source or b"Astro.glob" in source:
        readers += [_globs, _contexts, _resolved]
    if b"import.meta" in source or b"__dirname" in source or b"__filename" in source:
        readers.append(_anchored_paths)
    if any(hint in source for hint in _HINTS):
        readers.append(_started)
    if not readers:
        return
    paths = PathReader(syntax.captures["constant"])
    for reader in readers:
        header.uses += [(node.start_byte, request.name) for node, request in reader(syntax, paths)]


def _is_computed(load: Node) -> bool:
    given = arguments(load)
    return bool(given) and given[0].type != "string"


def _computed_imports(syntax: Syntax, paths: PathReader) -> _Found:
    for call in filter(_is_computed, syntax.captures["load"]):
        argument = arguments(call)[0]
        if argument.type == "template_string" and "${" not in text_of(argument):
            continue
        for text in _texts(argument, paths):
            if text.startswith(UNKNOWN) or argument.type == "call_expression":
                yield from _path_request(call, text)
            else:
                yield call, ModuleRequest(MODULE, (specifier(text),))


def _resolved(syntax: Syntax, paths: PathReader) -> _Found:
    for _, call in calls(syntax, ("resolve", "resolveWeak")):
        given = arguments(call)
        if given and field(call, "function").startswith(("require.", "import.meta.")):
            yield call, ModuleRequest(MODULE, (specifier(paths.text(given[0])),))


def _globs(syntax: Syntax, paths: PathReader) -> _Found:
    for _, call in calls(syntax, ("glob", "globEager", "globEagerDefault")):
        given = arguments(call)
        if not given or not field(call, "function").startswith(("import.meta", "Astro.")):
            continue
        options = _options(given)
        literals = parts(given[0]) if given[0].type == "array" else [given[0]]
        patterns = [text_of(node)[1:-1] for node in literals if node.type.endswith("string")]
        if "base" in options:
            base = paths.text(options["base"]).rstrip("/")
            patterns = [_from_base(base, pattern) for pattern in patterns]
        member = paths.text(options.get("import"))
        yield call, ModuleRequest(GLOB, tuple(patterns), member if member.isidentifier() else "")


def _from_base(base: str, pattern: str) -> str:
    sign = "!" if pattern.startswith("!") else ""
    body = pattern.removeprefix("!")
    return f"{sign}{base}/{body}" if body.startswith(".") else pattern


def _contexts(syntax: Syntax, paths: PathReader) -> _Found:
    for _, call in calls(syntax, ("context", "webpackContext")):
        given = arguments(call)
        if not given or field(call, "function") not in ("require.context", "import.meta.webpackContext"):
            continue
        options = _options(given) or dict(zip(("folder", "recursive", "regExp"), given, strict=False))
        glob = "*" if text_of(options.get("recursive")) == "false" else "**/*"
        regex = field(paths.value(options["regExp"]), "pattern") if "regExp" in options else ""
        yield call, ModuleRequest(CONTEXT, (specifier(paths.text(given[0])), glob, regex))


def _options(given: list[Node]) -> dict[str, Node]:
    """Return the properties of the object that is a call's second argument."""
    if len(given) < 2 or given[1].type != "object":
        return {}
    pairs = (node for node in parts(given[1]) if node.type == "pair")
    return {field(pair, "key").strip("\"'"): parts(pair)[-1] for pair in pairs}


def _anchored_paths(syntax: Syntax, paths: PathReader) -> _Found:
    """Yield the paths of scripts that are built from the file's own place, wherever they are passed."""
    expressions = [call for _, call in calls(syntax, ("join", "resolve", "URL"))]
    for node in tokens(syntax, "__dirname"):
        while node.parent and node.parent.type in ("binary_expression", "template_substitution", "template_string"):
            node = node.parent
        expressions.append(node)
    for node in expressions:
        text = paths.text(node)
        if HERE in text and _FILE.fullmatch(text) and UNKNOWN not in specifier(text):
            yield node, ModuleRequest(MODULE, (specifier(text),))


def _started(syntax: Syntax, paths: PathReader) -> _Found:
    for name, call in calls(syntax, (*_STARTERS, *_RUNNERS)):
        for position, argument in enumerate(arguments(call)):
            is_script = name in _STARTERS and position == 0
            words = (word.strip("\"'") for text in _texts(argument, paths) for word in text.split())
            for word in words:
                if is_script or _FILE.fullmatch(word):
                    yield from _path_request(call, word)


def _path_request(call: Node, text: str) -> _Found:
    if HERE in text:
        yield call, ModuleRequest(MODULE, (specifier(text),))
        return
    path = without_base(specifier(text))
    if path and not path.startswith(UNKNOWN):
        yield call, ModuleRequest(PATH, (path,))


def _texts(node: Node, paths: PathReader, depth: int = 0) -> Iterator[str]:
    """Yield the text of an expression, or of each of its elements or branches."""
    value = paths.value(node)
    if value.type not in _ALTERNATIVES:
        yield paths.text(node)
    elif depth < _MAX_DEPTH:
        for part in parts(value):
            yield from _texts(part, paths, depth + 1)
