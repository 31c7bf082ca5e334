"""The `story-removed` and `story-restamped` checks: promises that were taken back or rewritten since the base."""

from collections import Counter
from collections.abc import Iterator

from governance.findings import Finding, finding
from governance.records.model import Scenario, Story
from governance.records.records import Records
from governance.trace.exemptions import RECORD_HELP
from governance.trace.record_pairs import Pairs, differ, pair_records, pair_scenarios
from governance.trace.stamps import meaning_of, stamp_of
from governance.util.words import truncate


# @story ways-out
def story_changes(now: Records, base: Records) -> Iterator[Finding]:
    if not differ(now.stories, base.stories) and not differ(now.scenarios, base.scenarios):
        return
    stories = pair_records(now, base, Story)
    scenarios = pair_scenarios(now, base, stories)
    for old in stories.removed:
        if old.status != "retired":
            message = f"{old.status} story `{old.full_id}` was removed: {truncate(old.text('want'))}"
            help = "restore it and set `status: retired`, which keeps the record and shows the code that can go"
            yield finding("story-removed", (old.path, 1, 1), old.full_id, message, help)
    for scenario in scenarios.removed:
        story = scenario.story and stories.kept.get(scenario.story)
        if story and story.status != "retired":
            then = truncate(" ".join(scenario.texts("then")))
            message = f"{story.status} story `{story.full_id}` lost its scenario `{scenario.full_id}`: {then}"
            yield finding("story-removed", story.place(), scenario.full_id, message, RECORD_HELP)
    for old, story in stories.kept.items():
        if old.status == story.status == "done" and old.text("stamp") not in ("", story.text("stamp")):
            yield from _restamped(old, story, now, scenarios)


def _restamped(old: Story, story: Story, now: Records, scenarios: Pairs[Scenario]) -> Iterator[Finding]:
    """Yield a warning unless the story only gained scenarios, or lost some, which has its own report."""
    id = story.full_id
    if not story.text("stamp"):
        message = f"done story `{id}` lost its stamp, so a change to it goes unnoticed"
        yield finding("story-restamped", story.place(), id, message, f"run `gov spec done {id}`")
        return
    current = now.scenarios_of(story)
    if story.text("stamp") != stamp_of(story, current):
        return
    kept = [scenario for scenario in scenarios.kept if scenario.story is old]
    reworded = Counter(map(meaning_of, kept)) - Counter(map(meaning_of, current))
    changed = [f"scenario `{scenario.full_id}`" for scenario in kept if reworded[meaning_of(scenario)]]
    if meaning_of(old) != meaning_of(story):
        changed.insert(0, "its own words")
    if changed:
        message = f"done story `{id}` was stamped again after a change to {', '.join(changed)}"
        help = f"check that its code and tests do what it says now: `gov review` shows what changed\n{RECORD_HELP}"
        yield finding("story-restamped", story.place("stamp"), id, message, help)
