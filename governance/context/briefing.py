"""`gov context`: the briefing for a step, some stories, some paths and a task's text."""

import posixpath
from collections.abc import Callable, Iterator, Sequence

from governance.context.items import (
    BINDING,
    NAMED,
    RELEVANT,
    SCOPED,
    Briefing,
    Item,
    decision_item,
    guidance_item,
    memory_item,
    story_item,
    symbol_item,
    task_item,
)
from governance.context.query import BriefingQuery, BriefingRequest
from governance.context.relevance import is_relevant, ranked_guidance
from governance.context.scope import is_scoped
from governance.decisions.related import related
from governance.memory.location import may_have_memory
from governance.records.model import Decision, Lesson, Rule, Story
from governance.session.journal import log_reading
from governance.session.state import Session
from governance.trace.links import CODE
from governance.util.progress import Progress

_MAX_DECISIONS = 3
_MAX_STORIES_OF_PATHS = 4
_MAX_PLANNED_STEPS = 12
#: The most files of the work that are read for `@decision` markers.
_MAX_MARKED_FILES = 50
_STEPS_WITH_SYMBOLS = ("inventory", "plan", "implement")

ItemSource = Callable[[BriefingQuery], Iterator[Item]]


def context(session: Session, request: BriefingRequest, progress: Progress | None = None) -> Briefing:
    """Return the briefing for a request, and log which records it held."""
    query = BriefingQuery(session, session.work_tree(), request, progress)
    briefing = query.briefing(items_of(query))
    log_reading(session.repository, (item.key for item in briefing.items), (item.key for item in briefing.omitted))
    return briefing


def items_of(query: BriefingQuery, sources: Sequence[ItemSource] = ()) -> list[Item]:
    """Return the items from these sources, or from all. An item that two of them give keeps its first reason."""
    items: dict[tuple[str, str], Item] = {}
    for source in sources or SOURCES:
        for item in source(query):
            items.setdefault(item.key, item)
    return list(items.values())


def exact_guidance(query: BriefingQuery) -> Iterator[Item]:
    """Yield the rules and lessons whose scope covers the work, and the rules that bind everywhere."""
    for record in query.records.guidance:
        binding = is_binding(record)
        if is_scoped(record):
            if reason := query.scope.reason(record):
                yield guidance_item(record, reason, BINDING if binding else SCOPED)
        elif binding and record.workspace in query.workspaces:
            yield guidance_item(record, "binding everywhere", BINDING)


def _unscoped_advice(query: BriefingQuery) -> Iterator[Item]:
    def is_unscoped_advice(record: Rule | Lesson) -> bool:
        return not is_scoped(record) and not is_binding(record)

    return relevant_guidance(query, is_unscoped_advice, "relevant to the task")


def relevant_guidance(query: BriefingQuery, is_candidate: Callable[[Rule | Lesson], bool], why: str) -> Iterator[Item]:
    """Yield the candidate rules and lessons that a search finds relevant."""
    if not query.search_text:
        return
    ranked = ranked_guidance(query.engine, query.records, query.workspaces, query.search_text, keep=is_candidate)
    for rank, (record, hit) in enumerate(ranked):
        if is_relevant(hit):
            yield guidance_item(record, why, RELEVANT, rank)


def is_binding(record: Rule | Lesson) -> bool:
    return isinstance(record, Rule) and record.strength == "rule"


def stories(query: BriefingQuery) -> Iterator[Item]:
    """Yield the stories of the work, then a few that the given paths serve."""
    for story, why in query.stories.items():
        is_code_by_place = {}
        for link in query.analysis.links.by_story.get(story.full_id, ()):
            place = f"{link.path}:{link.symbol}" if link.symbol else link.path
            is_code_by_place[place] = link.kind == CODE
        code = [place for place, is_code in is_code_by_place.items() if is_code]
        tests = [place for place, is_code in is_code_by_place.items() if not is_code]
        yield story_item(story, query.records, code=code, tests=tests, why=why, tier=NAMED)
    served = list(_stories_of_paths(query).items())
    for story, path in served[:_MAX_STORIES_OF_PATHS]:
        yield story_item(story, query.records, code=[path], tests=[], why=f"served by {path}", tier=RELEVANT)


def _stories_of_paths(query: BriefingQuery) -> dict[Story, str]:
    """Return each story that a given path serves, with that path. There are none if the request names stories."""
    if query.request.stories:
        return {}
    candidates = list(query.marked_in(query.paths, Story))
    for story in query.records.stories:
        if story.paths:
            candidates += [(story, path) for path in query.paths if story.applies_to(path)]
    served = {}
    for record, path in candidates:
        if isinstance(record, Story) and record.status != "retired" and record.workspace in query.workspaces:
            served[record] = path
    return served


