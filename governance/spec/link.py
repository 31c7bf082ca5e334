"""`gov spec link`: marks code as serving a story."""

import shlex
from collections.abc import Sequence

from governance.code.marking import with_marker
from governance.errors import Refused
from governance.records.model import Story
from governance.records.records import Records
from governance.repo.files import read_file, write_files, write_lock
from governance.session.state import Session
from governance.spec.model import Marked
from governance.spec.targets import LinkPlace, find_place
from governance.trace.analysis import Analysis, analyse


def link(session: Session, story_id: str, targets: Sequence[str]) -> list[Marked]:
    with write_lock(session.repository):
        analysis = analyse(session)
        records = analysis.state.records
        # Lines become symbols before anything is inserted, while they still mean what the user saw.
        places = [find_place(session, analysis, target) for target in targets]
        contents: dict[str, bytes] = {}
        results: list[Marked] = []
        marked: set[LinkPlace] = set()
        for place in places:
            path, workspace = place.path, records.workspace_of(place.path)
            story = _story(records, story_id, path)
            markers = [item for item in analysis.sources.facts(path).markers if item.kind == "story"]
            ids = [id for marker in markers if place.target.has(marker) for id in marker.ids]
            new = not any(records.find(Story, id, workspace) is story for id in ids)
            target_place = place._replace(surface=None)
            if new and target_place not in marked:
                marked.add(target_place)
                marker = f"@story {story.id if story.workspace == workspace else story.full_id}"
                content = contents.get(path) or read_file(session.repository, path) or b""
                frameworks = analysis.frameworks.of_family(place.language.family)
                contents[path] = with_marker(place.language, path, content, place.target, marker, frameworks)
            untested = _untested(analysis, story) if analysis.sources.roles.is_test(path, place.language) else ()
            results.append(
                Marked(story, path, place.target.symbol, written=new, surface=place.surface, untested=untested)
            )
        write_files(session.repository, contents)
    task = analysis.state.tasks.active()
    return [item._replace(in_task=task is not None and item.story.full_id in task.stories) for item in results]


def _untested(analysis: Analysis, story: Story) -> tuple[str, ...]:
    scenarios = analysis.state.records.scenarios_of(story)
    return tuple(scenario.full_id for scenario in scenarios if scenario not in analysis.links.tested)


def _story(records: Records, story_id: str, path: str) -> Story:
    story = records.find(Story, story_id, records.workspace_of(path))
    if story is None:
        raise Refused(*records.not_found(Story, story_id, f"add it with `gov spec new {shlex.quote(story_id)}`"))
    if story.status == "retired":
        raise Refused(f"story `{story.full_id}` is retired, so it covers nothing", "name a story in use")
    return story
