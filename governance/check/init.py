"""`gov init`: adopts a repository as it is, and overwrites nothing."""

import os
import posixpath

from governance.check.baseline import Selection, baseline_files, current_entries
from governance.check.model import Adopted
from governance.finding_codes import ERROR
from governance.records.create import render, schema_files
from governance.records.kinds import ENDINGS, folder_of
from governance.records.model import ROOT
from governance.repo import git
from governance.repo.files import read_file, write_files, write_lock
from governance.session.state import Session, State
from governance.settings import FORMAT_VERSION, SETTINGS_FILE, STATE_FOLDER, Settings
from governance.tasks.runners import candidates
from governance.trace.analysis import Analysis
from governance.trace.baseline import BASELINE_FILE
from governance.util.progress import Progress
from governance.yamlio.reading import YamlError, parse

#: Each kind of record file, and the keys by which one is told from other YAML.
_OWN_KEYS = {"spec": {"goal", "stories"}, "decision": {"question"}, "rule": {"text"}}


def init(session: Session, progress: Progress | None = None) -> Adopted:
    repository = session.repository
    with write_lock(repository):
        state = session.work_tree()
        files: dict[str, bytes] = {}
        taken, has_records = _survey(state)
        guessed = None
        if read_file(repository, SETTINGS_FILE) is None:
            settings: dict[str, object] = {"version": FORMAT_VERSION, "severity": {"unclaimed": ERROR}}
            home = f"{STATE_FOLDER}/records" if os.path.lexists(repository.absolute("gov")) else "gov"
            moved = state.settings._replace(records=home)
            escapes_ignore = _ignored_folders(session, state.settings) and not _ignored_folders(session, moved)
            # Records that exist already would drop out of sight.
            if (taken or escapes_ignore) and not has_records:
                settings["records"] = home
                state.use_settings(moved)
            commands = candidates(state.snapshot)
            if len(commands) == 1:
                guessed = settings["test_command"] = commands[0]
            files[SETTINGS_FILE] = render("settings", SETTINGS_FILE, settings)

        folders = [folder_of(kind, ROOT, state.settings) for kind in _OWN_KEYS]
        # Git keeps no empty folder.
        files |= {f"{folder}/.gitkeep": b"" for folder in folders if not os.path.lexists(repository.absolute(folder))}
        schemas = schema_files(repository)
        files |= {path: content for path, content in schemas.items() if read_file(repository, path) is None}

        baselined = None
        if read_file(repository, BASELINE_FILE) is None:
            analysis = Analysis(state, progress=progress)
            entries, _ = current_entries(analysis, Selection(), repository.commit("HEAD"))
            baselined = len(entries)
            if entries:
                files |= baseline_files(session, entries)
        write_files(repository, files)
    needed = [path for path in (SETTINGS_FILE, BASELINE_FILE) if path in files]
    return Adopted(
        written=sorted(files),
        folders=folders,
        taken=taken,
        baselined=baselined,
        ignored=git.ignored(repository.root, needed),
        ignored_folders=_ignored_folders(session, state.settings),
        test_command=guessed,
    )


def _ignored_folders(session: Session, settings: Settings) -> list[str]:
    """Return the record folders in which git would ignore a new record."""
    samples = [f"{folder_of(kind, ROOT, settings)}/record.yaml" for kind in _OWN_KEYS]
    return [posixpath.dirname(path) for path in git.ignored(session.repository.root, samples)]


def _survey(state: State) -> tuple[list[str], bool]:
    """Return the record folders that are a file or hold only other YAML, and whether any other holds a record."""
    snapshot = state.snapshot
    taken = []
    has_records = False
    for kind, keys in _OWN_KEYS.items():
        folder = folder_of(kind, ROOT, state.settings)
        paths = [path for path in snapshot.files if path.startswith(f"{folder}/") and path.endswith(ENDINGS)]
        if any(_has_key(content, keys) for content in snapshot.read_all(paths)):
            has_records = True
        elif paths or folder in snapshot.files:
            taken.append(folder)
    return taken, has_records


def _has_key(content: bytes, keys: set[str]) -> bool:
    try:
        documents = parse(content)
    except YamlError:
        return False
    return any(isinstance(data, dict) and keys & {key.lower() for key in data} for data in documents)