def exact_decisions(query: BriefingQuery) -> Iterator[Item]:
    """Yield the decisions that are tied to the work by a story, by their scope or by a marker."""
    work_stories = {*query.stories, *_stories_of_paths(query)}
    marked = dict(query.marked_in(query.scope.paths[:_MAX_MARKED_FILES], Decision))

    def reason_for(decision: Decision) -> str | None:
        for id in decision.texts("stories"):
            story = query.records.find(Story, id, decision.workspace)
            if story and story in work_stories:
                return f"story {story.full_id}"
        if reason := query.scope.reason(decision):
            return reason
        if decision in marked:
            return f"named in {marked[decision]}"
        return None

    for decision in query.records.decisions:
        is_tied = "paths" in decision.data or "stories" in decision.data or decision in marked
        if not is_tied or not decision.living or decision.workspace not in query.workspaces:
            continue
        if reason := reason_for(decision):
            yield decision_item(decision, reason, SCOPED)


def relevant_decisions(query: BriefingQuery) -> Iterator[Item]:
    """Yield the decisions that a search finds relevant."""
    if not query.search_text or not query.records.decisions:
        return
    # The root sorts first. A search in any other workspace includes its decisions.
    root, *others = query.workspaces
    for workspace in others or [root]:
        search = related(query.engine, query.records, workspace, [query.search_text], limit=_MAX_DECISIONS)
        for rank, result in enumerate(search.results):
            decision = result.decision
            if not result.relevant or not decision.living:
                continue
            # A decision about some paths is left out only when the work is known to be elsewhere.
            if decision.paths and query.paths:
                continue
            tier = NAMED if result.close else RELEVANT
            yield decision_item(decision, "relevant to the task", tier, rank)


def _decisions_of_plan(query: BriefingQuery) -> Iterator[Item]:
    """Yield the decisions that closely match one of the plan's actions or needs."""
    if not query.records.decisions:
        return
    root, *others = query.workspaces
    for text in query.planned_steps[:_MAX_PLANNED_STEPS]:
        for workspace in others or [root]:
            for result in related(query.engine, query.records, workspace, [text], limit=1).results:
                if result.close and result.decision.living:
                    yield decision_item(result.decision, "relevant to the plan", SCOPED)


def _symbols(query: BriefingQuery) -> Iterator[Item]:
    if query.like in _STEPS_WITH_SYMBOLS:
        yield from relevant_symbols(query)


def relevant_symbols(query: BriefingQuery) -> Iterator[Item]:
    """Yield existing code that the work could reuse. A hurried query does not wait for the repository to be parsed."""
    if not query.search_text:
        return
    from governance.reuse.commands import inventory

    matches = inventory.relevant_symbols(
        query.analysis, query.engine, query.search_text, query.workspaces, only_if_quick=query.hurried
    )
    for rank, match in enumerate(matches):
        symbol = match.symbol
        yield symbol_item(symbol.id, symbol.signature, symbol.summary, rank)


# @story memory-recall
def memories(query: BriefingQuery) -> Iterator[Item]:
    """Yield what earlier conversations learned about the task, or else about its paths, and their usual commands."""
    if not may_have_memory(query.session.repository):
        return
    from governance.memory.briefing import recalled
    from governance.memory.database import Unavailable
    from governance.memory.recall import MAX_SLICES, shown

    limit = query.state.settings.memory.get("limit", MAX_SLICES)
    if not limit:
        return
    text = query.search_text or " ".join(query.paths)
    folders = [workspace.folder for workspace in query.workspaces]
    try:
        slices = recalled(query.state, lambda: query.engine, text, folders, limit)
    except Unavailable as error:
        query.memory_error = error.message
        query.notes.append(f"memory was left out, because {error.message}.")
        return
    for rank, slice in enumerate(slices):
        yield memory_item(slice.id, slice.type, shown(slice), rank)


def _task(query: BriefingQuery) -> Iterator[Item]:
    """Yield the active task with its step's prompt, if the briefing is for the step that the task is at."""
    task = query.task
    workflow = query.workflow
    if not task or not task.is_open or not workflow:
        return
    if task.step != query.step or task.step not in workflow.steps:
        return
    from governance.tasks.commands import is_driven

    step = workflow.steps[task.step]
    paths = [path for path in query.state.snapshot.state_files if path.startswith(f"{task.folder}/")]
    values = {
        "id": task.id,
        "title": task.title,
        "folder": task.folder,
        "stories": list(task.stories),
        "step": step.name,
        "steps": list(workflow.steps),
        "gates": list(step.gates),
        "base": task.base[:12],
        "files": [posixpath.basename(path) for path in paths],
        "locked": bool(task.lock_digest),
        "sent_back": task.sent_back,
        "driven": query.request.driven or is_driven(task),
    }
    prompt = query.templates.step_prompt(step.name, like=step.like, text=step.prompt, values=values)
    yield task_item(task.id, {**values, "prompt": prompt})


#: Where items come from. An item keeps the reason from the first source that gives it.
SOURCES: tuple[ItemSource, ...] = (
    _task,
    exact_guidance,
    stories,
    exact_decisions,
    relevant_decisions,
    _decisions_of_plan,
    _unscoped_advice,
    _symbols,
    memories,
)
