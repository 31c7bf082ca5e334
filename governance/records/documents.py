"""Reads YAML files that hold one schema-checked document each: tasks, plans, locks and workflows."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from governance.findings import Finding, finding
from governance.records.kinds import schema_of
from governance.records.model import Place
from governance.repo.cache import Cache
from governance.repo.snapshot import Snapshot, digest_of

#: A line, a column, a cause and a remedy.
_Fault = tuple[int, int, str, str]
_Contents = tuple[dict[str, Any], dict[str, tuple[int, int]], list[_Fault]]


class StateFile(NamedTuple):
    path: str
    #: Empty if there is any fault.
    data: Mapping[str, Any]
    places: Mapping[str, tuple[int, int]]
    faults: Sequence[_Fault]

    def place(self, pointer: str = "") -> Place:
        while pointer and pointer not in self.places:
            pointer = pointer.rpartition("/")[0]
        line, column = self.places.get(pointer, (1, 1))
        return self.path, line, column

    def findings(self, subject: str, *, doubtful: bool = False) -> list[Finding]:
        return [
            finding("invalid", (self.path, line, column), subject, message, help, doubtful=doubtful)
            for line, column, message, help in self.faults
        ]


def read_documents(snapshot: Snapshot, cache: Cache, kind: str, paths: Sequence[str]) -> list[StateFile]:
    if not paths:
        return []
    digests = snapshot.digests(paths)
    known = cache.get_all(f"{kind} file", digests.values())
    missing = [path for path in paths if digests[path] not in known]
    fresh = {}
    for path, content in zip(missing, snapshot.read_all(missing), strict=True):
        contents = _contents(content, kind)
        known[digests[path]] = contents
        # A file saved since its digest was taken must not be cached under that digest.
        fresh[digest_of(content)] = contents
    cache.put_all(f"{kind} file", fresh)
    return [StateFile(path, *known[digests[path]]) for path in paths]


def read_document(snapshot: Snapshot, cache: Cache, kind: str, path: str) -> StateFile | None:
    if path not in snapshot.files:
        return None
    (document,) = read_documents(snapshot, cache, kind, [path])
    return document


def document_of(content: bytes, kind: str, path: str) -> StateFile:
    return StateFile(path, *_contents(content, kind))


def _contents(content: bytes, kind: str) -> _Contents:
    from governance.yamlio.reading import YamlError, read

    try:
        documents = read(content, schema_of(kind))
    except YamlError as error:
        return {}, {}, [(error.line, error.column, error.message, error.help)]
    if not documents:
        return {}, {}, [(1, 1, "the file is empty", f"`gov schema {kind}` shows what it holds")]
    first, *others = documents
    faults = [(problem.line, problem.column, problem.message, problem.help) for problem in first.problems]
    for other in others:
        line, column = other.place("")
        faults.append((line, column, f"a {kind} is one document", "remove the `---` above this"))
    if faults:
        return {}, {}, faults
    # A task's events are many, and no finding points into them.
    places = {pointer: first.place(pointer) for pointer in first.nodes if not pointer.startswith("events/")}
    return first.data, places, []
