"""Places the rows of JUnit and PHPUnit, whose tests are methods of a class."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from governance.code.facts import CLASS, Definition
from governance.code.paths import nearest
from governance.trace.results.calls import ANY, unescaped
from governance.trace.results.files import Files, Origin, Spot, family_of, lines_named, stem_of
from governance.trace.results.junit import ReportRow
from governance.trace.results.titles import fits

#: What Gradle and Surefire call the failure of a class's own set-up or teardown.
_CLASS_FAILURES = ("", "initializationError", "executionError", "classMethod")
#: What may follow a method's name: its parameters, the number of a run, or the name of a data set.
_AFTER_NAME = re.compile(r"$|[(\[{]| with data set ")
_STRING = r'"((?:[^"\\]|\\.)*)"'
_STRINGS = rf"((?:{_STRING}[\s+]*)+)"
_DISPLAY_NAME = re.compile(rf"@(?:[\w.]+\.)?DisplayName\s*\(\s*(?:value\s*=\s*)?{_STRINGS}")
_NAME_ARGUMENT = re.compile(rf"@(?:[\w.]+\.)?(?:ParameterizedTest|RepeatedTest)\s*\([^)\"]*name\s*=\s*{_STRINGS}")
#: The annotations that make several cases of one method, and how each names them by default.
_TEMPLATES = {
    "ParameterizedTest": "[{index}] {arguments}",
    "RepeatedTest": "repetition {0} of {1}",
    "TestFactory": "{0}",
}
_TEMPLATE = re.compile(rf"@(?:[\w.]+\.)?({'|'.join(_TEMPLATES)})\b")


class _Method(NamedTuple):
    origin: Origin
    name: str
    lines: range
    display_name: str
    #: The names of its cases, if it makes several.
    pattern: str


class Classes:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._methods: dict[Origin, list[_Method]] = {}

    def jvm_spots(self, row: ReportRow) -> Iterator[Spot]:
        """Yield the places of a row that names a class of Java, Kotlin or Scala."""
        for qualified in (row.classname, row.suite):
            outermost, *nested = qualified.split("$")
            package, _, name = outermost.rpartition(".")
            paths = self._declaring(package, name)
            for path in paths:
                owner = Origin(path, ".".join([name, *nested]))
                if qualified != row.classname:
                    owner = self._displayed_as(owner, row.classname)
                module, _, _ = f"/{path}".rpartition("/src/")
                yield self._spot(f"{module}/".lstrip("/"), owner, row)
            if paths:
                return

    def php_spots(self, row: ReportRow) -> Iterator[Spot]:
        """Yield the places of a row that names a class of PHP."""
        if not row.classname and "::" in row.suite:
            # Its data provider failed.
            classname, _, method = row.suite.partition("::")
            row = row._replace(classname=classname, name=method)
        *namespace, name = re.split(r"[.\\]", row.classname)
        # The file may be that of a parent or a trait.
        found = [(base, path) for base, path in self._files.ending_with(row.file) if path.endswith(f"{name}.php")]
        if not found and row.file.partition("::")[0].endswith(".php"):
            found = list(self._in_namespace(namespace, name))
        for base, path in found:
            yield self._spot(base, Origin(path, name), row)

    def _in_namespace(self, namespace: list[str], name: str) -> Iterator[tuple[str, str]]:
        declaration = rb"(?m)^\W*(?:php\s+)?namespace\s+" + re.escape("\\".join(namespace).encode()) + rb"\s*[;{]"
        ending = "/".join(["", *namespace, f"{name}.php"]).casefold()
        for path in self._files.with_stem(name):
            if family_of(path) != "php":
                continue
            if f"/{path}".casefold().endswith(ending) or re.search(declaration, self._files.source(path)):
                module, _, _ = f"/{path}".rpartition("/tests/")
                yield f"{module}/".lstrip("/"), path

    def _declaring(self, package: str, name: str) -> list[str]:
        """Return the files that declare a class. Most are named after it, which spares reading all the others."""
        named = [path for path in self._files.with_stem(name) if family_of(path) == "jvm"]
        paths = [path for path in named if self._files.sources.facts(path).namespace == package]
        return paths or self._test_classes.get((package, name), [])

    @cached_property
    def _test_classes(self) -> dict[tuple[str, str], list[str]]:
        paths = defaultdict(list)
        for path in self._files.tests_of("jvm"):
            facts = self._files.sources.facts(path)
            for definition in facts.definitions:
                if definition.kind == CLASS:
                    paths[facts.namespace, definition.symbol].append(path)
        return paths

    def _displayed_as(self, outer: Origin, display_name: str) -> Origin:
        """Return the nested class whose display name ends the given one, or else the outer class."""
        lines = self._files.source(outer.path).decode().split("\n")
        for symbol, definition in reversed(self._files.definitions(outer.path).items()):
            if definition.kind == CLASS and symbol.startswith(f"{outer.symbol}."):
                own_name = _argument(_DISPLAY_NAME, _head(lines, definition)) or definition.name
                if display_name.endswith(own_name):
                    return Origin(outer.path, symbol)
        return outer

    def _spot(self, base: str, owner: Origin, row: ReportRow) -> Spot:
        if row.name in (*_CLASS_FAILURES, row.classname):
            is_whole_file = owner.symbol == stem_of(owner.path)
            return Spot(base, owner.path, "" if is_whole_file else owner.symbol)
        methods = self._methods_of(owner)
        candidates = _fitting(methods, row.name)
        if len(candidates) != 1:
            candidates = [method for method in candidates or methods if _is_in_trace(method, row)] or candidates
        origins = tuple(method.origin for method in candidates)
        return Spot(base, owner.path, f"{owner.symbol}.{row.name}", origins)

    def _methods_of(self, owner: Origin) -> list[_Method]:
        """Return a class's methods, with those that it inherits and does not override."""
        if owner in self._methods:
            return self._methods[owner]
        # It is stored first, so that a cycle of parents ends.
        methods = self._methods[owner] = []
        lines = self._files.source(owner.path).decode().split("\n")
        for definition in self._files.sources.facts(owner.path).definitions:
            parent, _, _ = definition.symbol.replace("`", "").rpartition(".")
            if parent == owner.symbol and definition.kind != CLASS:
                methods.append(_method(owner.path, definition, _head(lines, definition)))
        for base in self._bases(owner):
            overridden = {method.name for method in methods}
            methods += [method for method in self._methods_of(base) if method.name not in overridden]
        return methods

    def _bases(self, owner: Origin) -> Iterator[Origin]:
        for base in self._files.sources.facts(owner.path).bases.get(owner.symbol, ()):
            name = re.split(r"[.\\]", base)[-1]
            definitions = self._files.definitions(owner.path).values()
            beside = [found.symbol for found in definitions if found.name == name and found.symbol != owner.symbol]
            if beside:
                yield Origin(owner.path, beside[0])
                continue
            paths = [path for path in self._files.with_stem(name) if family_of(path) == family_of(owner.path)]
            others = [path for path in paths if path != owner.path]
            yield from (Origin(path, name) for path in nearest(owner.path, others))


