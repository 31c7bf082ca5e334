"""`gov spec apply`: writes a worksheet's specs, its markers and the pruned baseline, all or nothing."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from governance.adoption.claiming import Claim, Places, write_claims
from governance.adoption.exports import handlers_with_exports
from governance.adoption.handlers import handlers_of
from governance.adoption.model import Applied
from governance.adoption.specs import Specs
from governance.adoption.worksheet import Entry, Worksheet, entries, is_placeholder
from governance.check.baseline import baseline_files, current_entries
from governance.records.model import ROOT, Workspace
from governance.repo.files import write_files, write_lock
from governance.repo.patched import Patched
from governance.session.state import Session, State
from governance.spec.scenario_link import ScenarioMarkers
from governance.spec.targets import LinkPlace
from governance.trace.analysis import Analysis, analyse
from governance.trace.counts import total_counts
from governance.util.progress import Progress
from governance.util.words import one_line

#: What would end a comment, or the code around it, in some language.
_COMMENT_ENDS = ("*/", "-->", "?>", "</script")


class _Proof(NamedTuple):
    pointer: str
    scenario: str
    path: str
    position: int


# @story apply-worksheet
def apply(session: Session, typed: str, *, dry_run: bool = False, progress: Progress | None = None) -> Applied:
    worksheet = Worksheet(typed)
    with write_lock(session.repository):
        before = analyse(session, progress)
        plan = _Plan(session, before, worksheet)
        marked, markers = plan.marked_files()
        worksheet.refuse_problems()
        contents = plan.specs.files() | marked

        after = Analysis(State(Patched(before.state.snapshot, contents), session.cache), before.tip, progress)
        kept, change = current_entries(after, add=None, base=None)
        if contents and (change.removed or change.moved):
            contents |= baseline_files(session, kept)
        handlers = handlers_with_exports(after, handlers_of(after), folder="")
        applied = Applied(
            dry_run=dry_run,
            stories=plan.specs.stories,
            scenarios=plan.specs.scenarios,
            markers=markers,
            pruned=change.removed if contents else 0,
            written=sorted(contents),
            surfaces=after.surfaces.tally(),
            definitions=total_counts(after.codebase, after.links, after.coverage),
            left=sum(len(handler.names) for handler in handlers if handler.is_unclaimed),
        )
        if not dry_run:
            write_files(session.repository, contents)
    return applied


class _Plan:
    """What a worksheet asks for. Everything that is wrong with it is reported, so that one run lists it all."""

    def __init__(self, session: Session, analysis: Analysis, worksheet: Worksheet) -> None:
        self._analysis = analysis
        self._worksheet = worksheet
        self._places = Places(analysis, handlers_of(analysis))
        self._tests = ScenarioMarkers(session, analysis)
        self._claims: list[Claim] = []
        self._proofs: list[_Proof] = []
        self.specs = Specs(analysis.state, worksheet)
        for pointer, goal in worksheet.goals():
            self._add_goal(pointer, goal)

    def _add_goal(self, goal_pointer: str, goal: Entry) -> None:
        stories = entries(goal, goal_pointer, "stories")
        claims = {pointer: self._claims_of(pointer, story) for pointer, story in stories}
        workspace = self._workspace([claim.place for found in claims.values() for claim in found])
        for pointer, story in stories:
            if "untraced" in story:
                reason = self._reason(pointer, story)
                self._claims += [claim._replace(reason=reason) for claim in claims[pointer]]
                continue
            with self._worksheet.reporting(pointer):
                full_id = self.specs.add_story(pointer, story, goal, workspace)
                self._claims += [claim._replace(story=full_id) for claim in claims[pointer]]
                self._add_scenarios(pointer, story, full_id)

    def _claims_of(self, story_pointer: str, story: Entry) -> list[Claim]:
        claims = []
        for pointer, surface in entries(story, story_pointer, "surfaces"):
            with self._worksheet.reporting(pointer):
                claims += [Claim(pointer, place) for place in self._places.of(surface)]
        return claims

    def _workspace(self, places: Sequence[LinkPlace]) -> Workspace:
        """Return the workspace that holds all of a goal's code, or else the root."""
        workspaces = {self._analysis.state.records.workspace_of(place.path) for place in places}
        return workspaces.pop() if len(workspaces) == 1 else ROOT

    def _reason(self, pointer: str, story: Entry) -> str:
        self.specs.check_wording(pointer, story, ("untraced",))
        reason = one_line(story["untraced"])
        if not is_placeholder(story.get("want", "")):
            self._worksheet.report(pointer, f"`{story['id']}` has both `want` and `untraced`", "delete one of them")
        for end in _COMMENT_ENDS:
            if end in reason:
                self._worksheet.report(pointer, f"a comment cannot hold `{end}`", "word `untraced` without it")
        return reason

    def _add_scenarios(self, story_pointer: str, story: Entry, full_id: str) -> None:
        for pointer, scenario, test in self.specs.add_scenarios(story_pointer, story, full_id):
            with self._worksheet.reporting(f"{pointer}/test"):
                path, position = self._tests.find(test, from_root=posixpath.normpath)
                self._proofs.append(_Proof(f"{pointer}/test", scenario, path, position))

    def marked_files(self) -> tuple[dict[str, bytes], int]:
        """Return the source files and tests that get markers, and the number of markers."""
        on_tests = 0
        for proof in self._proofs:
            with self._worksheet.reporting(proof.pointer):
                on_tests += self._tests.mark(proof.path, proof.position, proof.scenario)
        contents = self._tests.contents()
        on_code = write_claims(self._analysis, self._places, self._worksheet, self._claims, contents)
        return contents, on_tests + on_code
