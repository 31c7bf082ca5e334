# @story required-changes

"""Rules by which a change to some files needs a change to others, as a model's needs a migration."""

from collections.abc import Iterator

from governance.code.languages import language_of
from governance.code.sources import Sources
from governance.detectors.detection import allows_in
from governance.findings import Finding, finding
from governance.records.model import Rule
from governance.repo.globs import globs
from governance.repo.listings import paths_changed_since
from governance.trace.analysis import Analysis
from governance.util.words import one_line

FIELD = "requires_change"


def required_changes(now: Analysis, base: Analysis) -> Iterator[Finding]:
    """Yield a finding for each rule whose `paths` have changed since the base, and whose `requires_change` have not."""
    rules = [rule for rule in now.state.records.rules if FIELD in rule.data]
    if not rules:
        return
    changed = sorted(paths_changed_since(now.state.snapshot, base.tip or None))
    for rule in rules:
        required = globs(rule.texts(FIELD), rule.workspace.folder)
        # Deleting a migration is not writing one.
        if any(required.matches(path) and path in now.state.snapshot.files for path in changed):
            continue
        watched = [
            path for path in changed if rule.applies_to(path) and not required.matches(path) and path != rule.path
        ]
        cause = next(_really_changed(watched, now.sources, base.sources), None)
        if cause and not _is_allowed(rule, changed, now, base):
            yield _report(rule, cause)


def _really_changed(paths: list[str], now: Sources, base: Sources) -> Iterator[str]:
    """Yield the files that were not merely moved, reformatted or commented."""
    old = base.snapshot.digests(path for path in paths if path in base.snapshot.files)
    new = now.snapshot.digests(path for path in paths if path in now.snapshot.files)
    moved = {old[path] for path in old.keys() - new.keys()} & {new[path] for path in new.keys() - old.keys()}
    for path in paths:
        if path in base.snapshot.unfetched or (new.get(path) or old.get(path)) in moved:
            continue
        if _meaning(now, path) != _meaning(base, path):
            yield path


def _meaning(sources: Sources, path: str) -> object:
    """Return a file's content without its layout and, if it is code, without its comments."""
    if path not in sources.snapshot.files:
        return []
    language = language_of(path)
    ((_, source),) = sources.sources([path])
    if not source or not language or not language.grammar or language.in_markup:
        return (source or sources.snapshot.read(path)).split()
    from governance.trace.normal_form import syntax_tree, words_in

    return [word.text for word in words_in(syntax_tree(language, source), source)]


def _is_allowed(rule: Rule, changed: list[str], now: Analysis, base: Analysis) -> bool:
    """Return whether the change brings an `@allow` for the rule. An old one spoke of an earlier change."""

    def reasons(sources: Sources) -> set[str]:
        found = set()
        for path in changed:
            workspace = now.state.records.workspace_of(path)
            for marker in allows_in(sources, path):
                named = (now.state.records.find(Rule, id.removeprefix("rule/"), workspace) for id in marker.ids)
                if rule in named and not marker.fault:
                    found.add(f"{path} {marker.reason}")
        return found

    return bool(reasons(now.sources) - reasons(base.sources))


def _report(rule: Rule, path: str) -> Finding:
    wanted = ", ".join(rule.texts(FIELD))
    message = f"this file changed and nothing in {wanted} did, against the {rule.strength} `{rule.full_id}`: "
    help = f"make that change too\nif this one needs none, comment `@allow {rule.id} REASON` in a file that it touches"
    if why := rule.text("why"):
        help = f"why: {one_line(why)}\n{help}"
    message += one_line(rule.text("text"))
    return finding("rule-violation", (path, 1, 1), rule.full_id, message, help, doubtful=rule.strength != "rule")
