"""Finds the helpers and data that some tests lean on. Product code is never among them."""

import posixpath
import re
from collections.abc import Collection, Iterator

from governance.code.languages import language_of
from governance.code.sources import Sources
from governance.repo.snapshot import is_bytecode
from governance.tasks.parts import LockedPart, runner_parts, section
from governance.util.encoding import NotText, decode

_DATA_FOLDER = re.compile(r"(?:^|/)_*(?:fixtures?|testdata|test[-_]data|snapshots|mocks|golden)_*/")
_SETUP_FILE = re.compile(r"(?i)(?:^|/)(?:(?:vitest|jest|tests?)[.-]setup|setup[.-]?tests?)\.\w+$")
_WORD = re.compile(r"[\w./-]+")
_STRING = re.compile(r"""["'`]([\w./-]+)["'`]""")


def fixtures_of(sources: Sources, tests: Collection[str]) -> set[str]:
    """Test-side files that these import or name, or that their runner's settings do, and so on."""
    files = sources.snapshot.files
    candidates = [path for path in files if _is_test_side(sources, path)]
    waiting = [*(LockedPart(path, "") for path in tests), *{part for path in tests for part in runner_parts(path)}]
    found: set[str] = set()
    while waiting:
        part = waiting.pop()
        if part.path in files and (part.part or part.path in tests or language_of(part.path)):
            for path in set(_leaned_on(sources, part, candidates)) - found:
                found.add(path)
                waiting.append(LockedPart(path, ""))
    return found - set(tests)


def _is_test_side(sources: Sources, path: str) -> bool:
    if is_bytecode(path) or sources.roles.is_skipped(path):
        return False
    return bool(sources.roles.is_test(path, language_of(path)) or _DATA_FOLDER.search(path) or _SETUP_FILE.search(path))


def _leaned_on(sources: Sources, part: LockedPart, candidates: Collection[str]) -> Iterator[str]:
    try:
        text = section(part, decode(sources.snapshot.read(part.path)).clean)
    except NotText:
        return
    folder, name = posixpath.split(part.path)
    facts, words = sources.facts(part.path), set(_WORD.findall(text))
    used = {chain.partition(".")[0] for chains in facts.uses.values() for chain in chains}
    modules = {".".join((i.module, *i.member[:n])) for i in facts.imports for n in range(len(i.member) + 1)}
    if name.endswith(".py"):
        modules = {module.strip("./").replace(".", "/") for module in modules | set(_STRING.findall(text))}
    tails = {"/" + re.sub(r"^(?:[.@~]+/)+|\.[jt]sx?$", "", module) for module in modules if module}
    named = {"/" + re.sub(r"^(?:\.+/|/)+", "", word) for word in words if "." in word.rpartition("/")[2]}
    ends, files = tuple(tails), tuple(named)
    for path in candidates:
        language = language_of(path)
        stem = "/" + re.sub(r"(?:/__init__|/index)?\.\w+$", "", path)
        is_code = bool(language and language.grammar)
        if f"/{path}".endswith(files) or (is_code and stem.endswith(ends)) or path.endswith(f"/{name}.snap"):
            yield path
        elif name.endswith(".go") and path.endswith("_test.go") and posixpath.dirname(path) == folder:
            other = sources.facts(path)
            if {*(d.symbol for d in other.definitions), *other.variables} & (used | {"TestMain"}):
                yield path
