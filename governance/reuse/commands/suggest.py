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

_MOST, _SHORTLIST, _NEAR_BEST = 3, 20, 0.6
#: Lower than what a briefing asks for: the user reads each before running it.
_LEAST_SCORE = 0.15


def suggest(session: Session, trace: Trace, progress: Progress | None = None) -> list[Suggestion]:
    """Candidates come from the work tree, since that is where `gov spec link` writes."""
    analysis, records = Analysis(session.work_tree(), None, progress), trace.records
    engine = open_engine(analysis.state)
    catalogues: dict[Workspace, Catalogue] = {}
    suggestions = []
    for story in trace.stories:
        if story.status == "retired" or trace.links.has_code(story):
            continue
        home = story.workspace
        if home not in catalogues:
            # Any workspace's code may serve a story of the root.
            homes = {ROOT, *records.workspaces} if home == ROOT else {ROOT, home}
            catalogues[home] = Catalogue(analysis.sources, records.workspace_of, homes, progress)
        text = f"{story.id.replace('-', ' ')}: {story.text('want')}"
        found = matches(engine, catalogues[home], text, _SHORTLIST, _SHORTLIST).results
        found = [match for match in found if match.symbol.kind != TYPE][:_MOST]
        likely = [match for match in found if match.score >= max(_LEAST_SCORE, _NEAR_BEST * found[0].score)]
        suggestions.append(Suggestion(story, likely))
    return suggestions
