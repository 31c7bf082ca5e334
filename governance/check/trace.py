"""`gov trace`: every check, over the work tree or the index."""

from collections import Counter
from collections.abc import Hashable, Sequence

from governance.check.table import base_findings, snapshot_findings
from governance.decisions.checks import RIVALS
from governance.finding_codes import ERROR, WARNING
from governance.findings import Finding, has_errors, in_order, with_severities
from governance.repo import snapshot as snapshots
from governance.session.state import Session, State
from governance.trace.analysis import Analysis, analyse_base
from governance.trace.counts import total_counts
from governance.trace.result import Trace
from governance.trace.stamps import unstamped
from governance.trace.unparsed import without_grammar
from governance.trace.wide_markers import wide_marker_note
from governance.util.progress import Progress


def trace(
    session: Session,
    *,
    staged: bool = False,
    since: str | None = None,
    stories: Sequence[str] = (),
    goals: Sequence[str] = (),
    reports: Sequence[str] = (),
    progress: Progress | None = None,
    now: Analysis | None = None,
) -> Trace:
    """`now` is for a caller that has the work tree's analysis already."""
    repository = session.repository
    head = repository.commit("HEAD")
    index, last = snapshots.index_and_head(repository, head) if staged else (None, None)
    now = now or Analysis(State(index, session.cache) if index else session.work_tree(), head, progress)
    severities = now.state.settings.severity

    def at(commit: str) -> Analysis:
        snapshot = last if last and commit == head else snapshots.commit(repository, commit, index)
        return analyse_base(snapshot, commit, now)

    since_commit = repository.merge_base(since) if since else None
    parents = [at(commit) for commit in (head, *repository.merge_heads()) if commit and (staged or not since)]
    findings = with_severities(snapshot_findings(now), severities)
    if staged:
        # Tidying is not this commit's business, and the warning would come back with every one.
        findings = [item for item in findings if (item.code, item.severity) != ("baseline-unused", WARNING)]
    if staged and head and has_errors(findings) and (len(parents) > 1 or snapshots.staged_paths(repository, head)):
        findings = _without_blame(findings, parents, now)
    findings += with_severities(_changes(now, [at(since_commit)] if since_commit else parents), severities)

    notes = [] if repository.git_folder else ["this is not a git repository, so history was not checked"]
    records = now.state.records
    summary = {"stories": len(records.stories), **total_counts(now.codebase, now.links, now.coverage)._asdict()}
    unsupported = without_grammar(now.sources)
    summary["unsupported"] = sum(unsupported.values())
    if unsupported:
        counts = ", ".join(f"{count:,} .{extension}" for extension, count in unsupported.items())
        notes.append(f"source files with no grammar were not checked: {counts}")
    if not staged or parents:
        notes += wide_marker_note(now.codebase, now.links, now.coverage, parents[0].sources if staged else None)
    result = Trace(records, now.links, summary, in_order(findings), notes + unstamped(records), records.stories)
    result = result._replace(surfaces=now.surfaces.tally())
    if reports:
        from governance.trace.results.reports import with_results

        result = with_results(result, now, reports)
    if not stories and not goals:
        return result._replace(is_brief=staged)
    from governance.check.narrowing import narrowed

    return narrowed(result, stories, goals, session.workspace(records, None))


def new_errors(now: Analysis, base: Analysis | None) -> list[Finding]:
    """The errors that the base does not have."""
    severities = now.state.settings.severity
    findings = with_severities(snapshot_findings(now), severities)
    if base:
        findings = _without_blame(findings, [base], now) if has_errors(findings) else []
        findings += with_severities(base_findings(now, base), severities)
    return in_order(item for item in findings if item.severity == ERROR)


def _changes(now: Analysis, bases: list[Analysis]) -> list[Finding]:
    """A merge answers only for what is new against every parent."""
    findings = base_findings(now, bases[0]) if bases else []
    for other in bases[1:]:
        shared = {_identity(item) for item in base_findings(now, other)}
        # Rival decisions are the exception: each side has one, and only the merge has both.
        findings = [item for item in findings if _identity(item) in shared or item.detail == RIVALS]
    return findings


def _without_blame(findings: list[Finding], parents: list[Analysis], now: Analysis) -> list[Finding]:
    """Errors that a parent already has become warnings, so that one bad merge does not stop everyone."""
    old: Counter[Hashable] = Counter()
    for parent in parents:
        errors = with_severities(snapshot_findings(parent), parent.state.settings.severity)
        gone = {item.path for item in errors} - now.state.snapshot.files.keys()
        old |= Counter(
            _identity(item._replace(path="") if item.path in gone else item)
            for item in set(errors)
            if item.severity == ERROR
        )
    result = []
    for item in in_order(findings):
        identities = (_identity(item), _identity(item._replace(path="")))
        if item.severity == ERROR and (known := next((key for key in identities if old[key]), None)):
            old[known] -= 1
            item = item._replace(
                severity=WARNING, help=f"{item.help}\nthis commit did not cause it, so it does not block"
            )
        result.append(item)
    return result


def _identity(item: Finding) -> Hashable:
    return item.code, item.path, item.subject, item.message if item.code == "invalid" else item.detail
