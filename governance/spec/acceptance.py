"""`gov spec tests`: writes a failing test for each of a story's scenarios that has none."""

import re
from collections.abc import Iterator, Sequence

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
    session: Session,
    id: str,
    framework: str | None = None,
    output: str | None = None,
    workspace: str | None = None,
    only: Sequence[str] = (),
) -> Written:
    repository = session.repository
    if framework and framework.lower() not in FRAMEWORKS:
        help = nearest_or_all(framework, FRAMEWORKS)
        raise UsageError(f"unknown test framework `{framework}`", help)
    with write_lock(repository):
        analysis = Analysis(session.work_tree())
        story, scenarios = story_and_scenarios(session, analysis.state.records, id, workspace)
        if not scenarios:
            help = f"add one under `scenarios:` in {story.path}: `- {{story: {story.id}, given: ..., then: ...}}`"
            raise Refused(f"story `{story.full_id}` has no scenarios", help)
        untested = [scenario for scenario in _chosen(story, scenarios, only) if scenario not in analysis.links.tested]
        links = analysis.links.by_story.get(story.full_id, [])
        layout = Layout(analysis.sources, story, links)
        path = repository.relative(output) if output else None
        framework = framework.lower() if framework else layout.frameworks.choose(links, path)
        path = layout.path(framework) if path is None else path
        _check_path(analysis, framework, path)

        contents: dict[str, bytes] = {}
        new_ids = dict(_new_ids(scenarios))
        for scenario, new_id in new_ids.items():
            editor = RecordEditor(repository, scenario, contents.get(scenario.path))
            editor.set("id", new_id)
            contents |= editor.files()
            for link in links_of(scenario, analysis.links):
                contents[link.path] = _renamed(_text(repository, link.path, contents), link, scenario, new_id)

        text = _text(repository, path, contents)
        wanted = list(_stubs(analysis, story, untested, new_ids=new_ids, path=path, text=text))
        if wanted:
            contents[path] = _with_tests(layout, framework, story, wanted=wanted, path=path, text=text)
        write_files(repository, contents)
    return Written(
        story=story.full_id,
        framework=framework,
        path=path if wanted else None,
        added=[stub.id for stub in wanted],
        new_ids=list(new_ids.values()),
    )


def _chosen(story: Story, scenarios: list[Scenario], only: Sequence[str]) -> list[Scenario]:
    """Return the scenarios that `only` names, with or without their story, or all of them if it is empty."""
    by_id = {scenario.id.partition("/")[2].casefold(): scenario for scenario in scenarios}
    ids = [typed.rpartition("/")[2].casefold() for typed in only]
    for id in ids:
        if id not in by_id:
            raise Refused(f"story `{story.full_id}` has no scenario `{id}`", nearest_or_all(id, by_id))
    return [by_id[id] for id in dict.fromkeys(ids)] or scenarios


def _check_path(analysis: Analysis, framework: str, path: str) -> None:
    endings = FRAMEWORKS[framework].endings
    if not path.endswith(endings):
        help = f"give `--output` a file that ends in {' or '.join(endings)}"
        raise UsageError(f"`{path or '.'}` is not a name for a file of {framework} tests", help)
    if analysis.sources.roles.is_skipped(path):
        raise Refused(f"gov reads no markers in {path}: it is excluded", "choose another file with `--output`")


def _new_ids(scenarios: list[Scenario]) -> Iterator[tuple[Scenario, str]]:
    """Yield each scenario that has no ID with an unused one, made from its outcome."""
    taken = {scenario.text("id").casefold() for scenario in scenarios}
    for scenario in scenarios:
        if scenario.text("id"):
            continue
        base = slug(" ".join(scenario.texts("then")), _ID_WIDTH) or "scenario"
        id, number = base, 1
        while id.casefold() in taken:
            number += 1
            id = f"{base}-{number}"
        taken.add(id.casefold())
        yield scenario, id


def _text(repository: Repository, path: str, changed: dict[str, bytes]) -> Text:
    try:
        return decode(changed.get(path) or read_file(repository, path) or b"")
    except NotText as error:
        raise Refused(f"cannot add to {path}: {error}", "choose another file with `--output`") from None


def _renamed(text: Text, link: Link, scenario: Scenario, id: str) -> bytes:
    """Return the file with the scenario's number replaced by its new ID in one marker.

    The number would name nothing once the scenario has an ID.
    """
    lines = text.lines()
    above = "".join(lines[: link.line - 1])
    from_marker = "".join(lines[link.line - 1 :])
    old_reference = rf"(?i)(?<![\w.-]){re.escape(scenario.id)}(?!\d)"
    story_id = scenario.id.partition("/")[0]
    return text.encode(above + re.sub(old_reference, f"{story_id}/{id}", from_marker, count=1))


def _stubs(
    analysis: Analysis, story: Story, scenarios: list[Scenario], new_ids: dict[Scenario, str], path: str, text: Text
) -> Iterator[Stub]:
    """Yield a stub for each scenario that the file does not mark. The file is read here, since git may ignore it."""
    language = language_of(path)
    workspace = analysis.state.records.workspace_of(path)
    present: set[str] = set()
    if language:
        for marker in extract(language, text.clean.encode(), (), markers_only=True).markers:
            if marker.kind == "scenario":
                present.update(id.casefold() for id in marker.ids)
    for scenario in scenarios:
        id = new_ids.get(scenario) or scenario.text("id")
        reference = f"{story.id}/{id}"
        if scenario.workspace.name and scenario.workspace != workspace:
            reference = f"{scenario.workspace.name}:{reference}"
        if reference.casefold() not in present:
            yield Stub(scenario, id, reference)


def _with_tests(layout: Layout, framework: str, story: Story, wanted: list[Stub], path: str, text: Text) -> bytes:
    old = text.clean.rstrip()
    if framework == "gherkin" and re.search(r"(?m)^\s*#\s*language\s*:\s*(?!en\b)\w", old):
        raise Refused(f"{path} is not in English Gherkin", "choose another file with `--output`")
    if old:
        lines = stubs.with_imports(framework, old.split("\n"))
    else:
        package = layout.go_package(path) if framework == "go" else ""
        lines = stubs.header(framework, story, package)
    same_namespace = [old]
    if framework == "go":
        same_namespace += layout.go_files(path)
    lines += stubs.tests_for(framework, story, wanted, "\n".join(same_namespace))
    new = "\n".join(lines) + "\n"
    if old and new.startswith(old):
        # The tests only follow what was there, so that part keeps its own line endings.
        added = new.removeprefix(old)
        return text.encode(text.raw.rstrip() + added.replace("\n", text.newline))
    return text.encode(new.lstrip("\n").replace("\n", text.newline))
