"""A disposable store of computed values. Whatever goes wrong with it costs only time."""

import contextlib
import hashlib
import marshal
import os
import sqlite3
import sys
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from governance.repo.repository import Repository
from governance.version import __version__

_KEYS_PER_QUERY = 900
_MAX_BYTES = 1 << 30
_ABANDONED_SECONDS = 14 * 24 * 3600
_LOCK_WAIT_SECONDS = 2.0
#: Parts of the names of SQLite errors that say nothing against the file itself.
_TRANSIENT_ERRORS = ("BUSY", "LOCKED", "READONLY", "CANTOPEN", "FULL", "IOERR", "PERM", "PROTOCOL")
_BUILD_KEY_LENGTH = 16
_PARSERS = ("tree_sitter", "ruamel", "jsonschema", "ast_grep", "regex", "pystemmer", "stop_words")


class Cache:
    """Plain Python values by section and key. A key must name everything that its value depends on."""

    def __init__(self, folder: str | None) -> None:
        self.folder = folder
        #: What went wrong, as a message for the user.
        self.trouble = ""
        #: Whether the file was found damaged, and has been rebuilt.
        self.was_damaged = False
        self._file = os.path.join(folder, f"{_build_name()}.sqlite") if folder else ":memory:"
        self._db = self._open()

    def get(self, section: str, key: str) -> Any:
        return self.get_all(section, [key]).get(key)

    def put(self, section: str, key: str, value: Any) -> None:
        self.put_all(section, {key: value})

    def get_all(self, section: str, keys: Iterable[str]) -> dict[str, Any]:
        return {key: marshal.loads(packed) for key, packed in self.get_packed(section, keys).items()}

    def put_all(self, section: str, values: Mapping[str, Any]) -> None:
        self.put_packed(section, {key: marshal.dumps(value) for key, value in values.items()})

    def get_packed(self, section: str, keys: Iterable[str]) -> dict[str, bytes]:
        names = {_row_name(section, key): key for key in keys}
        wanted = list(names)
        found = {}
        try:
            for start in range(0, len(wanted), _KEYS_PER_QUERY):
                batch = wanted[start : start + _KEYS_PER_QUERY]
                query = f"SELECT name, checksum, value FROM entry WHERE name IN ({','.join('?' * len(batch))})"
                for name, checksum, value in self._db.execute(query, batch):
                    if name in names and isinstance(value, bytes) and checksum == _checksum(name, value):
                        found[names[name]] = value
        except (sqlite3.Error, UnicodeError) as error:
            self._recover(error)
        return found

    def put_packed(self, section: str, values: Mapping[str, bytes]) -> None:
        rows = []
        for key, value in values.items():
            name = _row_name(section, key)
            rows.append((name, _checksum(name, value), value))
        if not rows:
            return
        try:
            with self._db:
                self._db.executemany("INSERT OR REPLACE INTO entry VALUES (?, ?, ?)", rows)
        except (sqlite3.Error, UnicodeError) as error:
            self._recover(error)

    def close(self) -> None:
        self._db.close()

    def _open(self) -> sqlite3.Connection:
        for _ in range(2):
            try:
                if self.folder:
                    self._tidy(self.folder)
                return _connect(self._file)
            except OSError:
                break
            except (sqlite3.Error, UnicodeError) as error:
                if not self._discard_if_damaged(error):
                    break
        self.trouble = self.trouble or "the cache cannot be written, so this run started cold"
        return _connect(":memory:")

    def _tidy(self, folder: str) -> None:
        """Start afresh past the size limit, and remove what other versions left long ago."""
        if os.path.exists(self._file):
            if os.path.getsize(self._file) > _MAX_BYTES:
                self._discard()
            return
        os.makedirs(folder, exist_ok=True)
        for entry in os.scandir(folder):
            with contextlib.suppress(OSError):
                ours = entry.name.startswith("gov-") and ".sqlite" in entry.name
                if ours and entry.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                    os.unlink(entry.path)

    def _recover(self, error: Exception) -> None:
        if self._discard_if_damaged(error):
            self._db.close()
            self._db = self._open()
        elif getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            # A run writes many times, and a suspended one that holds the lock must not cost a wait for each.
            self._db.execute("PRAGMA busy_timeout = 0")

    def _discard_if_damaged(self, error: Exception) -> bool:
        error_name = getattr(error, "sqlite_errorname", "")
        if any(word in error_name for word in _TRANSIENT_ERRORS):
            return False
        self.was_damaged = True
        self.trouble = "the cache was damaged, and has been rebuilt"
        self._discard()
        return True

    def _discard(self) -> None:
        for suffix in ("", "-wal", "-shm"):
            with contextlib.suppress(OSError):
                os.unlink(self._file + suffix)


def open_cache(repository: Repository) -> Cache:
    """Open the repository's cache. Outside git it lasts for one run, unless GOV_CACHE_DIR names a folder."""
    folder = os.environ.get("GOV_CACHE_DIR")
    if not folder and repository.common_folder:
        folder = os.path.join(repository.common_folder, "gov", "cache")
    return Cache(folder or None)


def key_of(*parts: object) -> str:
    """Return a short key for values whose `repr` is stable."""
    return hashlib.blake2b(ascii(parts).encode(), digest_size=16).hexdigest()


def _connect(file: str) -> sqlite3.Connection:
    db = sqlite3.connect(file, timeout=_LOCK_WAIT_SECONDS)
    try:
        # A checkpoint takes megabytes, and is read a page at a time.
        db.execute("PRAGMA page_size = 16384")
        db.execute("PRAGMA synchronous = OFF")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("CREATE TABLE IF NOT EXISTS entry (name BLOB PRIMARY KEY, checksum INTEGER, value BLOB)")
    except (sqlite3.Error, UnicodeError):
        db.close()
        raise
    return db


def _row_name(section: str, key: str) -> bytes:
    return f"{section} {key}".encode(errors="surrogatepass")


def _checksum(name: bytes, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(name))


@cache
def _build_name() -> str:
    """Return a name for this build of gov, Python and the parsers, so that an upgrade of any of them starts cold."""
    python = (sys.version_info.major, sys.version_info.minor)
    key = key_of(_own_files(), _installed_parsers(), python)
    return f"gov-{key[:_BUILD_KEY_LENGTH]}"


def _own_files() -> object:
    """Return what identifies gov's own files: the installer's record of their hashes, or in a checkout their stamps."""
    package = os.path.dirname(os.path.dirname(__file__))
    try:
        with open(os.path.join(f"{package}-{__version__}.dist-info", "RECORD"), "rb") as record:
            return zlib.crc32(record.read())
    except OSError:
        return sorted(_stamps(package))


def _stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    """Yield the name, size and modification time of each file below a folder, as Python's own bytecode cache does."""
    for entry in os.scandir(folder):
        if not entry.is_dir():
            status = entry.stat()
            yield entry.name, status.st_size, status.st_mtime_ns
        elif entry.name != "__pycache__":
            yield from _stamps(entry.path)


def _installed_parsers() -> list[str]:
    """Return the parsers' names and versions, from every folder on the path. importlib.metadata is far slower."""
    found: list[str] = []
    for folder in sys.path:
        with contextlib.suppress(OSError):
            found += sorted(name for name in os.listdir(folder) if name.startswith(_PARSERS) and name.endswith("-info"))
    return found
