"""`gov trace --suggest`: the definitions most likely to serve each story that has no code."""

from governance.code.facts import TYPE
from governance.records.model import ROOT, Workspace
from governance.reuse.catalogue import Catalogue
from governance.reuse.matches import matches
from governance.reuse.model import Suggestion
from governance.session.search_engine import open_engine
from governance.session.state import Session
from governance.trace.analysis import Analysis
from governance.trace.result import Trace
from governance.util.progress import Progress

_MAX_CANDIDATES, _SHORTLIST, _NEAR_BEST = 3, 20, 0.6
#: Lower than what a briefing asks for: the user reads each before running it.
_MIN_SCORE = 0.15


def suggest(session: Session, trace: Trace, progress: Progress | None = None) -> list[Suggestion]:
    """Return candidates for each story without code. They come from the work tree, where `gov spec link` writes."""
    analysis, records = Analysis(session.work_tree(), progress=progress), trace.records
    engine = open_engine(analysis.state)
    catalogues: dict[Workspace, Catalogue] = {}
    suggestions = []
    for story in trace.stories:
        if story.status == "retired" or trace.links.has_code(story):
            continue
        workspace = story.workspace
        if workspace not in catalogues:
            # Any workspace's code may serve a story of the root.
            workspaces = {ROOT, *records.workspaces} if workspace == ROOT else {ROOT, workspace}
            catalogues[workspace] = Catalogue(analysis.sources, records.workspace_of, workspaces, progress)
        text = f"{story.id.replace('-', ' ')}: {story.text('want')}"
        candidates = matches(engine, catalogues[workspace], text, limit=_SHORTLIST, shortlist=_SHORTLIST).results
        candidates = [match for match in candidates if match.symbol.kind != TYPE][:_MAX_CANDIDATES]
        likely = [match for match in candidates if match.score >= max(_MIN_SCORE, _NEAR_BEST * candidates[0].score)]
        suggestions.append(Suggestion(story, likely))
    return suggestions
