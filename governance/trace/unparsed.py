"""The `unparsed` check: source files that could not be read in full."""

from collections.abc import Iterator

from governance.code.codebase import Codebase
from governance.code.languages import BY_EXTENSION
from governance.code.sources import Sources
from governance.findings import Finding, finding

_OTHER_SOURCE = """ada asm astro bat cbl clj cljs coffee cr cu dart elm erl ex exs f90 fish fs gd groovy hs jl lisp
    lua m ml mm nim pas pl pm ps1 r R rkt scala sol sv tcl v vb vhd zig"""
_HELP = """\
its definitions are not checked, and any marker in it covers the whole file
fix it, or add it to `exclude` in gov.yaml"""


# @story any-file
def unparsed(codebase: Codebase) -> Iterator[Finding]:
    problems = {path: linked.problem for path, linked in codebase.files.items() if linked.problem}
    problems |= dict.fromkeys(codebase.dangling, (1, "it is a symlink to nothing in the repository"))
    for path, (line, cause) in problems.items():
        yield finding("unparsed", (path, line, 1), path, f"this file was not fully read: {cause}", _HELP, detail="file")


def without_grammar(sources: Sources, since: Sources | None = None) -> dict[str, int]:
    """Return how many source files of each extension cannot be traced. `since` leaves out the unchanged ones."""
    digests = sources.snapshot.files
    old_digests = since.snapshot.files if since else {}
    unsupported = set(_OTHER_SOURCE.split()) - BY_EXTENSION.keys()
    counts = {}
    for extension in sorted(unsupported & sources.by_extension.keys()):
        changed = [path for path in sources.by_extension[extension] if digests[path] != old_digests.get(path)]
        count = sum(not sources.roles.is_skipped(path) for path in changed)
        if count:
            counts[extension] = count
    return counts
