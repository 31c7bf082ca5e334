"""HTML, Astro and MDX pages. A page has no definitions: once it is covered, so is all that it uses."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from governance.code.comments import FENCED_CODE, file_markers
from governance.code.components import names_in
from governance.code.facts import EFFECT, MODULE, Facts, Import, Marker
from governance.code.languages import BY_EXTENSION, Language, javascript_requests
from governance.code.languages.javascript_requests import ModuleRequest
from governance.code.languages.node_modules import URL
from governance.code.normalise import Unparsable, source_of

_SCRIPT_TAG = re.compile(
    rb"<!--.*?-->|<script\b(?P<attributes>(?:[^>\"'/]|/(?!>)|\"[^\"]*\"|'[^']*')*+)(?:/>|>(?P<code>.*?)</script\s*>)",
    re.DOTALL | re.IGNORECASE,
)
_TYPE = re.compile(rb"""(?<![\w-])type\s*=\s*["']?([^\s"'>]*)""", re.IGNORECASE)
_CODE_TYPE = re.compile(rb"|module.*|.*(?:script|babel|jsx)", re.IGNORECASE)
# The path may stand inside a template's tag, as in `{% static "js/app.js" %}`.
_SOURCE = re.compile(rb"""(?<![\w-])src\s*=.*?([\w@~.:/-]+\.[mc]?[jt]sx?)(?![\w./-])""", re.DOTALL | re.IGNORECASE)
# As Django, Jinja and Nunjucks write it: `{% extends "base.html" %}`.
_OTHER_TEMPLATE = re.compile(rb"""\{%[-+]?\s*(?:extends|include|import|from)\s+["']([\w./-]+\.html)["']""")
_HANDLER = re.compile(rb"""=\s*(?:"([^"]*)"|'([^']*)')""")
_HANDLER_START = re.compile(rb"""\s(?:on[a-zA-Z]+|x-[\w:.-]+|@[\w.-]+|href(?==["']javascript:))\s*(?==)""")
_FRONT_MATTER = re.compile(rb"^---(.*?)^---", re.DOTALL | re.MULTILINE)
_ASTRO_START = re.compile(rb"(?:\s|<!--.*?-->)*+(?=---)", re.DOTALL)
_MDX_STATEMENT = re.compile(rb"^(?:import|export)[\s{*]", re.MULTILINE)
_MDX_LAYOUT = re.compile(rb"""---\n(?:(?!---).*\n)*?layout: *["']?([^\s"']+)""")
_FENCED_CODE = re.compile(FENCED_CODE.encode(), re.MULTILINE)


class _Script(NamedTuple):
    start: int
    code: bytes


def read_page(
    language: Language, source: bytes, foreign: Sequence[str], parse: Callable[[Language, bytes], Facts]
) -> Facts:
    """Return a page's facts. `parse` returns those of one script."""
    markers = []
    if foreign or b"@" in source:
        markers = file_markers(language.name, source, foreign)
    if language.name == "mdx":
        source = _FENCED_CODE.sub(lambda found: b"\n" * found.group().count(b"\n"), source)
    scripts = list(_scripts(language, source))
    imports = set(_script_sources(source))
    imports.update(Import(EFFECT, URL + name.decode()) for name in _OTHER_TEMPLATE.findall(source))
    uses: set[str] = set()
    members: set[str] = set()
    script_language = BY_EXTENSION["ts" if language.name == "astro" else "js"]
    for script in scripts:
        try:
            facts = parse(script_language, source_of(script.code))
        except (Unparsable, RecursionError):
            continue
        imports.update(item._replace(within=MODULE) for item in facts.imports if item.module)
        uses.update(_outside_names(facts))
        members.update(facts.members.split())
        if language.name == "astro":
            lines_above = source.count(b"\n", 0, script.start)
            inner = [_for_page(marker, lines_above) for marker in facts.markers]
            markers += [marker for marker in inner if marker not in markers]
    if language.name == "mdx":
        layout = _MDX_LAYOUT.match(source)
        if layout:
            imports.add(Import(EFFECT, layout[1].decode()))
    named = _names_in_markup(language, source, scripts)
    imported = {item.name for item in imports}
    uses.update(name for name in named if language.name == "html" or name.partition(".")[0] in imported)
    members.update(name.rpartition(".")[2] for name in named if "." in name)
    return Facts(
        imports=sorted(imports),
        markers=sorted(markers, key=lambda marker: marker.line),
        uses={MODULE: sorted(uses)},
        members=f" {' '.join(sorted(members))} ",
    )


def _scripts(language: Language, source: bytes) -> Iterator[_Script]:
    if language.name == "mdx":
        yield from _mdx_statements(source)
    elif language.name == "astro":
        yield from _astro_front_matter(source)
    for tag in _SCRIPT_TAG.finditer(source):
        code = tag["code"]
        if not code or not code.strip():
            continue
        script_type = _TYPE.search(tag["attributes"] or b"")
        if not script_type or _CODE_TYPE.fullmatch(script_type[1]):
            yield _Script(tag.start("code"), code)


def _astro_front_matter(source: bytes) -> Iterator[_Script]:
    start = _ASTRO_START.match(source)
    if not start:
        return
    front_matter = _FRONT_MATTER.search(source, start.end())
    if front_matter:
        yield _Script(front_matter.start(1), front_matter[1])


def _mdx_statements(source: bytes) -> Iterator[_Script]:
    """Yield each block of imports and exports. One ends at the first blank line outside brackets."""
    end = 0
    while found := _MDX_STATEMENT.search(source, end):
        start = found.start()
        end = source.find(b"\n\n", start)
        while end >= 0 and _is_open(source[start:end]):
            end = source.find(b"\n\n", end + 1)
        if end < 0:
            # Prose may start with "import" too, so what follows is still searched.
            yield _Script(start, source[start:])
            end = found.end()
        else:
            yield _Script(start, source[start:end])


def _is_open(code: bytes) -> bool:
    return sum(map(code.count, b"{([")) > sum(map(code.count, b"})]"))


def _script_sources(source: bytes) -> Iterator[Import]:
    for tag in _SCRIPT_TAG.finditer(source):
        found = _SOURCE.search(tag["attributes"] or b"")
        if found:
            yield Import(EFFECT, URL + found[1].decode())


def _outside_names(script: Facts) -> set[str]:
    """Return the names that a script uses and does not define, with the relative paths in its strings."""
    own = {definition.symbol for definition in script.definitions}.union(script.variables)
    own -= {item.name for item in script.imports if item.module}
    names: set[str] = set()
    for used in script.uses.values():
        names.update(name for name in used if name.partition(".")[0] not in own)
    # What it exports is used, as a page's layout is.
    names.update(item.member[0] for item in script.imports if item.member and not item.module)
    for texts in script.strings.values():
        for text in texts:
            if text.startswith(("./", "../")):
                names.add(ModuleRequest(javascript_requests.MODULE, (text,)).name)
    return names


def _names_in_markup(language: Language, source: bytes, scripts: list[_Script]) -> set[str]:
    """Return the names in a page's template. In plain HTML only event handlers hold any."""
    if language.name == "html":
        handlers = []
        for start in _HANDLER_START.finditer(source):
            value = _HANDLER.match(source, start.end())
            if value:
                handlers.append(value[1] or value[2] or b"")
        return set(names_in(b" ".join(handlers)))
    markup = bytearray(source)
    for script in scripts:
        if not _is_open(script.code):
            markup[script.start : script.start + len(script.code)] = b" " * len(script.code)
    return set(names_in(bytes(markup)))


def _for_page(marker: Marker, lines_above: int) -> Marker:
    """Return a script's marker as one that covers the whole page."""
    line = marker.line + lines_above
    return Marker(
        kind=marker.kind,
        ids=marker.ids,
        reason=marker.reason,
        line=line,
        column=marker.column,
        fault=marker.fault,
        units=(MODULE,),
    )
