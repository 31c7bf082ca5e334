"""`gov spec tests`: writes a failing test for each of a story's scenarios that has none."""

import re
from collections.abc import Iterator

from governance.code.extract import extract
from governance.code.languages import language_of
from governance.errors import Refused, UsageError
from governance.findings import nearest_or_all
from governance.records.edit import RecordEditor
from governance.records.model import Scenario, Story
from governance.repo.files import read_file, write_files, write_lock
from governance.repo.repository import Repository
from governance.session.state import Session
from governance.spec import stubs
from governance.spec.done import story_and_scenarios
from governance.spec.layout import Layout
from governance.spec.model import Written
from governance.spec.stubs import FRAMEWORKS, Stub
from governance.trace.analysis import Analysis
from governance.trace.links import Link
from governance.trace.results.proof import links_of
from governance.util.encoding import NotText, Text, decode
from governance.util.words import slug

_ID_WIDTH = 40


# @story acceptance-tests
def write_tests(
    session: Session, id: str, framework: str | None = None, output: str | None = None, workspace: str | None = None
) -> Written:
    repository = session.repository
    if framework and framework.lower() not in FRAMEWORKS:
        help = nearest_or_all(framework, FRAMEWORKS)
        raise UsageError(f"`{framework}` is no framework that gov writes tests for", help)
    with write_lock(repository):
        now = Analysis(session.work_tree())
        story, scenarios = story_and_scenarios(session, now.state.records, id, workspace)
        if not scenarios:
            help = f"add one under `scenarios:` in {story.path}: `- {{story: {story.id}, given: ..., then: ...}}`"
            raise Refused(f"story `{story.full_id}` has no scenarios", help)
        layout = Layout(now.sources, story, now.links.by_story.get(story.full_id, []))
        path = repository.relative(output) if output else None
        framework = framework.lower() if framework else layout.framework(path)
        path = layout.path(framework) if path is None else path
        _check_path(now, framework, path)

        contents: dict[str, bytes] = {}
        given = dict(_new_ids(scenarios))
        for scenario, own in given.items():
            editor = RecordEditor(repository, scenario, contents.get(scenario.path))
            editor.set("id", own)
            contents |= editor.files()
            for link in links_of(scenario, now.links):
                contents[link.path] = _renamed(_text(repository, link.path, contents), link, scenario, own)

        text = _text(repository, path, contents)
        wanted = list(_stubs(now, story, [s for s in scenarios if s not in now.links.tested], given, path, text))
        if wanted:
            contents[path] = _with_tests(layout, framework, story, wanted, path, text)
        write_files(repository, contents)
    added, ids = [stub.id for stub in wanted], list(given.values())
    return Written(story.full_id, framework, path if wanted else None, added, ids)


def _check_path(now: Analysis, framework: str, path: str) -> None:
    endings = FRAMEWORKS[framework].endings
    if not path.endswith(endings):
        help = f"give `--output` a file that ends in {' or '.join(endings)}"
        raise UsageError(f"`{path or '.'}` is no name for a file of {framework} tests", help)
    if now.sources.roles.is_skipped(path):
        raise Refused(f"gov reads no markers in {path}: it is excluded", "choose another file with `--output`")


def _new_ids(scenarios: list[Scenario]) -> Iterator[tuple[Scenario, str]]:
    taken = {scenario.text("id").casefold() for scenario in scenarios}
    for scenario in (scenario for scenario in scenarios if not scenario.text("id")):
        base = slug(" ".join(scenario.texts("then")), _ID_WIDTH) or "scenario"
        names = (base if number == 1 else f"{base}-{number}" for number in range(1, len(taken) + 2))
        id = next(name for name in names if name.casefold() not in taken)
        taken.add(id.casefold())
        yield scenario, id


def _text(repository: Repository, path: str, changed: dict[str, bytes]) -> Text:
    try:
        return decode(changed.get(path) or read_file(repository, path) or b"")
    except NotText as error:
        raise Refused(f"cannot add to {path}: {error}", "choose another file with `--output`") from None


def _renamed(text: Text, link: Link, scenario: Scenario, id: str) -> bytes:
    """A marker that names a scenario by its number would name nothing once the scenario has an ID."""
    lines, old = text.lines(), rf"(?i)(?<![\w.-]){re.escape(scenario.id)}(?!\d)"
    rest = re.sub(old, f"{scenario.id.partition('/')[0]}/{id}", "".join(lines[link.line - 1 :]), count=1)
    return text.encode("".join(lines[: link.line - 1]) + rest)


def _stubs(
    now: Analysis, story: Story, scenarios: list[Scenario], given: dict[Scenario, str], path: str, text: Text
) -> Iterator[Stub]:
    """The file's own markers are read too, since git may ignore it."""
    language, workspace = language_of(path), now.state.records.workspace_of(path)
    markers = extract(language, text.clean.encode(), (), markers_only=True).markers if language else ()
    present = {id.casefold() for marker in markers if marker.kind == "scenario" for id in marker.ids}
    for scenario in scenarios:
        id = given.get(scenario) or scenario.text("id")
        home = f"{scenario.workspace.name}:" if scenario.workspace.name and scenario.workspace != workspace else ""
        if (reference := f"{home}{story.id}/{id}").casefold() not in present:
            yield Stub(scenario, id, reference)


def _with_tests(layout: Layout, framework: str, story: Story, wanted: list[Stub], path: str, text: Text) -> bytes:
    go, old = framework == "go", text.clean.rstrip()
    if framework == "gherkin" and re.search(r"(?m)^\s*#\s*language\s*:\s*(?!en\b)\w", old):
        raise Refused(f"{path} is not in English Gherkin", "choose another file with `--output`")
    if old:
        lines = stubs.with_imports(framework, old.split("\n"))
    else:
        lines = stubs.header(framework, story, layout.go_package(path) if go else "")
    lines += stubs.tests_for(framework, story, wanted, "\n".join([old, *(layout.go_files(path) if go else ())]))
    new = "\n".join(lines) + "\n"
    # Where the tests only follow what was there, that keeps its own line endings.
    kept, added = (text.raw.rstrip(), new[len(old) :]) if old and new.startswith(old) else ("", new.lstrip("\n"))
    return text.encode(kept + added.replace("\n", text.newline))
