"""`gov review`: compares the work tree with the commit at which its branch began."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from governance.code.facts import MODULE
from governance.code.languages import language_of
from governance.code.roles import COMMENTS
from governance.detectors.scope import ScanScope
from governance.records.model import Story
from governance.repo import listings
from governance.repo.snapshot import is_bytecode
from governance.review.base import fork_from_main
from governance.review.edits import Edit, edits_between
from governance.review.findings import introduced
from governance.review.model import ADDED, CHANGED, REMOVED, CodeChange, NewCode, Review, StoryChange
from governance.review.owners import Owners
from governance.review.pieces import IMPORTS, is_reviewed
from governance.review.records import Intent
from governance.review.surfaces import surface_changes, unasked_surfaces
from governance.session.state import Session
from governance.settings import SETTINGS_FILE, STATE_FOLDER
from governance.tasks.plan import stories_of
from governance.trace.analysis import Analysis, analyse, analyse_base
from governance.trace.changed_files import ChangedFiles
from governance.util.progress import Progress
from governance.util.words import one_line

_GOV_BOOKKEEPING = (f"{STATE_FOLDER}/tasks/", f"{STATE_FOLDER}/schemas/", f"{STATE_FOLDER}/baseline.yaml")


# @story review
def review(
    session: Session, since: str | None = None, *, progress: Progress | None = None, now: Analysis | None = None
) -> Review:
    """Return what the work tree changed since it left `since`, or else the main branch.

    A caller that has the work tree's analysis already passes it as `now`.
    """
    repository = session.repository
    since, commit = (since, repository.merge_base(since)) if since else fork_from_main(repository)
    now = now or analyse(session, progress)
    return compare(now, analyse_base(listings.commit(repository, commit), commit, now), since)


def compare(now: Analysis, base: Analysis, since: str) -> Review:
    """Return the review of one analysis against that of an earlier commit, which `since` names."""
    assert base.tip
    files = ChangedFiles(now, base)
    intent = Intent(now.state.records, base.state.records)
    changes = _Changes(now, base, files, intent)
    changes.add_edits(edits_between(now, base, files))
    changes.add_files(listings.paths_changed_since(now.state.snapshot, base.tip))

    worked_on = {id for change in (*changes.code, *changes.tests) for id in change.stories}
    promised = [story for story in intent.reworded() if story.status in ("active", "done")]
    reworded_only = {story.full_id for story in promised if now.links.has_code(story)} - worked_on
    findings = introduced(now, base, files)
    asked_for = _asked_for(now, base, intent)
    surfaces = surface_changes(now, base)
    return Review(
        since=since,
        base=base.tip,
        findings=findings,
        reworded_only=sorted(reworded_only),
        new_surfaces=unasked_surfaces(now, base, surfaces, asked_for, findings),
        new_code=_new_code(changes.code, asked_for),
        records=intent.changes(),
        surfaces=surfaces,
        stories=list(_by_story(changes, [*now.state.records.stories, *intent.stories.removed])),
        shared=[change for change in changes.code if len(change.stories) > 1],
        other_code=[change for change in changes.code if not change.stories],
        other_tests=[change for change in changes.tests if not change.stories],
        other_files=sorted(changes.other_files),
    )


class _Changes:
    """What changed outside the records, each with its stories."""

    def __init__(self, now: Analysis, base: Analysis, files: ChangedFiles, intent: Intent) -> None:
        self._files = files
        self._now = now
        self._base = base
        self._intent = intent
        self._owners = Owners(now)
        self._old_owners = Owners(base)
        self._scope = ScanScope(now.state.records, now.sources)
        self.code: list[CodeChange] = []
        self.tests: list[CodeChange] = []
        self.other_files: set[str] = set()

    def add_edits(self, edits: Sequence[Edit]) -> None:
        """Add the edits. Imports are worth a mention only in a file where nothing else changed."""
        edited = {edit.piece.path for edit in edits if edit.piece.name != IMPORTS}
        self.other_files |= set(filter(self._may_depend_on_layout, self._files.changed)) - edited
        for edit in edits:
            piece = edit.piece
            if piece.name == IMPORTS:
                self.other_files |= {piece.path} - edited
                continue
            # A registration of a named handler that came or went is told by its surface and its handler.
            is_told = piece.entrance and piece.entrance.handler is not None and edit.change != CHANGED
            if is_told or self._is_record(piece.path):
                continue
            owners = self._old_owners if edit.change == REMOVED else self._owners
            ids = self._ids(owners.of(edit))
            line = min(edit.lines, default=1) if piece.name == MODULE else piece.line
            kind = self._change_of_file(piece.path) if piece.name == MODULE else edit.change
            is_support = not ids and owners.is_support(piece)
            change = CodeChange(piece.path, line, piece.name or None, kind, edit.new_lines, ids, is_support)
            if piece.is_test:
                self.tests.append(change)
            elif ids or self._now.codebase.roles.get(piece.path) != COMMENTS:
                self.code.append(change)
            else:
                self.other_files.add(piece.path)

    def add_files(self, paths: Iterable[str]) -> None:
        """Add the changed files that have no pieces. One in a story's `paths` counts as that story's code."""
        for path in sorted(paths):
            if is_reviewed(self._now.sources, path) or is_reviewed(self._base.sources, path):
                continue
            if self._is_record(path) or path.startswith(_GOV_BOOKKEEPING) or is_bytecode(path):
                continue
            is_there = path in self._now.state.snapshot.files
            ids = self._ids((self._owners if is_there else self._old_owners).of_path(path))
            if ids:
                self.code.append(CodeChange(path, 1, None, self._change_of_file(path), 0, ids))
            else:
                self.other_files.add(path)

    def _may_depend_on_layout(self, path: str) -> bool:
        """Return whether an edited file has no grammar, so that a space may matter, as it does in YAML or a page."""
        language = language_of(path)
        if not language or language.grammar or path not in self._base.state.snapshot.files:
            return False
        return not self._is_record(path) and not path.startswith(_GOV_BOOKKEEPING)

    def _change_of_file(self, path: str) -> str:
        if path not in self._now.state.snapshot.files:
            return REMOVED
        return CHANGED if self._files.origin(path) else ADDED

    def _is_record(self, path: str) -> bool:
        return path != SETTINGS_FILE and self._scope.is_record(path)

    def _ids(self, stories: Iterable[Story]) -> list[str]:
        """Return the IDs that stories have now. They may be the base's stories."""
        return sorted({self._intent.stories.kept.get(story, story).full_id for story in stories})


