# @story misplaced-records

"""Finds settings and records in a subfolder, where they are not read."""

import re
from collections import defaultdict
from collections.abc import Iterator

from governance.code.sources import Sources
from governance.findings import Finding, finding
from governance.records.kinds import FOLDERS, folder_of
from governance.records.model import ROOT
from governance.session.state import State, subfolder_help
from governance.settings import SETTINGS_FILE

#: For each folder of records, the keys that all stand in one of its files, and seldom in other tools' YAML.
_KEYS = {"specs": ("stories", "want"), "decisions": ("question", "recommendation"), "rules": ("^text",)}
_IN_FOLDER = re.compile(r"(.+?)/(specs|decisions|rules)/")
#: A folder of a thousand files that are another tool's is not read to the end.
_FILES_TRIED = 3
_SECTION = "looks like a record"


def misplaced(state: State) -> Iterator[Finding]:
    """Yield one warning for each subfolder that holds a gov.yaml, or records that no setting leads to."""
    snapshot = state.snapshot
    by_home: dict[str, list[str]] = defaultdict(list)
    for path in snapshot.yaml_files:
        if path.endswith(f"/{SETTINGS_FILE}"):
            by_home[path.removesuffix(f"/{SETTINGS_FILE}")].append(path)
    for (home, name), paths in _unread_folders(state).items():
        if _holds_record(state, name, paths[:_FILES_TRIED]):
            by_home[home].append(f"{home}/{name}/")
    if not by_home:
        return
    roles = Sources(snapshot, state.settings, state.cache).roles
    for home, unread in by_home.items():
        if roles.is_skipped(unread[0]) or roles.is_test(f"{home}/{SETTINGS_FILE}", None):
            continue
        path = next(path for path in snapshot.yaml_files if path.startswith(unread[0]))
        message = f"gov does not read {', '.join(unread)}: settings and records count from the repository's root"
        help = f"{subfolder_help(home)}\nif they are only an example, add the folder to `exclude`"
        yield finding("invalid", (path, 1, 1), home, message, help, doubtful=True)


def _unread_folders(state: State) -> dict[tuple[str, str], list[str]]:
    """Return the YAML files in each folder that is named as one of records but is not read, by its parent and name."""
    workspaces = (ROOT, *state.records.workspaces)
    read = tuple(f"{folder_of(kind, workspace, state.settings)}/" for workspace in workspaces for kind in FOLDERS)
    folders = defaultdict(list)
    for path in state.snapshot.yaml_files:
        if not path.startswith(read) and (match := _IN_FOLDER.match(path)):
            folders[match[1], match[2]].append(path)
    return folders


def _holds_record(state: State, name: str, paths: list[str]) -> bool:
    key = " ".join((name, *state.snapshot.digests(paths).values()))
    answer: bool | None = state.cache.get(_SECTION, key)
    if answer is None:
        texts = [source.decode() for _, source in Sources(state.snapshot, state.settings, state.cache).sources(paths)]
        answer = any(_has_keys(text, _KEYS[name]) for text in texts)
        state.cache.put(_SECTION, key, answer)
    return answer


def _has_keys(text: str, keys: tuple[str, ...]) -> bool:
    return all(re.search(rf"(?mi)\b{key}\s*:", text) for key in keys)
