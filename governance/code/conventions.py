"""Conventions of languages and their test frameworks: what is private, and how tests and their helpers are named."""

import posixpath
import re
from collections.abc import Collection

from governance.code.facts import Facts
from governance.code.languages import language_of
from governance.repo.snapshot import Snapshot

_EXPORT_KEYWORD = re.compile(r"\b(?:export|pub|public|open)\b")
_PRIVATE_KEYWORD = re.compile(r"\b(?:private|fileprivate|static|defp|local)\b")
_FAMILIES_PRIVATE_BY_DEFAULT = ("javascript", "rust")

_MODULE_FILE_ENDING = re.compile(r"(?:/__init__|/index)?\.\w+$")
_IMPORT_PREFIX_OR_EXTENSION = re.compile(r"^(?:[.@~]+/)+|\.[jt]sx?$")
_STRING = re.compile(r"""["'`]([\w./-]+)["'`]""")

_DATA_FOLDER = re.compile(r"(?:^|/)_*(?:fixtures?|testdata|test[-_]data|snapshots|mocks|golden)_*/")
_SETUP_FILE = re.compile(r"(?i)(?:^|/)(?:(?:vitest|jest|tests?)[.-]setup|setup[.-]?tests?)\.\w+$")
_SKIP_WORD = re.compile(rb"(?i)skip|xfail|\.todo\b|\.only\b|[\[@](?:ignore|disabled)|\bx(?:it|describe)\b")
_SYNTAX_ERROR = re.compile(r"(?i)syntax ?error|pars(?:e|ing) (?:error|fail)|PARSE_ERROR|transform failed|expected")


def is_private(path: str, name: str, modifiers: str) -> bool:
    """Return whether a definition is private. `modifiers` is the text before its name, on the same line."""
    language = language_of(path)
    if language is None:
        return False
    is_exported = bool(_EXPORT_KEYWORD.search(modifiers))
    if name.startswith("_") or _PRIVATE_KEYWORD.search(modifiers):
        return not is_exported
    if language.family == "go":
        return name[0].islower()
    return language.family in _FAMILIES_PRIVATE_BY_DEFAULT and not is_exported


def mentions_member(text: str, name: str) -> bool:
    """Return whether code names a member: after `.`, `::` or `->`, or in a call."""
    return bool(re.search(rf"(?:[.:>]|\b(?=\w+\()){re.escape(name)}\b", text))


def module_path(path: str) -> str:
    """Return the path by which a file is imported, after a slash: `/shop` for `shop/__init__.py`."""
    return "/" + _MODULE_FILE_ENDING.sub("", path)


def declares_package(snapshot: Snapshot, path: str, name: str) -> bool:
    """Return whether a file declares this package. A Go package need not be named after its folder."""
    if not path.endswith(".go"):
        return False
    clause = rf"(?m)^package {re.escape(name)}\b".encode()
    return bool(re.search(clause, snapshot.read(path)))


def imported_modules(path: str, facts: Facts, text: str) -> set[str]:
    """Return what a file may import, each as the end of a `module_path`."""
    modules = set()
    for imported in facts.imports:
        for length in range(len(imported.member) + 1):
            modules.add(".".join((imported.module, *imported.member[:length])))
    if path.endswith(".py"):
        # Python also names modules in strings, as `pytest_plugins` does.
        modules.update(_STRING.findall(text))
        modules = {module.strip("./").replace(".", "/") for module in modules}
    return {"/" + _IMPORT_PREFIX_OR_EXTENSION.sub("", module) for module in modules if module}


def is_test_support(path: str) -> bool:
    """Return whether a path is that of test data, or of a runner's setup file."""
    return bool(_DATA_FOLDER.search(path) or _SETUP_FILE.search(path))


def is_snapshot_of(path: str, test_path: str) -> bool:
    """Return whether a file holds the stored snapshots of a test file."""
    return path.endswith(f"/{posixpath.basename(test_path)}.snap")


def shares_test_scope(path: str, test_path: str) -> bool:
    """Return whether a test can use the helpers in `path` without an import, as within a Go package."""
    same_folder = posixpath.dirname(path) == posixpath.dirname(test_path)
    return same_folder and test_path.endswith(".go") and path.endswith("_test.go")


def defines_helper(facts: Facts, used_names: Collection[str]) -> bool:
    """Return whether a file in a test's scope defines a name that the test uses, or Go's `TestMain`."""
    defined = {definition.symbol for definition in facts.definitions} | set(facts.variables)
    return "TestMain" in defined or not defined.isdisjoint(used_names)


def count_skip_words(source: bytes) -> int:
    """Count the words by which test frameworks skip a test."""
    return len(_SKIP_WORD.findall(source))


def reports_syntax_error(runner_message: str) -> bool:
    return bool(_SYNTAX_ERROR.search(runner_message))


def trusts_parse_errors(path: str) -> bool:
    """Return whether gov's failure to parse a file counts without the test runner confirming it."""
    return path.endswith(".py")