def _fitting(methods: list[_Method], name: str) -> list[_Method]:
    """Return the methods that a reported name fits best. Gradle reports display names, and others the method's."""
    displayed = [method for method in methods if method.display_name == " ".join(name.split())]
    named = [method for method in methods if _starts_with_name(name, method.name)]
    if displayed or named:
        return displayed or named
    # A generator of display names changes the spaces, the underscores and the case.
    words = _letters(re.sub(r"\([^()]*\)$", "", name))
    if generated := [method for method in methods if _letters(method.name) == words]:
        return generated
    patterns = [method for method in methods if method.pattern and fits(method.pattern, name)]
    longest = max((len(method.pattern.replace(ANY, "")) for method in patterns), default=0)
    return [method for method in patterns if len(method.pattern.replace(ANY, "")) == longest]


def _starts_with_name(reported: str, name: str) -> bool:
    return reported.startswith(name) and bool(_AFTER_NAME.match(reported, len(name)))


def _is_in_trace(method: _Method, row: ReportRow) -> bool:
    return any(line in method.lines for line in lines_named(row.detail, method.origin.path))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


def _method(path: str, definition: Definition, head: str) -> _Method:
    name = definition.name.strip("`")
    display_name = _argument(_DISPLAY_NAME, head)
    pattern = ""
    if annotation := _TEMPLATE.search(head):
        template = _argument(_NAME_ARGUMENT, head) or _TEMPLATES[annotation[1]]
        template = template.replace("{displayName}", display_name or f"{name}{ANY}")
        # The template is a MessageFormat, which drops single quotes.
        pattern = re.sub(r"\s*(?:\{[^{}]*\}|'+)\s*", ANY, template)
    lines = range(definition.first_line, definition.last_line + 1)
    return _Method(Origin(path, definition.symbol), name, lines, display_name, pattern)


def _head(lines: list[str], definition: Definition) -> str:
    """Return a definition's annotations, and the line of its name."""
    return "\n".join(lines[definition.first_line - 1 : definition.line])


def _argument(annotation: re.Pattern[str], head: str) -> str:
    """Return the text that an annotation is given, or an empty string."""
    found = annotation.search(head)
    if not found:
        return ""
    return " ".join(unescaped("".join(re.findall(_STRING, found[1]))).split())