def _asked_for(now: Analysis, base: Analysis, intent: Intent) -> set[str]:
    """Return the stories under which new code is expected: those touched, those of a task, and those not built."""
    stories = intent.touched()
    stories.update(new for old, new in intent.stories.kept.items() if not base.links.has_code(old))
    task = now.state.tasks.active()
    if task:
        stories.update(stories_of(now.state.records, task))
    return {story.full_id for story in stories}


def _new_code(changes: Iterable[CodeChange], asked_for: set[str]) -> list[NewCode]:
    """Return the new code of each story that did not ask for any, and in one more group all that is shared."""
    groups: dict[str | None, list[CodeChange]] = defaultdict(list)
    for change in changes:
        if change.new_lines and change.stories and asked_for.isdisjoint(change.stories):
            owner = change.stories[0] if len(change.stories) == 1 else None
            groups[owner].append(change)
    found = []
    for group in groups.values():
        group.sort(key=lambda change: -change.new_lines)
        stories = sorted({id for change in group for id in change.stories})
        found.append(NewCode(stories, sum(change.new_lines for change in group), group))
    return sorted(found, key=lambda item: (-item.lines, item.stories))


def _by_story(changes: _Changes, stories: Iterable[Story]) -> Iterator[StoryChange]:
    for story in sorted(stories, key=lambda story: story.full_id):
        code = [change for change in changes.code if change.stories == [story.full_id]]
        tests = [change for change in changes.tests if story.full_id in change.stories]
        if code or tests:
            yield StoryChange(story.full_id, one_line(story.text("want")), code, tests)
