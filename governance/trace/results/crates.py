"""Places the rows of cargo nextest, whose class is a test binary and whose name is a path of modules."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from governance.code.languages.rust_header import FILE, TEST_FILE
from governance.code.paths import folder_of, join, name_of
from governance.trace.results.files import Files, Origin, Spot
from governance.trace.results.junit import ReportRow

#: Each kind of target, and the folder in which Cargo finds one that the manifest does not place.
_FOLDERS = {"test": "tests", "bin": "src/bin", "bench": "benches", "example": "examples"}


class _Crate(NamedTuple):
    folder: str
    manifest: dict[str, Any]


class Crates:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._exist = files.sources.snapshot.files

    def spots(self, row: ReportRow) -> Iterator[Spot]:
        """Yield the places of a row whose class is `PACKAGE`, `PACKAGE::TEST` or `PACKAGE::KIND/TARGET`."""
        package, _, target = row.classname.partition("::")
        parts = row.name.replace("r#", "").split("::")
        if not all(part.isidentifier() for part in parts):
            return
        for crate in self._crates.get(package, ()):
            root = next((path for path in _roots(crate, target) if path in self._exist), None)
            if root:
                path, symbol = self._follow(root, parts)
                yield Spot(f"{crate.folder}/".lstrip("/"), path, row.name, (Origin(path, symbol),))

    def _follow(self, root: str, parts: list[str]) -> Origin:
        """Return the file that a path of modules leads to, and the rest of the path as a symbol of that file."""
        origins = list(self._origins(root, parts))
        for origin in reversed(origins):
            if origin.symbol in self._files.definitions(origin.path):
                return origin
        # A macro may write the test, and then only the module around it is defined.
        for origin in reversed(origins):
            outermost, _, _ = origin.symbol.partition(".")
            if outermost in self._files.definitions(origin.path):
                return origin
        return origins[-1]

    def _origins(self, path: str, parts: list[str]) -> Iterator[Origin]:
        """Yield a path of modules as a symbol of a file, then of each file that its `mod` declarations lead on to."""
        yield Origin(path, ".".join(parts))
        for item in self._files.sources.facts(path).imports:
            if not item.module.startswith((FILE, TEST_FILE)) or item.name not in parts[:-1]:
                continue
            place = item.module.partition(" ")[2]
            rest = parts[parts.index(item.name) + 1 :]
            # The modules of a crate's root, or of a mod.rs, lie beside it.
            folders = (path.removesuffix(".rs"), folder_of(path))
            files = (join(folder, place + ending) for folder in folders for ending in (".rs", "/mod.rs"))
            if file := next((file for file in files if file in self._exist), None):
                yield from self._origins(file, rest)

    @cached_property
    def _crates(self) -> dict[str, list[_Crate]]:
        crates = defaultdict(list)
        for path in self._files.sources.by_extension.get("toml", ()):
            if name_of(path) != "Cargo.toml":
                continue
            try:
                manifest = tomllib.loads(self._files.source(path).decode())
                crates[manifest["package"]["name"]].append(_Crate(folder_of(path), manifest))
            except (ValueError, LookupError, TypeError):
                continue
        return crates


def _roots(crate: _Crate, target: str) -> list[str]:
    """Return the files that may be a target's root, the likeliest first."""
    kind, _, name = target.rpartition("/")
    if target:
        kind = kind or "test"
        folder = _FOLDERS.get(kind, kind)
        usual = [f"{folder}/{name}.rs", f"{folder}/{name}/main.rs"]
        if kind == "bin":
            usual.append("src/main.rs")
        tables = crate.manifest.get(kind)
    else:
        usual = ["src/lib.rs"]
        tables = [crate.manifest.get("lib")]
    if not isinstance(tables, list):
        tables = []
    declared = []
    for table in tables:
        if isinstance(table, dict) and "path" in table and (not target or table.get("name") == name):
            declared.append(str(table["path"]))
    return [join(crate.folder, path) for path in (*declared, *usual)]
