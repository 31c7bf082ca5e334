"""Finds the helpers and data that some tests depend on. Product code is never among them."""

import posixpath
import re
from collections.abc import Collection, Iterator

from governance.code import conventions
from governance.code.languages import language_of
from governance.code.sources import Sources
from governance.repo.snapshot import is_bytecode
from governance.tasks.parts import WHOLE, LockedPart, runner_parts, section
from governance.util.encoding import NotText, decode

_WORD = re.compile(r"[\w./-]+")
_RELATIVE_PREFIX = re.compile(r"^(?:\.+/|/)+")


def fixtures_of(sources: Sources, tests: Collection[str]) -> set[str]:
    """Return the test-side files that these tests or their runner's settings import or name, directly or not."""
    files = sources.snapshot.files
    candidates = [path for path in files if _is_test_side(sources, path)]
    runner_settings = {part for path in tests for part in runner_parts(path)}
    roots = {LockedPart(path, WHOLE) for path in tests} | runner_settings
    waiting = [part for part in roots if part.path in files]
    fixtures: set[str] = set()
    while waiting:
        part = waiting.pop()
        for path in set(_dependencies(sources, part, candidates)) - fixtures:
            fixtures.add(path)
            # Only code is followed further. Data is not.
            if language_of(path):
                waiting.append(LockedPart(path, WHOLE))
    return fixtures - set(tests)


def _is_test_side(sources: Sources, path: str) -> bool:
    if is_bytecode(path) or sources.roles.is_skipped(path):
        return False
    return sources.roles.is_test(path, language_of(path)) or conventions.is_test_support(path)


def _dependencies(sources: Sources, part: LockedPart, candidates: Collection[str]) -> Iterator[str]:
    """Yield the candidates that this part of a file names, imports or uses."""
    try:
        text = section(part, decode(sources.snapshot.read(part.path)).clean)
    except NotText:
        return
    facts = sources.facts(part.path)
    used_names = {chain.partition(".")[0] for chains in facts.uses.values() for chain in chains}
    modules = tuple(conventions.imported_modules(part.path, facts, text))
    named_files = tuple(_named_files(text))
    for path in candidates:
        is_named = f"/{path}".endswith(named_files)
        is_imported = _is_code(path) and conventions.module_path(path).endswith(modules)
        is_in_scope = conventions.shares_test_scope(path, part.path)
        is_helper = is_in_scope and conventions.defines_helper(sources.facts(path), used_names)
        if is_named or is_imported or is_helper or conventions.is_snapshot_of(path, part.path):
            yield path


def _named_files(text: str) -> set[str]:
    """Return the words that look like file names, each after a slash so that it matches the end of a path."""
    words = set(_WORD.findall(text))
    return {"/" + _RELATIVE_PREFIX.sub("", word) for word in words if "." in posixpath.basename(word)}


def _is_code(path: str) -> bool:
    language = language_of(path)
    return bool(language and language.grammar)
