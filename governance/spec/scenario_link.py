"""`gov spec link STORY/SCENARIO`: marks tests as proving a scenario."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from governance.code.languages import language_of
from governance.errors import Refused, UsageError
from governance.findings import did_you_mean
from governance.lookup.commands import resolve
from governance.records.model import Record, Scenario, Story, Workspace
from governance.records.records import Records
from governance.repo.files import read_file, write_files, write_lock
from governance.session.state import Session
from governance.spec.existing_tests import MarkedTests
from governance.trace.analysis import Analysis
from governance.trace.targets import split_target


class MarkedTest(NamedTuple):
    scenario: Scenario
    path: str
    test: str
    #: False if the marker was already there.
    written: bool


class ScenarioMarkers:
    """The `@scenario` markers of one command, which it writes together."""

    def __init__(self, session: Session, analysis: Analysis) -> None:
        self._session = session
        self._analysis = analysis
        self._files: dict[str, MarkedTests] = {}
        self._changed: set[str] = set()

    def find(self, target: str, from_root: Callable[[str], str]) -> tuple[str, int]:
        """Return the file that PATH:TEST names, and the test's position in it.

        Find every test before marking any, while lines still mean what the user saw.
        """
        typed_path, _, name = target.partition(":")
        path = from_root(typed_path)
        if path not in self._analysis.state.snapshot.files:
            # This raises, with a hint, unless the path is from the current folder and not from the root.
            path, _ = split_target(self._session, self._analysis.state.snapshot, typed_path)
        if not name.strip(":"):
            raise UsageError(f"`{target}` names no test", f"give {typed_path}:TEST, with the test's name or title")
        return path, self._open(path).find(name.lstrip(":").strip())

    def _open(self, path: str) -> MarkedTests:
        if path not in self._files:
            language = language_of(path)
            if language is None or not language.grammar:
                raise Refused(f"gov cannot find the tests in {path}", "write the `@scenario` marker by hand")
            if self._analysis.sources.roles.is_skipped(path):
                raise Refused(f"gov reads no markers in {path}: it is excluded", "name a test in another file")
            self._files[path] = MarkedTests(language, path, read_file(self._session.repository, path) or b"")
        return self._files[path]

    def name_of(self, path: str, position: int) -> str:
        return self._files[path].tests[position].full_name

    def mark(self, path: str, position: int, full_id: str) -> bool:
        """Put a scenario's marker on a test, and return False if it was there already."""
        reference = reference_from(self._analysis, path, full_id)
        file = self._files[path]
        present = {id.casefold() for id in file.scenarios_on(position)}
        if reference.casefold() in present or full_id.casefold() in present:
            return False
        file.mark(position, reference)
        self._changed.add(path)
        return True

    def contents(self) -> dict[str, bytes]:
        return {path: self._files[path].content for path in sorted(self._changed)}


def reference_from(analysis: Analysis, path: str, full_id: str) -> str:
    """Return how a marker in a file names a record: without the workspace, if that is the file's own."""
    return full_id.removeprefix(analysis.state.records.workspace_of(path).full_id(""))


# @story link-scenario
def link_scenario(session: Session, id: str, targets: Sequence[str]) -> list[MarkedTest]:
    with write_lock(session.repository):
        analysis = Analysis(session.work_tree())
        markers = ScenarioMarkers(session, analysis)
        places = [markers.find(target, session.repository.relative) for target in targets]
        results = []
        for path, position in places:
            records = analysis.state.records
            scenario = _live_scenario(_find_scenario(records, id, records.workspace_of(path)))
            written = markers.mark(path, position, scenario.full_id)
            results.append(MarkedTest(scenario, path, markers.name_of(path, position), written))
        write_files(session.repository, markers.contents())
    return results


def _find_scenario(records: Records, id: str, workspace: Workspace) -> Record:
    """Return the record that STORY/SCENARIO names. If only the story exists, the refusal lists its scenarios."""
    story = records.find(Story, id.partition("/")[0], workspace)
    if story and not records.find(Scenario, id, workspace) and not records.maybe_broken(Scenario, id, workspace):
        ids = [scenario.full_id for scenario in records.scenarios_of(story)]
        listed = ", ".join(f"`{each}`" for each in ids)
        help = f"its story has {listed}" if ids else f"its story has none yet: add one to {story.path}"
        raise Refused(f"no scenario is named `{id}`", did_you_mean(id, ids) or help)
    return resolve(records, f"scenario/{id}", workspace)


def _live_scenario(record: Record) -> Scenario:
    if not isinstance(record, Scenario) or record.story is None:
        raise Refused(f"`{record.full_id}` is not a scenario of a story", "`gov list scenarios` shows the IDs")
    if record.story.status == "retired":
        raise Refused(f"story `{record.story.full_id}` is retired, so nothing proves it", "name a story in use")
    return record


def marked_tests_json(results: Sequence[MarkedTest]) -> dict[str, Any]:
    links = []
    for scenario, path, test, written in results:
        story = scenario.full_id.partition("/")[0]
        links.append({"story": story, "scenario": scenario.full_id, "path": path, "symbol": test, "written": written})
    return {"links": links}


def marked_tests_text(results: Sequence[MarkedTest]) -> list[str]:
    lines = []
    for scenario, path, test, written in results:
        what = f"`{test}` in {path}"
        lines.append(
            f"marked {what} for `{scenario.full_id}`" if written else f"{what} already proves `{scenario.full_id}`"
        )
    return lines
