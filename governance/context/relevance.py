"""Which stories, guidelines, smells and lessons a task's text is about."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from governance.records.model import Lesson, Record, Rule, Scenario, Story, Workspace
from governance.records.records import Records
from governance.search.documents import SearchDocument, SearchHit, Shard, shard_of
from governance.search.engine import Engine

R = TypeVar("R", bound=Record)

_RELEVANT_BY_WORDS = 0.1
_RELEVANT_WITH_MODEL = 0.22
_MAX_STORIES = 3
_MAX_GUIDANCE = 8
#: A story must reach this share of the best one's score.
_NEAR_BEST = 0.75


def relevant_stories(engine: Engine, records: Records, workspaces: Collection[Workspace], text: str) -> list[Story]:
    """Return the few stories that a text is about, best first."""
    scenarios: dict[Story | None, list[Scenario]] = {}
    for scenario in records.scenarios:
        scenarios.setdefault(scenario.story, []).append(scenario)

    def document(story: Story) -> SearchDocument:
        return _story_document(story, scenarios.get(story, ()))

    stories = [story for story in records.stories if story.status != "retired"]
    # A story's document also holds text from its scenarios and its goal.
    dependencies = [(scenario.data, scenario.id) for scenario in records.scenarios]
    dependencies += [(goal.data, "") for goal in records.goals]
    shards = _shards("stories", stories, workspaces, document, dependencies=dependencies)
    hits = [hit for hit in engine.rank(shards, text, _MAX_STORIES).hits if is_relevant(hit)]
    if not hits:
        return []
    min_score = _NEAR_BEST * hits[0].score
    by_key = {f"story/{story.full_id}": story for story in stories}
    return [by_key[hit.key] for hit in hits if hit.score >= min_score]


def ranked_guidance(
    engine: Engine,
    records: Records,
    workspaces: Collection[Workspace],
    text: str,
    keep: Callable[[Rule | Lesson], bool],
) -> list[tuple[Rule | Lesson, SearchHit]]:
    """Return the best rules and lessons for a text among those that `keep` accepts, relevant or not."""
    guidance: list[Rule | Lesson] = [*records.rules, *records.lessons]
    by_key = {f"{record.kind}/{record.full_id}": record for record in guidance}
    shards = _shards("guidance", guidance, workspaces, _guidance_document)
    hits = engine.rank(shards, text, _MAX_GUIDANCE, keep=lambda key: keep(by_key[key])).hits
    return [(by_key[hit.key], hit) for hit in hits]


def _story_document(story: Story, scenarios: Sequence[Scenario]) -> SearchDocument:
    headline = " ".join((story.id.replace("-", " "), story.text("want")))
    details = [story.text("as"), story.text("so_that"), story.goal]
    for scenario in scenarios:
        steps = (*scenario.texts("given"), *scenario.texts("when"), *scenario.texts("then"))
        details.append(" ".join(steps))
    return SearchDocument(
        key=f"story/{story.full_id}",
        fields=[(headline, 2.0), (" ".join(details), 1.0)],
        passages=[story.text("want"), f"{headline}. {story.text('so_that')}"],
    )


def _guidance_document(record: Rule | Lesson) -> SearchDocument:
    text = record.text("text")
    cause = record.text("mistake") or record.text("why")
    details = " ".join((cause, *record.texts("tags")))
    passages = [text]
    if cause:
        passages.append(f"{cause} {text}")
    return SearchDocument(
        key=f"{record.kind}/{record.full_id}", fields=[(text, 2.0), (details, 1.0)], passages=passages
    )


def is_relevant(hit: SearchHit) -> bool:
    threshold = _RELEVANT_BY_WORDS if hit.semantic is None else _RELEVANT_WITH_MODEL
    return hit.score >= threshold


def _shards(
    name: str,
    records: Sequence[R],
    workspaces: Collection[Workspace],
    document: Callable[[R], SearchDocument],
    *,
    dependencies: object = (),
) -> list[Shard]:
    """Return one shard for each workspace. `dependencies` is any other data that the documents are made from."""
    shards = []
    for workspace in sorted(workspaces):
        members = [record for record in records if record.workspace == workspace]
        content = [(record.kind, record.id, record.data) for record in members]
        shards.append(shard_of(f"{name} {workspace.name}", members, document, (content, dependencies)))
    return shards
