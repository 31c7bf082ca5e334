# @story curate

"""Paths and symbols that a record names, and that are gone from the code."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain

from governance.code.paths import ancestors, name_of
from governance.code.roles import SKIPPED
from governance.curation.directives import directives_of
from governance.curation.model import DEAD_REFERENCE, Guidance, Item, named
from governance.curation.removals import removed_paths, removed_symbols
from governance.records.model import Decision
from governance.repo import git
from governance.trace.analysis import Analysis
from governance.util.markdown import without_fenced_code

_TOKEN = re.compile(r"`([^`\n]+)`|\]\((?:mdc:)?([^)\s#]+)|([^\s`\[\]\"',;*]+)")
_PATH = re.compile(
    r"(?:\./)?((?:[\w.@-]+/)+[\w.@-]*|[\w-]+(?:\.[\w-]+)*\.(?:py|[cm]?[jt]sx?|go|rs|rb|php|java|kt|cs|sh))"
)
_SYMBOL = re.compile(r"((?:[A-Za-z_]\w*(?:\.|::|#))*)([A-Za-z_]\w*)(\(.*\))?")
_COMPOUND = re.compile(r"[a-z][A-Z]|[A-Za-z]_[A-Za-z]")
#: A sentence with one of these tells of what to make, of an example or of the past, so the thing need not exist.
_NOT_A_REFERENCE = re.compile(
    r"(?i)\b(?:e\.g|example\w*|such as|like|create[sd]?|writes?|written|generate[sd]?|output|removed?|deleted?"
    r"|replace[sd]?|renamed?|legacy|old|formerly|no longer)\b"
)
_PLACEHOLDER = re.compile(r"(?i)\b(?:foo|bar|baz|xxx+|yyyy|example|path/to|(?:my|your)[-_]?\w*)\b")
_SAYS_OURS = re.compile(r"(?i)\b(?:our|helper|helpers|wrapper|the project's)\b")
_PROSE_ENDINGS = (".md", ".mdx", ".mdc", ".rst", ".txt")
_NAMES_SHOWN = 4


def dead_references(records: Sequence[Guidance], now: Analysis) -> Iterator[Item]:
    """Yield an item for each record that names something gone. A name that was never the project's is not gone."""
    tree = _Tree(now)
    mentions = {record: list(_mentions(record)) for record in records}
    tokens = {token for found in mentions.values() for token, _ in found}
    paths = {token for token in tokens if _PATH.fullmatch(token)}
    absent_paths = tree.without_ignored({token for token in paths if not tree.has(token)})
    symbols = {token: match for token in tokens - paths if (match := _symbol(token))}
    absent_names = tree.unused({match[2] for match in symbols.values()})
    gone_paths = removed_paths(now, absent_paths)
    gone_names = removed_symbols(now, absent_names)

    for record, found in mentions.items():
        causes = {}
        for token, sentence in found:
            symbol = symbols.get(token)
            if token in absent_paths:
                causes[token] = gone_paths.get(token) or tree.why_missing(token)
            elif symbol and symbol[2] in absent_names:
                causes[token] = gone_names.get(symbol[2]) or tree.why_undefined(symbol, sentence)
        dead = {token: cause for token, cause in causes.items() if cause}
        if dead:
            is_certain = any(token in gone_paths or symbols.get(token) for token in dead)
            yield _item(record, dead, is_certain=is_certain)


def _mentions(record: Guidance) -> Iterator[tuple[str, str]]:
    """Yield each word of a record that may name code, with its sentence. What it rules out may well be absent."""
    if isinstance(record, Decision):
        text = record.text("recommendation") if record.status == "active" else ""
    else:
        text = record.text("text")
    ruled_out = " ".join(directive.subject for directive in directives_of(record) if not directive.asks)
    for sentence in re.split(r"(?<!e\.g)\.\s|\n", without_fenced_code(text)):
        if _NOT_A_REFERENCE.search(re.sub(r"`[^`]*`", "", sentence)):
            continue
        for match in _TOKEN.finditer(sentence):
            quoted, linked, bare = match.groups(default="")
            token = (quoted or linked or bare.strip("(").rstrip(".:")).strip()
            is_code = quoted or linked or "/" in token or "." in token or "_" in token or token.endswith("()")
            if is_code and token not in ruled_out and not _PLACEHOLDER.search(token):
                yield token, sentence


