"""Which stories, guidelines, smells and lessons a task's text is about."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from governance.records.model import Lesson, Record, Rule, Scenario, Story, Workspace
from governance.records.records import Records
from governance.search.documents import SearchDocument, SearchHit, Shard, shelf_of
from governance.search.engine import Engine

R = TypeVar("R", bound=Record)

_RELEVANT_BY_WORDS, _RELEVANT_WITH_MODEL = 0.1, 0.22
_MAX_STORIES, _MAX_GUIDANCE = 3, 8
#: A story must come this near to the best one.
_NEAR_BEST = 0.75


def relevant_stories(engine: Engine, records: Records, homes: Collection[Workspace], text: str) -> list[Story]:
    scenarios: dict[Story | None, list[Scenario]] = {}
    for scenario in records.scenarios:
        scenarios.setdefault(scenario.story, []).append(scenario)

    def document(story: Story) -> SearchDocument:
        want = " ".join((story.id.replace("-", " "), story.text("want")))
        steps = [" ".join((*s.texts("given"), *s.texts("when"), *s.texts("then"))) for s in scenarios.get(story, ())]
        fields = [(want, 2.0), (" ".join((story.text("as"), story.text("so_that"), story.goal, *steps)), 1.0)]
        return SearchDocument(
            f"story/{story.full_id}", fields, [story.text("want"), f"{want}. {story.text('so_that')}"]
        )

    stories = [story for story in records.stories if story.status != "retired"]
    shards = _shelves(
        "stories",
        stories,
        homes,
        document,
        [(s.data, s.id) for s in records.scenarios] + [(g.data, "") for g in records.goals],
    )
    hits = [hit for hit in engine.rank(shards, text, _MAX_STORIES).hits if is_relevant(hit)]
    by_key = {f"story/{story.full_id}": story for story in stories}
    return [by_key[hit.key] for hit in hits if hit.score >= _NEAR_BEST * hits[0].score]


def ranked_guidance(
    engine: Engine, records: Records, homes: Collection[Workspace], text: str, keep: Callable[[Rule | Lesson], bool]
) -> list[tuple[Rule | Lesson, SearchHit]]:
    """The best rules and lessons for a text, relevant or not."""
    guidance: list[Rule | Lesson] = [*records.rules, *records.lessons]
    by_key = {f"{record.kind}/{record.full_id}": record for record in guidance}
    shards = _shelves("guidance", guidance, homes, _guidance_document)
    hits = engine.rank(shards, text, _MAX_GUIDANCE, keep=lambda key: keep(by_key[key])).hits
    return [(by_key[hit.key], hit) for hit in hits]


def _guidance_document(record: Rule | Lesson) -> SearchDocument:
    text, cause = record.text("text"), record.text("mistake") or record.text("why")
    fields = [(text, 2.0), (" ".join((cause, *record.texts("tags"))), 1.0)]
    return SearchDocument(f"{record.kind}/{record.full_id}", fields, [text, *([f"{cause} {text}"] if cause else [])])


def is_relevant(hit: SearchHit) -> bool:
    return hit.score >= (_RELEVANT_BY_WORDS if hit.semantic is None else _RELEVANT_WITH_MODEL)


def _shelves(
    name: str,
    records: Sequence[R],
    homes: Collection[Workspace],
    document: Callable[[R], SearchDocument],
    more: object = (),
) -> list[Shard]:
    def shard(home: Workspace) -> Shard:
        own = [record for record in records if record.workspace == home]
        return shelf_of(f"{name} {home.name}", own, document, ([(r.kind, r.id, r.data) for r in own], more))

    return list(map(shard, sorted(homes)))
