"""Which stories, guidelines, smells and lessons a task's text is about."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from governance.records.model import ROOT, Lesson, Rule, Scenario, Story, Workspace
from governance.records.records import Records
from governance.search.documents import SearchDocument, SearchHit, Shard
from governance.search.engine import Engine

_RELEVANT_BY_WORDS = 0.1
_RELEVANT_WITH_MODEL = 0.22
_MAX_STORIES = 3
_MAX_GUIDANCE = 8
#: A story must reach this share of the best one's score.
_NEAR_BEST = 0.75


def relevant_stories(engine: Engine, records: Records, workspaces: Collection[Workspace], text: str) -> list[Story]:
    """Return the few stories that a text is about, best first."""

    def documents(workspace: Workspace) -> list[SearchDocument]:
        scenarios: dict[Story | None, list[Scenario]] = {}
        for scenario in records.scenarios:
            scenarios.setdefault(scenario.story, []).append(scenario)
        stories = [story for story in records.stories if story.workspace == workspace and story.status != "retired"]
        return [_story_document(story, scenarios.get(story, ())) for story in stories]

    # A story's document holds its scenarios, which may be written in another workspace.
    fingerprint = records.fingerprint(["spec"], [ROOT, *records.workspaces])
    shards = [
        Shard(f"stories {workspace.name}", fingerprint, partial(documents, workspace), is_prose=True)
        for workspace in sorted(workspaces)
    ]
    hits = [hit for hit in engine.rank(shards, text, _MAX_STORIES).hits if is_relevant(hit)]
    stories = [records.find(Story, hit.key) for hit in hits if hit.score >= _NEAR_BEST * hits[0].score]
    return [story for story in stories if story]


def ranked_guidance(
    engine: Engine,
    records: Records,
    workspaces: Collection[Workspace],
    text: str,
    keep: Callable[[Rule | Lesson], bool],
) -> list[tuple[Rule | Lesson, SearchHit]]:
    """Return the best rules and lessons for a text among those that `keep` accepts, relevant or not."""

    def documents(workspace: Workspace) -> list[SearchDocument]:
        return [_guidance_document(record) for record in records.guidance if record.workspace == workspace]

    def record_at(key: str) -> Rule | Lesson | None:
        kind, _, id = key.partition("/")
        return records.find(Rule, id) if kind == Rule.kind else records.find(Lesson, id)

    def is_kept(key: str) -> bool:
        record = record_at(key)
        return record is not None and keep(record)

    shards = []
    for workspace in sorted(workspaces):
        fingerprint = records.fingerprint(["rule", "lesson"], [workspace])
        shards.append(Shard(f"guidance {workspace.name}", fingerprint, partial(documents, workspace), is_prose=True))
    hits = engine.rank(shards, text, _MAX_GUIDANCE, keep=is_kept).hits
    return [(record, hit) for hit in hits if (record := record_at(hit.key))]


def _story_document(story: Story, scenarios: Sequence[Scenario]) -> SearchDocument:
    headline = " ".join((story.id.replace("-", " "), story.text("want")))
    details = [story.text("as"), story.text("so_that"), story.goal]
    for scenario in scenarios:
        steps = (*scenario.texts("given"), *scenario.texts("when"), *scenario.texts("then"))
        details.append(" ".join(steps))
    return SearchDocument(
        key=story.full_id,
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
