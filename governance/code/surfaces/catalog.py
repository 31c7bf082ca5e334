"""The frameworks that apply to a snapshot: the built-in ones, and the repository's own in .gov/frameworks/."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from governance.code.paths import folder_of
from governance.code.surfaces.framework import Framework, framework_from, framework_schema
from governance.repo.cache import Cache, key_of
from governance.repo.snapshot import Snapshot
from governance.settings import STATE_FOLDER

if TYPE_CHECKING:
    from governance.yamlio.reading import YamlDocument, YamlProblem

OWN_FOLDER = f"{STATE_FOLDER}/frameworks"
BUILT_IN_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "frameworks")

_EXAMPLES = re.compile(rb"^examples:", re.MULTILINE)


def own_files(snapshot: Snapshot) -> list[str]:
    """Return the paths of the repository's own framework files."""
    in_folder = (path for path in snapshot.state_files if folder_of(path) == OWN_FOLDER)
    return [path for path in in_folder if path.lower().endswith((".yaml", ".yml"))]


def name_of(path: str) -> str:
    """Return the name of the framework in a file, which is the file's own."""
    return os.path.splitext(os.path.basename(path))[0]


class Catalog:
    """A framework of the repository's own comes before the built-in ones, and replaces the one of its name."""

    def __init__(self, own: Mapping[str, Mapping[str, Any]], cache: Cache) -> None:
        #: The data of the repository's own frameworks, by name.
        self.own = own
        self.cache = cache
        self._by_family: dict[str, list[Framework]] = {}
        #: Stands for the repository's own frameworks in the cache's keys. Empty if there are none.
        self.key = key_of(own) if own else ""

    def of_family(self, family: str) -> list[Framework]:
        if family not in self._by_family:
            own = [framework_from(name, data) for name, data in self.own.items()]
            built_in = [framework_from(name, data) for name, data in self._built_in(family).items()]
            frameworks = [item for item in own if item.family == family]
            self._by_family[family] = frameworks + [item for item in built_in if item.name not in self.own]
        return self._by_family[family]

    def replaces_built_in(self, name: str) -> bool:
        return name in self._built_in(framework_from(name, self.own[name]).family)

    def _built_in(self, family: str) -> dict[str, Any]:
        if not family:
            return {}
        known: dict[str, Any] | None = self.cache.get("frameworks", family)
        if known is None:
            known = _read_built_in(family)
            self.cache.put("frameworks", family, known)
        return known


def load_catalog(snapshot: Snapshot, cache: Cache) -> Catalog:
    """Return the snapshot's frameworks. An invalid file is left out here, and reported by `gov check`."""
    paths = own_files(snapshot)
    if not paths:
        return Catalog({}, cache)
    key = key_of(snapshot.digests(paths))
    own = cache.get("own frameworks", key)
    if own is None:
        own = _read_own(snapshot, paths)
        cache.put("own frameworks", key, own)
    return Catalog(own, cache)


def _read_own(snapshot: Snapshot, paths: Sequence[str]) -> dict[str, Any]:
    own = {}
    for path, content in zip(paths, snapshot.read_all(paths), strict=True):
        document, problems = read_framework(content)
        if document and not problems:
            own[name_of(path)] = {key: value for key, value in document.data.items() if key != "examples"}
    return own


def read_framework(content: bytes) -> "tuple[YamlDocument | None, list[YamlProblem]]":
    """Return a framework's document, if it can be read at all, and all that is wrong with it."""
    from governance.yamlio.reading import YamlError, YamlProblem, read

    try:
        documents = read(content, framework_schema())
    except YamlError as error:
        return None, [YamlProblem(error.line, error.column, error.message, error.help, "")]
    if len(documents) != 1:
        return None, [
            YamlProblem(1, 1, "a framework's file holds exactly one document", "see `gov schema framework`", "")
        ]
    (document,) = documents
    if document.problems:
        return document, document.problems
    problems = []
    for pointer in document.nodes:
        if pointer.endswith("/to") and "rename/" in pointer and not pointer.startswith("examples/"):
            try:
                re.sub(document.nodes[pointer.removesuffix("to") + "from"].text, document.nodes[pointer].text, "")
            except (re.error, IndexError) as error:
                help = "name only groups that `from` has, and double a backslash that is meant literally"
                problems.append(
                    YamlProblem(*document.place(pointer), f"this replacement is not valid: {error}", help, "")
                )
    return document, problems


@cache
def _read_built_in(family: str) -> dict[str, Any]:
    """Return each built-in framework's data. The tests check these files and their examples, so a run does not."""
    from governance.yamlio.reading import read

    folder = os.path.join(BUILT_IN_FOLDER, family)
    if not os.path.isdir(folder):
        return {}
    frameworks = {}
    for name in sorted(os.listdir(folder)):
        with open(os.path.join(folder, name), "rb") as file:
            description = _EXAMPLES.split(file.read())[0]
        (document,) = read(description, framework_schema(), validate=False)
        frameworks[name_of(name)] = document.data
    return frameworks
