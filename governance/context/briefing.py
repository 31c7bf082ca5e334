"""`gov context`: the briefing for a step, some stories, some paths and a task's text."""

import os
from collections.abc import Callable, Iterator, Sequence

from governance.context import items as parts
from governance.context.items import BINDING, NAMED, RELEVANT, SCOPED, Briefing, Item
from governance.context.query import BriefingQuery, BriefingRequest
from governance.context.relevance import is_relevant, ranked_guidance
from governance.context.scope import is_scoped
from governance.decisions.related import related
from governance.memory.location import memory_file
from governance.records.model import Decision, Lesson, Rule, Story
from governance.session.journal import log_reading
from governance.session.state import Session
from governance.trace.links import CODE
from governance.util.progress import Progress

_MAX_DECISIONS = 3
_MAX_STORIES_OF_PATHS = 4
_STEPS_WITH_SYMBOLS = ("inventory", "plan", "implement")

ItemSource = Callable[[BriefingQuery], Iterator[Item]]


def context(session: Session, request: BriefingRequest, progress: Progress | None = None) -> Briefing:
    gathering = BriefingQuery(session, session.work_tree(), request, progress)
    briefing = gathering.briefing(items_of(gathering))
    log_reading(session.repository, (item[:2] for item in briefing.items))
    return briefing


def items_of(gathering: BriefingQuery, sources: Sequence[ItemSource] = ()) -> list[Item]:
    found: dict[tuple[str, str], Item] = {}
    for source in sources or SOURCES:
        for item in source(gathering):
            found.setdefault((item.kind, item.id), item)
    return list(found.values())


def exact_guidance(found: BriefingQuery) -> Iterator[Item]:
    for record in found.records.guidance:
        binding = is_binding(record)
        if is_scoped(record):
            if reason := found.scope.reason(record):
                yield parts.guidance_item(record, reason, BINDING if binding else SCOPED)
        elif binding and record.workspace in found.workspaces:
            yield parts.guidance_item(record, "binding everywhere", BINDING)


def _unscoped_advice(found: BriefingQuery) -> Iterator[Item]:
    return relevant_guidance(
        found, lambda record: not is_scoped(record) and not is_binding(record), "relevant to the task"
    )


def relevant_guidance(found: BriefingQuery, competes: Callable[[Rule | Lesson], bool], why: str) -> Iterator[Item]:
    if found.query:
        ranked = ranked_guidance(found.engine, found.records, found.workspaces, found.query, competes)
        for rank, (record, hit) in enumerate(ranked):
            if is_relevant(hit):
                yield parts.guidance_item(record, why, RELEVANT, rank)


def is_binding(record: Rule | Lesson) -> bool:
    return isinstance(record, Rule) and record.strength == "rule"


def stories(found: BriefingQuery) -> Iterator[Item]:
    for story, why in found.stories.items():
        links = found.analysis.links.by_story.get(story.full_id, ())
        places = {(f"{k.path}:{k.symbol}" if k.symbol else k.path): k.kind == CODE for k in links}
        code, tests = ([place for place, is_code in places.items() if is_code is wanted] for wanted in (True, False))
        scenarios = found.records.scenarios_of(story)
        yield parts.story_item(story, scenarios, code, tests, why, NAMED)
    for story, path in list(_stories_of_paths(found).items())[:_MAX_STORIES_OF_PATHS]:
        scenarios = found.records.scenarios_of(story)
        yield parts.story_item(story, scenarios, [path], [], f"served by {path}", RELEVANT)


def _stories_of_paths(found: BriefingQuery) -> dict[Story, str]:
    if found.request.stories:
        return {}
    pairs = list(found.marked_in(found.paths, Story))
    pairs += [(s, p) for s in found.records.stories if s.paths for p in found.paths if s.applies_to(p)]
    return {
        s: p for s, p in pairs if isinstance(s, Story) and s.status != "retired" and s.workspace in found.workspaces
    }


