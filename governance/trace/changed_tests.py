"""The `test-changed` check: a done story's test that was changed, skipped or deleted while its scenario stayed."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from posixpath import basename

from governance.code.facts import Marker
from governance.code.languages import language_of
from governance.code.roles import LINKED, SKIPPED, TEST
from governance.code.store import Wanted
from governance.findings import Finding, finding
from governance.records.model import Scenario, Story
from governance.trace.analysis import Analysis
from governance.trace.changed_files import ChangedFiles
from governance.trace.hollow_tests import hollow_tests
from governance.trace.record_pairs import pair_records, pair_scenarios
from governance.trace.stamps import meaning_of, stamp_of

#: What a test is marked as proving.
Promise = Scenario | Story
#: For each file, the markers on its tests, each with what it names.
Marks = dict[str, list[tuple[Marker, Promise]]]

_WHOLE_FILE = Marker("story", ids=(), reason="", line=1, column=1)
_HELP = (
    "if the product is now meant to behave otherwise, reword the scenario too; if not, restore the test\n"
    "nothing to do if it still proves the same: this warning is its record, and ends once the change is committed"
)


# @story ways-out
def changed_tests(now: Analysis, base: Analysis, files: ChangedFiles) -> Iterator[Finding]:
    """Yield one warning for each promise that stayed the same while its tests did not."""
    if not any(story.status == "done" for story in base.state.records.stories):
        return
    old_marks = _marks(base, [*files.changed, *files.deleted])
    promises = _unchanged(now, base, {promise for marks in old_marks.values() for _, promise in marks})
    if not promises:
        return
    from governance.trace.testcode.comparing import losses, tests_by_promise

    old_tests = tests_by_promise(base.sources, old_marks, promises.keys())
    new_tests = tests_by_promise(now.sources, _marks(now, files.changed), set(promises.values()))
    renamed = cache(lambda: _names_that_left_and_came(now, base, files))
    # One mistake gets one report, and a scenario whose test is hollow or gone has its own.
    hollow = {item.subject for item in hollow_tests(now)}
    judged = set()
    for old in sorted(promises, key=lambda promise: (isinstance(promise, Story), promise.full_id)):
        new = promises[old]
        tests = [test for test in old_tests[old] if isinstance(old, Scenario) or test.place not in judged]
        judged |= {test.place for test in tests}
        if new.full_id in hollow or (isinstance(new, Scenario) and new not in now.links.tested):
            continue
        lost = list(losses(tests, new_tests[new], renamed))
        if lost:
            test, change = lost[0]
            name = f"test `{test.name}`" if test.name else "a test"
            more = f" (and {len(lost) - 1} more)" if len(lost) > 1 else ""
            message = f"{name}{more} {change}, while the done {new.kind} `{new.full_id}` stayed the same"
            yield finding("test-changed", test.place, new.full_id, message, _HELP)


def _marks(analysis: Analysis, paths: Iterable[str]) -> Marks:
    """Return what the tests in some files are marked as proving. A scenario's test is one of its story too."""
    records = analysis.state.records
    with_paths = [story for story in records.stories if story.paths]
    marks: Marks = {}
    for path in paths:
        language = language_of(path)
        if not language or path not in analysis.state.snapshot.files:
            continue
        role = analysis.sources.roles.of(path, language)
        if role == SKIPPED:
            continue
        found: list[tuple[Marker, Promise | None]] = []
        if role == TEST:
            found += [(_WHOLE_FILE, story) for story in with_paths if story.applies_to(path)]
        workspace = records.workspace_of(path)
        digest = analysis.sources.digests([path])[path]
        for marker in analysis.sources.store.get(Wanted(path, digest, markers_only=role not in LINKED)).markers:
            for id in marker.ids:
                if marker.kind == "scenario":
                    scenario = records.find(Scenario, id, workspace)
                    found += [(marker, scenario), (marker, scenario and scenario.story)]
                elif marker.kind == "story" and (role == TEST or not marker.units):
                    found.append((marker, records.find(Story, id, workspace)))
        marks[path] = [(marker, promise) for marker, promise in found if promise]
    return marks


def _unchanged(now: Analysis, base: Analysis, promises: Collection[Promise]) -> dict[Promise, Promise]:
    """Return today's record for each promise that was done, is not retired, and still says the same."""
    if not promises:
        return {}
    new_records, old_records = now.state.records, base.state.records
    stories = pair_records(new_records, old_records, Story)
    scenarios = pair_scenarios(new_records, old_records, stories).kept
    unchanged: dict[Promise, Promise] = {}
    for old in promises:
        old_story = old.story if isinstance(old, Scenario) else old
        story = old_story and stories.kept.get(old_story)
        if not old_story or not story or old_story.status != "done" or story.status == "retired":
            continue
        if isinstance(old, Story):
            if stamp_of(old, old_records.scenarios_of(old)) == stamp_of(story, new_records.scenarios_of(story)):
                unchanged[old] = story
        elif old in scenarios and meaning_of(old) == meaning_of(scenarios[old]):
            unchanged[old] = scenarios[old]
    return unchanged


def _names_that_left_and_came(now: Analysis, base: Analysis, files: ChangedFiles) -> tuple[set[str], set[str]]:
    """Return the names of the definitions and modules that the change removed, and of those that it added."""
    old = _names(base, [*files.changed, *files.deleted])
    new = _names(now, files.changed)
    return old - new, new - old


def _names(analysis: Analysis, paths: Iterable[str]) -> set[str]:
    names = set()
    for path in filter(analysis.state.snapshot.files.__contains__, paths):
        facts = analysis.sources.facts(path)
        names.add(basename(path).partition(".")[0])
        names.update(facts.variables, (definition.name for definition in facts.definitions))
    return names
