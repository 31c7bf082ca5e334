"""Finds what each framework has to do with one parsed file."""

from collections.abc import Sequence

from governance.code.surfaces.framework import Framework
from governance.code.surfaces.mentions import MemberWords, Mentions
from governance.code.surfaces.model import Wiring
from governance.code.surfaces.source_file import SourceFile


# @story surfaces
def read_wiring(file: SourceFile, frameworks: Sequence[Framework]) -> list[Wiring]:
    """Return what each framework finds in the file. One that the file has nothing to do with is left out."""
    if not frameworks:
        return []
    members = MemberWords(file, frameworks)
    found = []
    for framework in frameworks:
        mentions = Mentions(file, framework, members)
        wiring = Wiring(framework.name, mentions.imported)
        if mentions.may_match():
            # Most commits touch no file that gets this far, and need not load the rest.
            from governance.code.surfaces.wiring import run_rules

            wiring = run_rules(file, framework, mentions)
        if wiring.imported or wiring.registrations or wiring.support or wiring.mounts:
            found.append(wiring)
    return found
