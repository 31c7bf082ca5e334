"""The standing ways around the checks."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from governance.code.facts import Marker
from governance.finding_codes import CODES, OFF, WARNING


class Exemptions(NamedTuple):
    #: Entries by finding code.
    baseline: Mapping[str, int]
    untraced: int
    #: Markers by the ID that they name.
    allow: Mapping[str, int]
    #: The level of each finding code that is set below its default.
    lowered: Mapping[str, str]


def exemptions(baselined: Iterable[str], markers: Iterable[Marker], severity: Mapping[str, str]) -> Exemptions:
    valid = [marker for marker in markers if not marker.fault]
    allowed = Counter(id.casefold() for marker in valid if marker.kind == "allow" for id in marker.ids)
    lowered = {
        code: level for code, level in severity.items() if level in (OFF, WARNING) and level != CODES[code].level
    }
    untraced = sum(marker.kind == "untraced" for marker in valid)
    return Exemptions(
        baseline=dict(sorted(Counter(baselined).items())),
        untraced=untraced,
        allow=dict(sorted(allowed.items())),
        lowered=lowered,
    )
