"""The checks that leave a record when a change goes around the other checks."""

from collections.abc import Iterator

from governance.findings import Finding
from governance.trace.analysis import Analysis
from governance.trace.changed_files import ChangedFiles
from governance.trace.changed_tests import changed_tests
from governance.trace.guidance_changes import guidance_changes
from governance.trace.role_changes import role_changes
from governance.trace.story_changes import story_changes
from governance.trace.wide_claims import file_markers, wider_paths


def ways_out(now: Analysis, base: Analysis) -> Iterator[Finding]:
    yield from guidance_changes(now, base)
    yield from story_changes(now.state.records, base.state.records)
    files = ChangedFiles(now, base)
    for check in (wider_paths, file_markers, role_changes, changed_tests):
        yield from check(now, base, files)
