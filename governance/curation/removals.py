"""Asks git's history whether a path or a definition was once the project's, and which commit took it away."""

from collections.abc import Collection, Iterator

from governance.code.languages import language_of
from governance.repo import git
from governance.repo.listings import part_of_commit
from governance.trace.analysis import Analysis

#: How far back history is searched, in commits, and how many of those that mention a name are read.
_MAX_COMMITS = 5000
_MAX_READ = 100
_SHORT = 9


def removed_paths(now: Analysis, tokens: Collection[str]) -> dict[str, str]:
    """Return, for each of the paths that the repository once had, a few words on its removal."""
    causes: dict[str, str] = {}
    if not tokens:
        return causes
    parts = {token: f"/{token.removeprefix('./').strip('/')}/" for token in tokens}
    for commit, paths in _changes(now, "--diff-filter=D"):
        listing = "".join(f"/{path}/\n" for path in paths)
        for token in [token for token, part in parts.items() if part in listing]:
            causes[token] = f"removed in {commit[:_SHORT]}"
            del parts[token]
    return causes


def removed_symbols(now: Analysis, names: Collection[str]) -> dict[str, str]:
    """Return, for each of the names that the repository once defined, a few words on its removal."""
    causes: dict[str, str] = {}
    if not names:
        return causes
    repository = now.state.snapshot.repository
    mentioning = f"-G(^|[^[:alnum:]_])({'|'.join(sorted(names))})([^[:alnum:]_]|$)"
    for commit, paths in _changes(now, mentioning, "--diff-filter=MD", f"--max-count={_MAX_READ}"):
        before = now.sources.of(part_of_commit(repository, f"{commit}^", filter(language_of, paths)))
        for path in before.snapshot.files:
            facts = before.facts(path)
            for name in {definition.name for definition in facts.definitions}.union(facts.variables).intersection(
                names
            ):
                causes.setdefault(name, f"removed from {path} in {commit[:_SHORT]}")
    return causes


def _changes(now: Analysis, *selectors: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the selected commits, the latest first, each with its selected files."""
    root = now.state.snapshot.repository.root
    if not now.tip:
        return
    too_old = git.ask(root, "rev-list", "--first-parent", f"--skip={_MAX_COMMITS}", "--max-count=1", now.tip)
    flags = ("-z", "--format=%x01%H", "--name-only", "--no-renames", "--no-textconv", "--no-show-signature")
    log = git.ask(root, "log", *flags, *selectors, f"{too_old}..{now.tip}" if too_old else now.tip, "--") or ""
    for entry in log.split("\x01")[1:]:
        commit, *paths = entry.split("\0")
        yield commit, [path.removeprefix("\n") for path in paths if path]
