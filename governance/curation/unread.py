# @story curate

"""Records that this clone's briefings never carry."""

import datetime
from collections.abc import Iterator, Sequence

from governance.curation.model import UNREAD, Guidance, Item
from governance.records.model import Decision, Rule
from governance.repo import git
from governance.repo.repository import Repository
from governance.session.journal import Readings, readings
from governance.util.words import plural, some_of

#: A record is unread once briefings have gone on for this long without it.
_DAYS = 30
_DAY = 86400
#: A rule is always cut once it was left out in this many different hours, and never carried meanwhile.
_MIN_CUTS = 3


def unread(records: Sequence[Guidance], repository: Repository) -> Iterator[Item]:
    """Yield one item for the rules that are always cut, and one for each kind of record that nothing calls up."""
    log = readings(repository)
    cut = [record for record in records if isinstance(record, Rule) and log.cuts.get(_name(record), 0) >= _MIN_CUTS]
    if cut:
        message = f"{plural(len(cut), 'rule is', 'rules are')} always cut from briefings for space: {_ids(cut)}"
        help = "give the rules that apply only somewhere `paths` or `steps`, shorten them, or delete what is obvious"
        yield Item(UNREAD, cut, message, help, score=0.75, detail="cut")

    silent = _silent([record for record in records if record not in cut], log, repository)
    for kind in ("rule", "lesson", "decision"):
        group = [record for record in silent if record.kind == kind]
        if group:
            message = f"no briefing in {_DAYS} days has carried {plural(len(group), kind)}: {_ids(group)}"
            help = "give each the `paths` where it applies"
            help += "" if isinstance(group[0], Decision) else ", or delete it if nothing needs it"
            yield Item(UNREAD, group, message, help, score=0.3 if kind == "decision" else 0.55)


def _silent(records: Sequence[Guidance], log: Readings, repository: Repository) -> list[Guidance]:
    """Return the records that were there for the last days of briefings, and in none. Idle time does not count."""
    start = log.latest - _DAYS * _DAY
    if not log.first or log.first > start:
        return []
    day = datetime.date.fromtimestamp(start).isoformat()
    commit = git.ask(repository.root, "rev-list", "-1", f"--before=@{start:.0f}", "HEAD")
    old_files = set(git.entries(repository.root, "ls-tree", "-rz", "--name-only", commit)) if commit else set()

    def was_there(record: Guidance) -> bool:
        return record.path in old_files and record.text("date") <= day

    return [record for record in records if log.read.get(_name(record), 0) < start and was_there(record)]


def _name(record: Guidance) -> str:
    return f"{record.kind}/{record.full_id}"


def _ids(records: Sequence[Guidance]) -> str:
    return some_of([f"`{record.full_id}`" for record in records])