def _symbol(token: str) -> re.Match[str] | None:
    """Return a name's qualifier, last part and arguments, if it could only be a name from code."""
    match = _SYMBOL.fullmatch(token)
    if match and (match[3] or _COMPOUND.search(match[2])) and not match[2].isupper():
        return match
    return None


class _Tree:
    """The files and the words that the repository has today."""

    def __init__(self, now: Analysis) -> None:
        self._now = now
        self._snapshot = now.state.snapshot

    @cached_property
    def _paths(self) -> set[str]:
        """Every file and folder."""
        return set(chain.from_iterable(map(ancestors, self._snapshot.files)))

    @cached_property
    def _endings(self) -> str:
        """Every path with and without its extension, each between a slash and a line's end."""
        return "".join(f"/{path}\n/{posixpath.splitext(path)[0]}\n" for path in self._paths)

    def has(self, token: str) -> bool:
        """Return whether a path exists, from the root or from any folder."""
        return f"/{posixpath.normpath(token).replace('../', '')}\n" in self._endings

    def without_ignored(self, paths: set[str]) -> set[str]:
        """Return the paths that git does not ignore. An ignored one is made by a build, or kept by each person."""
        inside = {path for path in paths if ".." not in path}
        try:
            ignored = git.entries(
                self._snapshot.repository.root, "check-ignore", "-z", "--stdin", feed="\0".join(inside)
            )
        except git.GitError:  # It also fails when nothing is ignored.
            ignored = []
        return inside.difference(ignored)

    def unused(self, names: Collection[str]) -> set[str]:
        """Return the names that no file of code has, even in a comment."""
        codebase = self._now.codebase
        remaining = {name: re.compile(rb"\b%b\b" % name.encode()) for name in names}
        if codebase.unfetched or not remaining:
            return set()
        own_records = {
            record.path for record in (*self._now.state.records.guidance, *self._now.state.records.decisions)
        }
        paths = [path for path, role in codebase.roles.items() if role != SKIPPED and not path.endswith(_PROSE_ENDINGS)]
        paths = sorted(set(paths) - own_records)
        for content in self._snapshot.read_all(paths):
            for name in [name for name, word in remaining.items() if name.encode() in content and word.search(content)]:
                del remaining[name]
        return set(remaining)

    def why_missing(self, token: str) -> str:
        """Return why a path that history says nothing of must be the project's, or nothing if it may not be."""
        path = posixpath.normpath(token)
        top, _, rest = path.partition("/")
        is_file_or_folder = "." in name_of(path) or token.endswith("/")
        if rest and is_file_or_folder and top in self._paths:
            return "no file has that path"
        return ""

    def why_undefined(self, symbol: re.Match[str], sentence: str) -> str:
        """Return why a name that history says nothing of must be the project's, or nothing if it may be a library's."""
        owner = re.split(r"\W+", symbol[1].rstrip(".:#"))[-1]
        if owner:
            return f"`{owner}` is the project's, and has no such name" if owner in self._own_names else ""
        beside = [
            token for token in re.findall(r"[\w./-]+\.\w+", sentence) if _PATH.fullmatch(token) and self.has(token)
        ]
        if beside:
            return f"it is not in {beside[0]}, or in any other code"
        return "no code has that name" if _SAYS_OURS.search(sentence) else ""

    @cached_property
    def _own_names(self) -> set[str]:
        """The project's classes, and its modules that no library's name could be taken for."""
        files = self._now.codebase.files
        classes = {name for linked in files.values() for name in linked.declared.split() if name[0].isupper()}
        modules = {name_of(path).partition(".")[0] for path, linked in files.items() if linked.units}
        return classes | modules


def _item(record: Guidance, dead: dict[str, str], *, is_certain: bool) -> Item:
    listed = [f"`{token}` ({cause})" for token, cause in dead.items()]
    more = f" and {len(listed) - _NAMES_SHOWN} more" if len(listed) > _NAMES_SHOWN else ""
    message = f"{named(record)} names {', '.join(listed[:_NAMES_SHOWN])}{more}"
    if isinstance(record, Decision):
        help = f"if it no longer holds, set `status: deprecated` with a `reason` in {record.path}"
        score = 0.6
    else:
        help = f"name what replaced it in {record.path}, or delete that {record.kind}"
        score = 0.85
    return Item(DEAD_REFERENCE, (record,), message, help, score=score if is_certain else score - 0.1)
