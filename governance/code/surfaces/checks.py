"""Checks the repository's own framework files: against their schema, and against their examples."""

from collections.abc import Iterator, Mapping
from typing import Any

from governance.code.surfaces.catalog import Catalog, name_of, own_files, read_framework
from governance.findings import Finding, finding
from governance.repo.cache import Cache
from governance.repo.snapshot import Snapshot
from governance.settings import Settings

#: A code, a line, a column, a cause and a remedy.
_Fault = tuple[str, int, int, str, str]


# @story own-frameworks
def framework_findings(snapshot: Snapshot, cache: Cache) -> Iterator[Finding]:
    for path, digest in snapshot.digests(own_files(snapshot)).items():
        faults = cache.get("framework faults", f"{path} {digest}")
        if faults is None:
            faults = faults_in(snapshot, name_of(path), snapshot.read(path))
            cache.put("framework faults", f"{path} {digest}", faults)
        for code, line, column, message, help in faults:
            yield finding(code, (path, line, column), name_of(path), message, help, detail=message)


def faults_in(snapshot: Snapshot, name: str, content: bytes) -> list[_Fault]:
    """Return what is wrong with one framework's file."""
    document, problems = read_framework(content)
    if problems or document is None:
        return [("invalid", item.line, item.column, item.message, item.help) for item in problems]
    faults = []
    for number, example in enumerate(document.data["examples"]):
        line, column = document.place(f"examples/{number}")
        for message in _differences(snapshot, Catalog({name: document.data}, Cache(None)), example):
            faults.append(("dead-detector", line, column, message, "correct the rules or the example"))
    return faults


def _differences(snapshot: Snapshot, frameworks: Catalog, example: Mapping[str, Any]) -> Iterator[str]:
    """Yield each way in which what is found in an example differs from what it lists."""
    from governance.code.codebase import Codebase
    from governance.code.nodes import place_of
    from governance.code.sources import Sources
    from governance.code.surfaces.naming import Namer
    from governance.repo.patched import Patched

    contents = {path: text.encode() for path, text in example["files"].items()}
    files = Patched(Snapshot(snapshot.repository, {}, set()), contents)
    codebase = Codebase(Sources(files, Settings(), frameworks.cache, frameworks=frameworks))
    namer = Namer(codebase)
    surfaces = {
        f"{surface.kind} {surface.name}" + (f" -> {surface.symbol}" if surface.symbol else "")
        for entrance in codebase.surfaces.entrances
        for surface in namer.surfaces(entrance)
    }
    support = {place_of(name)[1] for name in codebase.surfaces.support} - {""}
    frameworks.cache.close()
    for key, what, found in (("surfaces", "a surface", surfaces), ("support", "support code", support)):
        expected = set(example.get(key, ()))
        yield from (f"the rules miss {what} that this example lists: `{item}`" for item in sorted(expected - found))
        yield from (
            f"the rules find {what} that this example does not list: `{item}`" for item in sorted(found - expected)
        )
