# @story gap

"""The `gap` and `untested` checks: stories that lack code, and scenarios that lack tests."""

from collections.abc import Collection, Iterator

from governance.code.sources import Sources
from governance.findings import Finding, finding
from governance.records.model import Story
from governance.records.records import Records
from governance.trace.links import Links

_PROMISED = ("active", "done")


def gaps(records: Records, links: Links, under_way: Collection[Story], sources: Sources) -> Iterator[Finding]:
    promised = [story for story in records.stories if story.status in _PROMISED and story not in under_way]
    lacking = [story for story in promised if not links.has_code(story)]
    if not lacking:
        return
    unread = _unread_places(records, sources)
    for story in lacking:
        message = f"{story.status} story `{story.full_id}` has no code"
        if story.full_id in unread:
            path, line = unread[story.full_id]
            message += f": its marker at {path}:{line} is in a type of file that is not read"
        elif links.by_story.get(story.full_id):
            message += ": only tests name it"
        elif story.paths:
            message += ": its `paths` match no file"
        help = f"build it if nobody has, and mark the code that serves it: `gov spec link {story.full_id} PATH:SYMBOL`"
        help += ", or list its files in `paths`"
        if story.status == "active":
            help += "\nor set `status: planned` until that code exists"
        help += "\nor, if the feature was removed on purpose, set `status: retired`"
        yield finding("gap", story.place(), story.full_id, message, help)


def _unread_places(records: Records, sources: Sources) -> dict[str, tuple[str, int]]:
    """Return the path and line of each story's first marker outside tests that is not read, by the story's full ID."""
    from governance.trace.unread import unread_markers

    places: dict[str, tuple[str, int]] = {}
    for path, line, id in unread_markers(sources):
        story = records.find(Story, id, records.workspace_of(path))
        if story and not sources.roles.is_test(path, None):
            places.setdefault(story.full_id, (path, line))
    return places


def untested(records: Records, links: Links) -> Iterator[Finding]:
    for scenario in records.scenarios:
        story = scenario.story
        if story and story.status in _PROMISED and scenario not in links.tested:
            help = f"put `@scenario {scenario.id}` in a comment above the test that proves it"
            if "/#" in scenario.id:
                help = f"give it an `id`, and put `@scenario {story.id}/ID` above the test that proves it"
            help += f"\nor have its outline written: `gov spec tests {story.full_id}`"
            message = f"scenario `{scenario.full_id}` has no test"
            doubtful = story.status == "active"
            yield finding("untested", scenario.place(), scenario.full_id, message, help, doubtful=doubtful)
