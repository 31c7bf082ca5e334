# @story upgrade

"""Reads the locks that gov 0.1 wrote, so that a task that is open during an upgrade can be finished.

That release locked fewer files, and gave other IDs to the tests of jest, Playwright, RSpec, PHPUnit, nextest and JUnit.
"""

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from governance.code.paths import name_of
from governance.records.documents import StateFile
from governance.tasks.parts import LockedPart

if TYPE_CHECKING:
    from governance.trace.results.cases import Case

#: The key that names the release that wrote a lock. gov 0.1 wrote none.
WRITTEN_BY = "x-written-by"

#: What follows the ID of a file's second test of the same name.
_ORDINAL = re.compile(r"::\d+$")


def could_have_locked(lock: StateFile, part: LockedPart) -> bool:
    """Return whether the release that wrote a lock knew this part. If not, its absence from the lock means nothing."""
    return WRITTEN_BY in lock.data or not name_of(part.path).startswith("playwright.config.")


def current_ids(
    lock: StateFile | None, ids: Sequence[str], cases: Sequence["Case"], files: Collection[str]
) -> list[str]:
    """Return the IDs that a lock's tests have among today's cases. An ID that matches no case is kept as it is."""
    if lock is None or WRITTEN_BY in lock.data:
        return list(ids)
    reported = {case.id for case in cases}
    listed = set(ids)
    unlisted = [case for case in cases if case.id not in listed]
    current = []
    for id in ids:
        # Playwright's projects each counted as a test of their own.
        first = _ORDINAL.sub("", id)
        if id in reported:
            current.append(id)
        elif first in reported:
            current.append(first)
        else:
            current += [case.id for case in unlisted if _is_same_test(first, case, files)] or [id]
    return list(dict.fromkeys(current))


def _is_same_test(id: str, case: "Case", files: Collection[str]) -> bool:
    """Return whether an old ID and a case differ only in the class, group or module that leads one's name."""
    path, _, name = id.partition("::")
    if path in files and path != case.path:
        return False
    shorter, longer = sorted((re.findall(r"\w+", name), re.findall(r"\w+", case.name)), key=len)
    return bool(shorter) and longer[-len(shorter) :] == shorter
