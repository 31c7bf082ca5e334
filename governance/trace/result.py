"""What a trace found, for the views to show."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from governance.findings import Finding
from governance.records.model import Story
from governance.records.records import Records
from governance.trace.links import Links
from governance.trace.surfaces import SurfaceTally

if TYPE_CHECKING:
    from governance.trace.results.cases import Case
    from governance.trace.results.proof import Proof, StoryProof


class Trace(NamedTuple):
    records: Records
    links: Links
    summary: dict[str, int]
    findings: list[Finding]
    #: What was not checked, and why.
    notes: list[str]
    #: The stories to show, which may be fewer than the records hold.
    stories: list[Story]
    #: What the test reports say of each scenario, if any were given.
    proofs: "list[Proof] | None" = None
    #: It is about one commit, so its text leaves out how the goals stand.
    is_brief: bool = False
    surfaces: SurfaceTally = SurfaceTally(0, 0, 0)
    #: What the test reports say of the stories' own tests.
    story_proofs: "Sequence[StoryProof]" = ()
    #: The failed tests that speak for no story or scenario.
    other_failures: "Sequence[Case]" = ()
