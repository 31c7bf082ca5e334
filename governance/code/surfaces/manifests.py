"""The frameworks of a snapshot's languages, and the folders in which a manifest such as package.json names each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from governance.code.sources import Sources
from governance.code.surfaces.framework import Framework
from governance.repo.globs import globs


class FrameworksInUse:
    def __init__(self, sources: Sources, families: Iterable[str]) -> None:
        self.by_family = {family: sources.frameworks.of_family(family) for family in sorted(families)}
        frameworks = [framework for listed in self.by_family.values() for framework in listed]
        self.by_name = {framework.name: framework for framework in frameworks}
        self.homes = _find_homes(sources, frameworks)
        #: Patterns for the classes whose methods may be handlers that another file registers.
        self.controllers = sorted({framework.controllers for framework in frameworks} - {""})

    def home_of(self, framework: Framework, path: str) -> str | None:
        """Return the nearest folder above a file whose manifest names the framework."""
        above = (home for home in self.homes.get(framework.name, ()) if not home or path.startswith(f"{home}/"))
        return next(above, None)


def _find_homes(sources: Sources, frameworks: Sequence[Framework]) -> dict[str, list[str]]:
    """Return each framework's folders, the deepest first. One that no manifest names is left out."""
    wanted: dict[str, dict[str, str]] = defaultdict(dict)
    for framework in frameworks:
        for glob, pattern in framework.manifests.items():
            wanted[glob][framework.name] = pattern
    manifests = [(glob, path) for glob in wanted for path in _matching(sources, glob)]
    digests = sources.snapshot.digests({path for _, path in manifests})
    keys = {
        (glob, path): f"{glob} {digests[path]} {sources.frameworks.key} {len(wanted[glob])}" for glob, path in manifests
    }
    known = sources.cache.get_all("manifest", keys.values())
    missing = [manifest for manifest in manifests if keys[manifest] not in known]
    for (glob, path), (_, content) in zip(missing, sources.sources([path for _, path in missing]), strict=True):
        text = content.decode()
        known[keys[glob, path]] = [name for name, pattern in wanted[glob].items() if re.search(pattern, text)]
    sources.cache.put_all("manifest", {keys[manifest]: known[keys[manifest]] for manifest in missing})

    homes: dict[str, set[str]] = defaultdict(set)
    for glob, path in manifests:
        home = "/".join(path.split("/")[: -1 - glob.count("/")])
        for name in known[keys[glob, path]]:
            homes[name].add(home)
    return {name: sorted(homes[name], key=lambda home: (-len(home), home)) for name in sorted(homes)}


def _matching(sources: Sources, glob: str) -> list[str]:
    """Return the files whose path ends as the glob says. It has a literal extension, or is a whole name."""
    name = glob.rpartition("/")[2]
    _, dot, extension = name.rpartition(".")
    candidates = sources.by_extension.get(extension, []) if dot else sources.without_extension
    literal = max(glob.split("*"), key=len)
    pattern = globs((f"**/{glob}",))
    matching = (path for path in candidates if literal in path and pattern.matches(path))
    return [path for path in matching if not sources.roles.is_skipped(path)]
