"""The `hollow-test` check: a scenario's test that cannot fail."""

from collections.abc import Collection, Iterator

from governance.code.normalise import source_or_nothing
from governance.findings import Finding, finding
from governance.records.model import Story
from governance.trace.analysis import Analysis

#: For each marker's line, why its tests cannot fail, and whether that is because they are skipped.
_Causes = dict[int, tuple[str, bool]]


# @story hollow-tests
def hollow_tests(now: Analysis, to_be_done: Story | None = None) -> Iterator[Finding]:
    """Yield a warning for each scenario's test that cannot fail. Skipping one is fine until its story is done.

    Given a story that is about to be done, only its tests are judged.
    """
    stories = [to_be_done] if to_be_done else now.state.records.stories
    links = {story: now.links.by_story.get(story.full_id, ()) for story in stories if story.status != "retired"}
    causes = _causes(now, {link.path for story_links in links.values() for link in story_links if link.scenario})
    if not causes:
        return
    for story, story_links in links.items():
        for link in story_links:
            cause, is_skip = causes.get(link.path, {}).get(link.line, ("", False))
            if not link.scenario or not cause or (is_skip and story.status != "done" and not to_be_done):
                continue
            id = f"{story.full_id}/{link.scenario}"
            message = f"the test of scenario `{id}` cannot fail: it {cause}"
            help = "let it run" if is_skip else f"make it assert what the scenario promises: `gov show {id}`"
            yield finding("hollow-test", (link.path, link.line, 1), id, message, help)


def _causes(now: Analysis, paths: Collection[str]) -> dict[str, _Causes]:
    """Return the causes in each file that has any. A file is read only if its content is new to the cache."""
    files = now.codebase.files
    snapshot = now.state.snapshot
    keys = {path: f"{files[path].digest} {path.rpartition('.')[2]}" for path in sorted(paths)}
    known = now.state.cache.get_all("hollow", keys.values())
    missing = [path for path, key in keys.items() if key not in known]
    if missing:
        from governance.trace.testcode.marked import TestFile

        fresh = {}
        for path, content in zip(missing, snapshot.read_all(missing), strict=True):
            markers = [marker for marker in files[path].markers if marker.kind == "scenario"]
            known[keys[path]] = {}
            if snapshot.is_as_listed(path, files[path].digest, content):
                fresh[keys[path]] = TestFile(path, source_or_nothing(content)).idle_tests(markers)
        now.state.cache.put_all("hollow", fresh)
        known |= fresh
    return {path: known[key] for path, key in keys.items() if known[key]}
