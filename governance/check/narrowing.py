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
    """Return the part of a trace that concerns the given stories, and the stories of the given goals."""
    named = {resolve(trace.records, f"story/{id}", workspace) for id in ids}
    # Goals may share an ID, and then all of them are meant.
    goal_ids = {resolve(trace.records, f"goal/{id}", workspace).full_id.casefold() for id in goals}
    documents = {(goal.path, goal.document) for goal in trace.records.goals if goal.full_id.casefold() in goal_ids}
    named.update(story for story in trace.stories if (story.path, story.document) in documents)
    stories = [story for story in trace.stories if story in named]

    kept: set[Finding] = set()
    for story in stories:
        kept.update(_findings_of(trace, story))
    left_out = [finding for finding in trace.findings if finding not in kept]
    notes = list(trace.notes)
    if left_out:
        flag = "--story" if ids else "--goal"
        notes.append(f"{flag} left out {tally(left_out)}")
    proofs = None
    if trace.proofs is not None:
        proofs = [proof for proof in trace.proofs if proof.scenario.story in named]
    return trace._replace(
        stories=stories,
        proofs=proofs,
        summary={**trace.summary, "stories": len(stories)},
        findings=[finding for finding in trace.findings if finding in kept],
        notes=notes,
    )


def _findings_of(trace: Trace, story: Story) -> list[Finding]:
    """Return the findings about a story or its scenarios, and all those in the files that it links to."""
    records = trace.records
    linked = {link.path for link in trace.links.by_story.get(story.full_id, ())}
    spec_files = {story.path, *(scenario.path for scenario in records.scenarios_of(story))}

    def concerns(finding: Finding) -> bool:
        in_spec_file = finding.path in spec_files
        if finding.code == "failing":
            return finding.subject.partition("/")[0] == story.full_id
        # A record that did not load may be one of its scenarios.
        if finding.path in linked or (in_spec_file and finding.code == "invalid"):
            return True
        if not in_spec_file and finding.code not in _NAMING_CODES:
            return False
        id = finding.subject.partition("/")[0]
        return records.find(Story, id, records.workspace_of(finding.path)) is story

    return list(filter(concerns, trace.findings))
