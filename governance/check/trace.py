"""`gov trace`: every check, over the work tree or the index."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from governance.check.comparison import Comparison
from governance.check.table import base_findings, snapshot_findings
from governance.check.unfetched import Unfetched, against_unfetched_base, doubted
from governance.decisions.checks import RIVALS
from governance.finding_codes import ERROR, WARNING
from governance.findings import Finding, as_warning, has_errors, in_order, with_severities
from governance.session.state import Session
from governance.tasks.checks import lost_branch_notes
from governance.trace import history
from governance.trace.analysis import Analysis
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
    """Run every check on the work tree, or on the index if `staged`.

    A caller that has the work tree's analysis already passes it as `now`.
    """
    with Comparison(session, staged=staged, since=since, progress=progress, now=now) as comparison:
        return trace_of(comparison, stories=stories, goals=goals, reports=reports)


def trace_of(
    comparison: Comparison, *, stories: Sequence[str] = (), goals: Sequence[str] = (), reports: Sequence[str] = ()
) -> Trace:
    result = _summarise(comparison, _findings(comparison))
    if reports:
        from governance.trace.results.reports import with_results

        result = with_results(result, comparison.now, reports)
    if stories or goals:
        from governance.check.narrowing import narrowed

        return narrowed(result, stories, goals, comparison.session.workspace(result.records, None))
    return result._replace(is_brief=comparison.staged)


def _findings(comparison: Comparison) -> list[Finding]:
    now = comparison.now
    findings = with_severities(snapshot_findings(now), comparison.severities)
    if comparison.staged:
        # Pruning the baseline is not this commit's job, and the warning would come back with every commit.
        findings = [item for item in findings if (item.code, item.severity) != ("baseline-unused", WARNING)]
    findings = _allow_for_unfetched(findings, now, comparison.bases, brief=comparison.staged)
    if has_errors(findings) and comparison.is_commit_on_parent():
        findings = _downgrade_old_errors(findings, comparison.parents, now)
    changes = _change_findings(now, comparison.bases)
    if not comparison.since_commit and any(item.code in history.CODES for item in changes):
        from governance.check.unpublished import allow_unpublished

        changes = allow_unpublished(changes, now)
    return findings + changes


def _allow_for_unfetched(
    findings: list[Finding], now: Analysis, bases: list[Analysis], *, brief: bool = False
) -> list[Finding]:
    """Return the findings, with those that an unfetched file could answer as warnings. `brief` drops the old ones."""
    unfetched = Unfetched(now)
    if not unfetched:
        return findings
    findings = unfetched.summarised(findings)
    if not any(map(unfetched.is_in_doubt, findings)):
        return findings
    old = {_identity(item) for base in bases for item in snapshot_findings(base)}
    result = []
    for item in findings:
        is_new = _identity(item) not in old
        # Code that is new cannot be used by a file that this change did not touch.
        if not unfetched.is_in_doubt(item) or (is_new and item.code == "drift"):
            result.append(item)
        elif is_new or not brief:
            result.append(doubted(item))
    return result


def _summarise(comparison: Comparison, findings: list[Finding]) -> Trace:
    """Return the findings together with the counts and the notes."""
    now = comparison.now
    records = now.state.records
    counts = total_counts(now.codebase, now.links, now.coverage)
    unsupported = without_grammar(now.sources)
    return Trace(
        records=records,
        links=now.links,
        summary={"stories": len(records.stories), **counts._asdict(), "unsupported": sum(unsupported.values())},
        findings=in_order(findings),
        notes=_notes(comparison, unsupported),
        stories=records.stories,
        surfaces=now.surfaces.tally(),
    )


def _notes(comparison: Comparison, unsupported: Mapping[str, int]) -> list[str]:
    """Return the notes of a trace. `unsupported` counts the files that have no grammar, by extension."""
    now = comparison.now
    notes = []
    if not comparison.repository.git_folder:
        notes.append("this is not a git repository, so history was not checked")
    if unsupported and comparison.staged and comparison.parents:
        unsupported = without_grammar(now.sources, since=comparison.parents[0].sources)
    if unsupported:
        counts = ", ".join(f"{count:,} .{extension}" for extension, count in unsupported.items())
        notes.append(f"source files with no grammar were not checked: {counts}")
    notes += Unfetched(now).notes()
    if not comparison.staged:
        notes += wide_marker_note(now.codebase, now.links, now.coverage, None)
        notes += lost_branch_notes(now.state)
    elif comparison.parents:
        notes += wide_marker_note(now.codebase, now.links, now.coverage, comparison.parents[0].sources)
    return notes + unstamped(now.state.records)


def new_errors(now: Analysis, base: Analysis | None) -> list[Finding]:
    """Return the errors that the base does not have."""
    severities = now.state.settings.severity
    findings = with_severities(snapshot_findings(now), severities)
    if base:
        findings = _allow_for_unfetched(findings, now, [base], brief=True)
        if has_errors(findings):
            findings = _downgrade_old_errors(findings, [base], now)
        findings += _change_findings(now, [base])
    return in_order(item for item in findings if item.severity == ERROR)


def _change_findings(now: Analysis, bases: list[Analysis]) -> list[Finding]:
    """Return the findings that are new against every base, since a merge did not cause what one parent has."""
    if not bases:
        return []
    first, *others = bases
    findings = against_unfetched_base(base_findings(now, first), now, first)
    for other in others:
        shared = {_identity(item) for item in base_findings(now, other)}
        # Rival decisions are the exception: each side has one, and only the merge has both.
        findings = [item for item in findings if _identity(item) in shared or item.detail == RIVALS]
    return findings


def _downgrade_old_errors(findings: list[Finding], parents: list[Analysis], now: Analysis) -> list[Finding]:
    """Turn the errors that a parent already has into warnings, so that one bad merge does not stop everyone."""
    old_errors: Counter[Hashable] = Counter()
    for parent in parents:
        old_errors |= _count_errors(parent, now)
    result = []
    for item in in_order(findings):
        if item.severity == ERROR and _take_match(old_errors, item):
            result.append(as_warning(item, "this commit did not cause it"))
        else:
            result.append(item)
    return result


def _count_errors(parent: Analysis, now: Analysis) -> Counter[Hashable]:
    """Count a parent's errors by identity. One in a file that is gone has no path, since the file may have moved."""
    counts: Counter[Hashable] = Counter()
    for item in set(with_severities(snapshot_findings(parent), parent.state.settings.severity)):
        if item.severity != ERROR:
            continue
        if item.path in now.state.snapshot.files:
            counts[_identity(item)] += 1
        else:
            counts[_identity_without_path(item)] += 1
    return counts


def _take_match(old_errors: Counter[Hashable], item: Finding) -> bool:
    """Remove one old error that is the same as this one, and return whether there was any."""
    for identity in (_identity(item), _identity_without_path(item)):
        if old_errors[identity]:
            old_errors[identity] -= 1
            return True
    return False


def _identity(item: Finding) -> Hashable:
    """Return what a finding keeps when its lines move."""
    detail = item.message if item.code == "invalid" else item.detail
    return item.code, item.path, item.subject, detail


def _identity_without_path(item: Finding) -> Hashable:
    return _identity(item._replace(path=""))