def exact_decisions(found: BriefingQuery) -> Iterator[Item]:
    records, stories = found.records, {*found.stories, *_stories_of_paths(found)}
    marked = dict(found.marked_in(found.scope.paths[:50], Decision))
    for decision in records.decisions:
        if decision.living and decision.workspace in found.workspaces:
            named = (records.find(Story, id, decision.workspace) for id in decision.texts("stories"))
            story = next((story for story in named if story and story in stories), None)
            reason = f"story {story.full_id}" if story else found.scope.reason(decision)
            if not reason and decision in marked:
                reason = f"named in {marked[decision]}"
            if reason:
                yield parts.decision_item(decision, reason, SCOPED)


def relevant_decisions(found: BriefingQuery) -> Iterator[Item]:
    if not found.query or not found.records.decisions:
        return
    for workspace in found.workspaces[1:] or found.workspaces:
        results = related(found.engine, found.records, workspace, [found.query], _MAX_DECISIONS).results
        for rank, result in enumerate(results):
            decision = result.decision
            # A decision about some paths is left out only when the work is known to be elsewhere.
            if result.relevant and decision.living and not (decision.paths and found.paths):
                yield parts.decision_item(decision, "relevant to the task", NAMED if result.close else RELEVANT, rank)


def _symbols(found: BriefingQuery) -> Iterator[Item]:
    if found.like in _STEPS_WITH_SYMBOLS:
        yield from relevant_symbols(found)


def relevant_symbols(found: BriefingQuery) -> Iterator[Item]:
    if found.query:
        from governance.reuse.commands import inventory

        # Whoever will not wait for the model will not wait for the repository to be parsed either.
        hurried = found.engine.max_embeddings is not None
        best = inventory.relevant_symbols(
            found.analysis, found.engine, found.query, found.workspaces, only_if_quick=hurried
        )
        for rank, (symbol, *_) in enumerate(best):
            yield parts.symbol_item(symbol.id, symbol.signature, symbol.summary, rank)


# @story memory-recall
def memories(found: BriefingQuery) -> Iterator[Item]:
    repository, query = found.session.repository, found.query or " ".join(found.paths)
    if not query or not os.path.exists(memory_file(repository)):
        return
    from governance.memory.briefing import recalled
    from governance.memory.database import Unavailable
    from governance.memory.extraction.llm import search_query
    from governance.memory.recall import MAX_SLICES, shown

    most = found.state.settings.memory.get("limit", MAX_SLICES)
    if not most:
        return
    query = search_query(query) if found.query else query
    try:
        matches = recalled(repository, found.records, query, [w.folder for w in found.workspaces], most)
    except Unavailable as error:
        found.memory_trouble = error.message
        found.notes.append(f"memory was left out, because {error.message}.")
        return
    for rank, (slice, *_) in enumerate(matches):
        yield parts.memory_item(slice.id, slice.type, shown(slice), rank)


def _task(found: BriefingQuery) -> Iterator[Item]:
    task, workflow = found.task, found.workflow
    if not (task and task.is_open and workflow and task.step == found.step and task.step in workflow.steps):
        return
    from governance.tasks.commands import is_driven

    step, snapshot = workflow.steps[task.step], found.state.snapshot
    values = {"id": task.id, "title": task.title, "folder": task.folder, "stories": list(task.stories)}
    values |= {"step": step.name, "steps": list(workflow.steps), "gates": list(step.gates), "base": task.base[:12]}
    files = [path.rpartition("/")[2] for path in snapshot.state_files if path.startswith(f"{task.folder}/")]
    facts = {**values, "files": files, "locked": bool(task.lock_digest), "sent_back": task.sent_back}
    facts["driven"] = found.request.driven or is_driven(task)
    prompt = found.templates.step_prompt(step.name, step.like, step.prompt, facts)
    yield parts.task_item(task.id, {**facts, "prompt": prompt})


#: Where items come from. The first reason for an item stands.
SOURCES: tuple[ItemSource, ...] = (
    _task,
    exact_guidance,
    stories,
    exact_decisions,
    relevant_decisions,
    _unscoped_advice,
    _symbols,
    memories,
)
