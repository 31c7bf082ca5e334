"""`gov stats`: the process, measured."""

from collections import Counter
from collections.abc import Iterator, Sequence

from governance.finding_codes import COPY
from governance.lessons.repeats import RepeatFinder
from governance.search.engine import Engine
from governance.session.state import Session, State
from governance.stats.activity import activity
from governance.stats.ceremony import ceremony
from governance.stats.corrections import Alike, Logged, candidates, corrections, days, entry, logged
from governance.stats.exemptions import Exemptions, exemptions
from governance.stats.exposure_file import ExposureFile, read_exposure
from governance.stats.result import Stats
from governance.stats.trends import Exposure, by_month, month_of, trend
from governance.tasks.timing import step_seconds
from governance.trace.analysis import Analysis
from governance.util.dates import today
from governance.util.progress import Progress
from governance.util.words import plural

_MAX_NAMED_FILES = 3
_MIDDLE_OF_MONTH = 15


def stats(session: Session, exposure_path: str | None = None, progress: Progress | None = None) -> Stats:
    given = None if exposure_path is None else read_exposure(exposure_path)
    return measure(Analysis(session.work_tree(), progress=progress), given)


def measure(analysis: Analysis, given: ExposureFile | None = None) -> Stats:
    state = analysis.state
    if given is None:
        given = ExposureFile(columns={}, notes=[])
    columns = given.columns
    tasks = state.tasks.all
    log = logged(state.records)
    dates = days(log)
    notes = [*_unread(state), *given.notes]
    exposures: dict[str, Exposure] = {}
    if dates:
        work = activity(state.snapshot.repository, state.cache, first_month=month_of(dates[0]))
        started = Counter(month_of(task.started) for task in tasks)
        for name, amounts in (("tasks", started), ("commits", work.commits), ("lines changed", work.lines)):
            exposures[f"{name} (counted)" if name in columns else name] = amounts
        notes += work.notes
    exposures |= columns
    months = by_month(dates, exposures, today())
    unused = {month for amounts in columns.values() for month in amounts} - {each.month for each in months}
    if unused and dates:
        listed = ", ".join(sorted(unused))
        notes.append(f"exposure from before the first correction, or yet to come, is left out: {listed}")
    if len(months) > 1 and int(dates[0].rpartition("-")[2]) > _MIDDLE_OF_MONTH:
        notes.append(f"the first correction is of {dates[0]}; if the log began then, that month's rate is too low")
    return Stats(
        ceremony=ceremony(tasks, map(step_seconds, tasks)),
        exemptions=_exemptions(analysis),
        corrections=corrections(log, list(_alike(state, log))),
        months=months,
        trends=[trend(name, months) for name in exposures],
        notes=notes,
    )


def _unread(state: State) -> Iterator[str]:
    paths = sorted({*state.records.broken_files, *(each.path for each in state.tasks.broken.values())})
    if paths:
        named = ", ".join(paths[:_MAX_NAMED_FILES])
        if len(paths) > _MAX_NAMED_FILES:
            named += ", ..."
        yield f"what is invalid in {plural(len(paths), 'file')} is not counted ({named}); run `gov check`"


def _exemptions(analysis: Analysis) -> Exemptions:
    baseline = analysis.baseline
    codes = ["drift"] * len(baseline.drift)
    codes += [COPY] * len(baseline.copies)
    codes += [other.code for other in baseline.others]
    markers = (marker for linked in analysis.codebase.files.values() for marker in linked.markers)
    return exemptions(codes, markers, analysis.state.settings.severity)


def _alike(state: State, log: Sequence[Logged]) -> Iterator[Alike]:
    """Yield pairs of similar corrections. It compares words only, so that every machine gives the same figures."""
    matcher = RepeatFinder(Engine(state.cache))
    for record, earlier in candidates(log):
        if match := matcher.closest(record.text("text"), earlier):
            yield Alike(entry(match.record), entry(record), same=bool(match.how))
