"""Which file is which Rust module, and which crate a name stands for."""

import tomllib
from collections.abc import Iterator
from typing import Any

from governance.code.facts import Import
from governance.code.languages.rust_header import FILE, TEST_FILE, child_key
from governance.code.paths import ancestors, folder_of, join, nearest
from governance.code.world import World
from governance.util.unchecked import mapping_at


def read_manifest(text: str) -> dict[str, Any] | None:
    try:
        manifest = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return None
    package, library = str(mapping_at(manifest, "package").get("name", "")), mapping_at(manifest, "lib")
    targets = mapping_at(manifest, "target")
    renamed = {
        name.replace("-", "_"): str(mapping_at(dependencies, name)["package"])
        for holder in (manifest, mapping_at(manifest, "workspace"), *(mapping_at(targets, name) for name in targets))
        for dependencies in (mapping_at(holder, "dependencies"), mapping_at(holder, "build-dependencies"))
        for name in dependencies
        if "package" in mapping_at(dependencies, name)
    }
    name = str(library.get("name", package)).replace("-", "_")
    return {"package": package, "name": name, "root": str(library.get("path", "src/lib.rs")), "renamed": renamed}


def package_of(world: World, path: str) -> str:
    manifests = world.configs("rust")
    return next((folder for folder in ancestors(folder_of(path)) if join(folder, "Cargo.toml") in manifests), "")


def libraries(world: World, path: str, name: str) -> list[str]:
    """Return the root of the crate that `path` calls `name`.

    Every Cargo.toml counts, which takes care of workspaces.
    """
    manifests = world.configs("rust")
    above = filter(None, (manifests.get(join(folder, "Cargo.toml")) for folder in ancestors(folder_of(path))))
    packages = {manifest["renamed"].get(name) for manifest in above}
    roots = [
        join(folder_of(at), m["root"]) for at, m in manifests.items() if m["name"] == name or m["package"] in packages
    ]
    return nearest(path, [root for root in roots if root.endswith(".rs") and world.exists(root)])


def files_of(world: World, path: str, item: Import) -> list[str]:
    """Return the file that a `mod` declaration loads. Those of a crate's root lie beside it, whatever its name."""
    if not item.module.startswith((FILE, TEST_FILE)):
        return []
    place = item.module.partition(" ")[2]
    for base in (path.removesuffix(".rs"), folder_of(path)):
        files = (join(base, place + ending) for ending in (".rs", "/mod.rs"))
        if found := [file for file in files if file != path and world.exists(file)]:
            return found
    return []


def declarations(world: World, path: str) -> list[tuple[str, Import]]:
    """Return each `mod` declaration that loads a file, with the file in which it stands."""
    return world.memo(("rust parents", path), lambda: list(_declarations(world, path)))


def _declarations(world: World, path: str) -> Iterator[tuple[str, Import]]:
    key, package = child_key(path.removesuffix(".rs")), package_of(world, path)
    for folder in ancestors(folder_of(path)):
        for file in world.in_folder(folder):
            if file.endswith(".rs") and world.binds(file, key):
                items = world.names(file).imports[key]
                yield from ((file, item) for item in items if path in files_of(world, file, item))
        if folder == package:
            return


def tops(world: World, path: str, through_tests: bool = True) -> list[str]:
    """Return the roots of the crates that hold a file."""
    files = [path]
    for file in files:
        for parent, item in declarations(world, file):
            if parent not in files and (through_tests or item.module.startswith(FILE)):
                files.append(parent)
    return [file for file in files if not declarations(world, file)]
