"""`gov trace --suggest`: the surfaces and definitions most likely to serve each story that has no code."""

from collections import Counter
from collections.abc import Mapping, Sequence

from governance.code.facts import TYPE
from governance.records.model import ROOT, Story, Workspace
from governance.records.records import Records
from governance.reuse.catalogue import Catalogue
from governance.reuse.model import Candidate, Suggestion, Suggestions
from governance.reuse.story_match import Matcher, Scores, story_terms
from governance.reuse.topics import Topic, neighbours_of, topics_of
from governance.search.engine import HYBRID, LEXICAL
from governance.session.search_engine import open_engine
from governance.session.state import Session
from governance.trace.analysis import Analysis, analyse
from governance.trace.result import Trace
from governance.util.progress import Progress

_MAX_CANDIDATES, _NEAR_BEST = 8, 0.55
#: A story whose best topic has a lower score by its words alone gets no candidate.
_MIN_BY_WORDS = 0.05


def suggest(session: Session, trace: Trace, progress: Progress | None = None) -> Suggestions:
    """Return candidates for each story without code. They come from the work tree, where `gov spec link` writes."""
    records = trace.records
    # All of them compete for the code, so that narrowing the trace changes no candidate.
    lacking = [story for story in records.stories if story.status != "retired" and not trace.links.has_code(story)]
    asked = [story for story in trace.stories if story in lacking]
    analysis = analyse(session, progress)
    engine = open_engine(analysis.state, progress)
    text_of = {story: _text(records, story) for story in records.stories}
    terms_of = dict(zip(text_of, story_terms(list(text_of.values())), strict=True))

    mode = LEXICAL
    candidates: dict[Story, list[Candidate]] = {}
    for workspace in dict.fromkeys(story.workspace for story in asked):
        stories = [story for story in lacking if story.workspace == workspace]
        topics = _topics(analysis, workspace, progress)
        matcher = Matcher(topics, neighbours_of(analysis, topics))
        scored = []
        for story in stories:
            by_words = _unless_faint(matcher.by_words(terms_of[story]))
            by_meaning = matcher.with_meaning(engine, text_of[story], by_words)
            if by_meaning:
                mode = HYBRID
            scored.append(by_meaning or by_words)
        names = Counter(surface.name for surface in analysis.surfaces.named())
        for story, scores in zip(stories, matcher.in_context(scored), strict=True):
            candidates[story] = _candidates(topics, scores, names)
    return Suggestions([Suggestion(story, candidates[story]) for story in asked], mode)


def _text(records: Records, story: Story) -> str:
    steps = [text for item in records.scenarios_of(story) for key in ("when", "then") for text in item.texts(key)]
    return " ".join([f"{story.id.replace('-', ' ')}:", story.text("want"), story.text("so_that"), *steps])


def _topics(analysis: Analysis, workspace: Workspace, progress: Progress | None) -> list[Topic]:
    records = analysis.state.records
    # Any workspace's code may serve a story of the root.
    workspaces = {ROOT, *records.workspaces} if workspace == ROOT else {ROOT, workspace}
    return topics_of(analysis, Catalogue(analysis.sources, records.workspace_of, workspaces, progress))


def _unless_faint(scores: Scores) -> Scores:
    return scores if any(score.value >= _MIN_BY_WORDS for score in scores.values()) else {}


def _candidates(topics: Sequence[Topic], scores: Scores, surface_names: Mapping[str, int]) -> list[Candidate]:
    """Return the best definition of each topic that scores nearly as well as the best."""
    ranked = sorted(scores, key=lambda number: (-scores[number].value, number))[:_MAX_CANDIDATES]
    candidates = []
    for number in ranked:
        topic, score = topics[number], scores[number]
        if score.value < _NEAR_BEST * scores[ranked[0]].value:
            break
        symbol = next(item for item in (*score.symbols, *topic.symbols) if item.kind != TYPE)
        name = topic.surface.name if topic.surface else None
        target = symbol.id
        if name and not symbol.symbol:
            # A line would be out of date once an earlier command has put a marker above it.
            target = name if surface_names[name] == 1 else f"{symbol.path}:{symbol.line}"
        candidates.append(Candidate(symbol, score.value, target, name))
    return candidates
