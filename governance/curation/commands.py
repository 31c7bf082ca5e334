# @story curate

"""`gov curate`: a short ranked list of the records that need a person's attention."""

from collections import Counter
from collections.abc import Callable, Iterable

from governance.curation.contradictions import contradictions
from governance.curation.directives import directives_of
from governance.curation.dismissals import Dismissals, dismissal_files
from governance.curation.likeness import Likeness
from governance.curation.model import Curation, Item, in_force
from governance.curation.outgrown import outgrown
from governance.curation.overlaps import overlaps
from governance.curation.references import dead_references
from governance.curation.scopes import Scopes
from governance.curation.unread import unread
from governance.errors import UsageError
from governance.findings import did_you_mean, located
from governance.records.model import Record
from governance.repo.files import write_files, write_lock
from governance.search.engine import Engine
from governance.search.languages import ENGLISH
from governance.session.search_engine import open_engine
from governance.session.state import Session
from governance.trace.analysis import Analysis, analyse
from governance.util.progress import Progress
from governance.util.words import plural

#: An item counts for this much less for each earlier one of its kind, and each about one of its records.
_SAME_KIND_PENALTY, _SAME_RECORD_PENALTY = 0.01, 0.15


def curate(
    session: Session, progress: Progress | None = None, announce: Callable[[str], None] | None = None
) -> Curation:
    now = analyse(session)
    return curation_of(now, open_engine(now.state, progress, announce))


def curation_of(now: Analysis, engine: Engine) -> Curation:
    """Return the items that are not dismissed, the most valuable first."""
    dismissals = Dismissals(now.state)
    items = _items(now, engine)
    open_items = [item for item in items if not dismissals.holds_for(item)]
    notes = [f"a dismissal cannot be read: {located(fault)}" for fault in dismissals.faults]
    if broken := now.state.records.broken_files:
        notes.append(f"{plural(len(broken), 'file of records was', 'files of records were')} left out: see `gov check`")
    if engine.note and not engine.reads(ENGLISH):
        notes.append(f"records were compared by their words alone, because {engine.note}")
    return Curation(_ranked(open_items), dismissed=len(items) - len(open_items), notes=notes)


# @story dismiss-advice
def dismiss(session: Session, key: str, reason: str) -> str:
    """Set an item aside until one of its records changes. Return the file that says so."""
    with write_lock(session.repository):
        now = analyse(session)
        items = {item.key: item for item in _items(now, open_engine(now.state))}
        if key not in items:
            raise UsageError(f"no item is named `{key}`", did_you_mean(key, items) or "`gov curate --all` lists them")
        files = dismissal_files(now.state, items[key], reason)
        write_files(session.repository, files)
    return list(files)[-1]


def _items(now: Analysis, engine: Engine) -> list[Item]:
    records = in_force(now.state.records)
    likeness = Likeness([directive for record in records for directive in directives_of(record)], engine)
    pairs = likeness.candidates()
    scopes = Scopes(now.state.snapshot)
    conflicts = list(contradictions(likeness, pairs, scopes))
    in_conflict = {frozenset(item.records) for item in conflicts}
    return [
        *conflicts,
        *(item for item in overlaps(likeness, pairs, scopes) if frozenset(item.records) not in in_conflict),
        *dead_references(records, now),
        *unread(records, now.state.snapshot.repository),
        *outgrown(now),
    ]


def _ranked(items: Iterable[Item]) -> list[Item]:
    """Return the items by their scores, so that neither one kind nor one record fills the top of the list."""
    kinds: Counter[str] = Counter()
    records: Counter[tuple[str, Record]] = Counter()
    rows = []
    for item in sorted(items, key=lambda item: (-item.score, item.key)):
        mentions = [(item.kind, record) for record in item.records]
        penalty = _SAME_KIND_PENALTY * kinds[item.kind] + _SAME_RECORD_PENALTY * max(records[each] for each in mentions)
        rows.append((penalty - item.score, item.key, item))
        kinds[item.kind] += 1
        records.update(mentions)
    return [item for _, _, item in sorted(rows, key=lambda row: (row[0], row[1]))]
