"""Finds the folders that the `workspaces` setting names."""

import re
from collections import Counter
from collections.abc import Iterable

from governance.records.kinds import FOLDERS, folder_of
from governance.records.model import ROOT, Workspace
from governance.repo.globs import Glob, Globs
from governance.repo.snapshot import Snapshot
from governance.settings import STATE_FOLDER, Settings


def find_workspaces(snapshot: Snapshot, settings: Settings) -> list[Workspace]:
    if not settings.workspaces:
        return []
    patterns = [pattern.strip().rstrip("/") for pattern in settings.workspaces]
    wanted = [Glob(pattern) for pattern in patterns if pattern not in ("", ".") and pattern[0] != "!"]
    reserved = (f"{STATE_FOLDER}/", *(f"{folder_of(kind, ROOT, settings)}/" for kind in FOLDERS))
    allowed = Globs([pattern for pattern in patterns if pattern])
    found = {folder for glob in wanted for folder in _outermost(glob, snapshot.files)}
    return _named(sorted(f for f in found if allowed.matches(f) and not f"{f}/".startswith(reserved)))


def _outermost(glob: Glob, paths: Iterable[str]) -> set[str]:
    """Return the outermost folders that a glob matches. It also matches all below them, which are not workspaces."""
    matches: dict[str, str] = {"": ""}

    def match_above(folder: str) -> str:
        if folder not in matches:
            outermost = match_above(folder.rpartition("/")[0])
            if not outermost and glob.matches(folder):
                outermost = folder
            matches[folder] = outermost
        return matches[folder]

    # Paths come folder by folder, so most of them lie inside the latest match.
    prefix, inside = glob.prefix, "/"
    for path in paths:
        if not path.startswith(inside) and path.startswith(prefix):
            inside = match_above(path.rpartition("/")[0]) + "/"
    return set(matches.values()) - {""}


def _named(folders: list[str]) -> list[Workspace]:
    """Name each by its last part. Those that clash take in their parents: `apps-web`, `libs-web`."""
    parts = {folder: re.sub(r"[^\w./-]", "-", folder).split("/") for folder in folders}
    names = {folder: parts[folder][-1] for folder in folders}
    for length in range(2, max(map(len, parts.values()), default=0) + 1):
        counts = Counter(name.casefold() for name in names.values())
        for folder, name in names.items():
            if counts[name.casefold()] > 1:
                names[folder] = "-".join(parts[folder][-length:])
    taken: set[str] = set()
    for folder in folders:
        while names[folder].casefold() in taken:
            names[folder] += "_"
        taken.add(names[folder].casefold())
    return [Workspace(name, folder) for folder, name in names.items()]
