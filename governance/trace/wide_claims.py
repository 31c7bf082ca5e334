"""Changes that put much code beyond the checks at once: wide `paths`, and markers on whole files."""

from collections.abc import Iterator

from governance.code.facts import TYPE, Definition, Facts, Marker
from governance.code.roles import SOURCE
from governance.findings import Finding
from governance.records.model import Story
from governance.repo.globs import globs
from governance.trace.analysis import Analysis
from governance.trace.changed_files import ChangedFiles
from governance.trace.exemptions import exemption
from governance.trace.record_pairs import differ, pair_records
from governance.util.words import plural

#: A new story takes in much if its globs cover this many existing source files, or most of them.
_MANY_FILES = 10
_MAX_NAMES = 3


# @story ways-out
def wider_paths(now: Analysis, base: Analysis, files: ChangedFiles) -> Iterator[Finding]:
    """Yield a warning for each story whose `paths` cover a file that they did not, or, if it is new, much old code."""
    records, old_records = now.state.records, base.state.records
    if not differ(records.stories, old_records.stories):
        return
    stories = pair_records(records, old_records, Story)
    for old, story in stories.kept.items():
        if old.paths == story.paths:
            continue
        old_globs = globs(old.paths, old.workspace.folder)
        for path in _matched(story, now):
            if not old_globs.matches(path) and not old_globs.matches(files.origin(path) or path):
                message = f"the `paths` of story `{story.full_id}` grew, and now cover {path}"
                yield exemption(story.place("paths"), story.full_id, message)
                break
    for story in stories.added:
        if story.paths and story.status != "retired":
            yield from _wide_new_story(story, now, files)


def _matched(story: Story, now: Analysis) -> Iterator[str]:
    return globs(story.paths, story.workspace.folder).select(now.state.snapshot.sorted_paths)


def _wide_new_story(story: Story, now: Analysis, files: ChangedFiles) -> Iterator[Finding]:
    existing = {path for path, role in now.codebase.roles.items() if role == SOURCE and files.origin(path)}
    # A file that is named in full was chosen, as with a marker.
    named = tuple(pattern.lstrip("./") for pattern in story.paths)
    taken = [path for path in _matched(story, now) if path in existing and not path.endswith(named)]
    if len(taken) >= _MANY_FILES or 2 * len(taken) > len(existing):
        share = f"{len(taken):,} of the {plural(len(existing), 'existing source file')}"
        message = f"the `paths` of the new story `{story.full_id}` take in {share}, such as {taken[0]}"
        yield exemption(story.place("paths"), story.full_id, message)


# @story ways-out
def file_markers(now: Analysis, base: Analysis, files: ChangedFiles) -> Iterator[Finding]:
    """Yield a warning for a new marker on a whole file of existing code, and for new code in an `@untraced` file."""
    for path in files.changed:
        linked = now.codebase.files[path]
        markers = _on_file(linked.markers) if linked.units and not linked.problem else []
        origin = markers and files.origin(path)
        if not origin:
            continue
        old = base.sources.facts(origin)
        old_kinds = {marker.kind for marker in _on_file(list(old.markers))}
        old_symbols = {definition.symbol for definition in _definitions(old)}
        definitions = _definitions(now.sources.facts(path))
        existing = [definition for definition in definitions if definition.symbol in old_symbols]
        marker = markers[0]
        if marker.kind == "untraced":
            if "untraced" in old_kinds:
                yield from _new_in_untraced(path, definitions, old_symbols)
        elif existing and not old_kinds and not _is_surface(path, now):
            written = " ".join((f"@{marker.kind}", *marker.ids))
            count = plural(len(existing), "existing definition")
            message = f"`{written}` was added for a whole file: it claims {count}, and any that are added later"
            yield exemption((path, marker.line, marker.column), path, message)


def _on_file(markers: list[Marker]) -> list[Marker]:
    kinds = ("story", "decision", "untraced")
    return [marker for marker in markers if marker.covers_file and marker.kind in kinds and not marker.fault]


def _definitions(facts: Facts) -> list[Definition]:
    return [definition for definition in facts.definitions if definition.kind != TYPE and not definition.test]


def _is_surface(path: str, now: Analysis) -> bool:
    """Return whether a file is a page or a program, for which a marker on the file is the usual claim."""
    return any(entrance.is_file and entrance.file == path for entrance in now.surfaces.entrances)


def _new_in_untraced(path: str, definitions: list[Definition], old_symbols: set[str]) -> Iterator[Finding]:
    """Yield a warning if a file has more definitions than it had. One that only has a new name is not new."""
    symbols = {definition.symbol for definition in definitions}
    new = [definition for definition in definitions if definition.symbol not in old_symbols]
    if len(symbols) > len(old_symbols):
        names = ", ".join(f"`{definition.symbol}`" for definition in new[:_MAX_NAMES])
        more = f" and {len(new) - _MAX_NAMES} more" if len(new) > _MAX_NAMES else ""
        yield exemption((path, new[0].line, 1), new[0].symbol, f"an `@untraced` file gained {names}{more}")
