"""`gov trace --story` and `--goal`: the part of a trace that concerns some stories."""

from collections.abc import Sequence

from governance.findings import Finding
from governance.lookup.commands import resolve
from governance.records.model import Story, Workspace
from governance.trace.render.findings import tally
from governance.trace.result import Trace

# These are found away from the story's own file, and still have its ID as their subject.
_NAMING_CODES = ("unknown-id", "bad-marker", "duplicate-id")


# @story one-story
def narrowed(trace: Trace, ids: Sequence[str], goals: Sequence[str], workspace: Workspace) -> Trace:
    named = {resolve(trace.records, f"story/{id}", workspace) for id in ids}
    # Goals may share an ID, and then all of them are meant.
    wanted = {resolve(trace.records, f"goal/{id}", workspace).full_id.casefold() for id in goals}
    homes = {(goal.path, goal.document) for goal in trace.records.goals if goal.full_id.casefold() in wanted}
    named.update(story for story in trace.stories if (story.path, story.document) in homes)
    stories = [story for story in trace.stories if story in named]
    kept = {finding for story in stories for finding in _findings_of(trace, story)}
    rest = [finding for finding in trace.findings if finding not in kept]
    return trace._replace(
        stories=stories,
        proofs=trace.proofs and [proof for proof in trace.proofs if proof.scenario.story in named],
        summary={**trace.summary, "stories": len(stories)},
        findings=[finding for finding in trace.findings if finding in kept],
        notes=[*trace.notes, f"{'--story' if ids else '--goal'} left out {tally(rest)}"] if rest else trace.notes,
    )


def _findings_of(trace: Trace, story: Story) -> list[Finding]:
    """Those about the story or its scenarios, and all in the files that it links to."""
    records = trace.records
    linked = {link.path for link in trace.links.by_story.get(story.full_id, ())}
    homes = {story.path, *(scenario.path for scenario in records.scenarios_of(story))}

    def concerns(finding: Finding) -> bool:
        at_home = finding.path in homes
        if finding.code == "failing":
            return finding.subject.partition("/")[0] == story.full_id
        # A record that did not load may be one of its scenarios.
        if finding.path in linked or (at_home and finding.code == "invalid"):
            return True
        if not at_home and finding.code not in _NAMING_CODES:
            return False
        id = finding.subject.partition("/")[0]
        return records.find(Story, id, records.workspace_of(finding.path)) is story

    return list(filter(concerns, trace.findings))
