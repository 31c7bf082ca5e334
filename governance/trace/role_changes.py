"""Hand-written files that came to count as generated, vendored or tests, and so are no longer checked."""

from collections.abc import Iterator

from governance.code.languages import language_of
from governance.code.roles import GENERATED, SKIPPED, SOURCE, TEST, Roles
from governance.findings import Finding
from governance.trace.analysis import Analysis
from governance.trace.changed_files import ChangedFiles
from governance.trace.exemptions import exemption
from governance.util.words import plural

_NAMES = {GENERATED: "generated", SKIPPED: "vendored or excluded", TEST: "test"}


# @story ways-out
def role_changes(now: Analysis, base: Analysis, files: ChangedFiles) -> Iterator[Finding]:
    """Yield one warning for each role that hand-written files took on: by a header, a move or .gitattributes."""
    by_role: dict[str, list[str]] = {}
    for path, role in sorted(_new_roles(now, base, files)):
        by_role.setdefault(role, []).append(path)
    for role, (path, *others) in by_role.items():
        which = f"{path} and {plural(len(others), 'other file')} were" if others else f"{path} was"
        message = f"{which} hand-written product code, and will now pass as {_NAMES[role]} code"
        yield exemption((path, 1, 1), path, message)


def _new_roles(now: Analysis, base: Analysis, files: ChangedFiles) -> Iterator[tuple[str, str]]:
    roles = now.codebase.roles
    # A file that has no units now may have got a header that calls it generated.
    suspects = {path for path in files.changed if roles[path] == SOURCE and not now.codebase.files[path].units}
    if files.deleted:
        suspects.update(path for path in files.moves if roles.get(path, SOURCE) != SOURCE)
    if _have_attributes_changed(now, base):
        suspects.update(path for path, role in roles.items() if role in (GENERATED, SKIPPED))
    if not suspects:
        return
    # With today's settings, since a change to those has its own report.
    old_roles = Roles(base.state.snapshot, now.state.settings, base.sources.attribute_files)
    for path in suspects:
        role = roles[path]
        if role == SOURCE and now.sources.facts(path).generated:
            role = GENERATED
        origin = files.origin(path) if role in _NAMES else None
        language = origin and language_of(origin)
        if origin and language and old_roles.of(origin, language) == SOURCE:
            old = base.sources.facts(origin)
            if not old.generated and any(not definition.test for definition in old.definitions):
                yield path, role


def _have_attributes_changed(now: Analysis, base: Analysis) -> bool:
    digests = now.state.snapshot.digests(now.sources.attribute_files)
    return any(base.state.snapshot.files.get(path) != digest for path, digest in digests.items())
