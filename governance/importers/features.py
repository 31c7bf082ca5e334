"""Tools that keep a folder of Markdown files for each feature."""

import posixpath
from collections.abc import Callable, Sequence

from governance.importers.model import Batch, ImportNote, SourceText
from governance.importers.specs import SpecDraft


def add_spec(batch: Batch, spec: SpecDraft) -> None:
    """Keep a spec that has stories or changes some, and say why one has none."""
    batch.dropped += spec.dropped
    if spec.stories or spec.removed or spec.renamed:
        batch.specs.append(spec)
    else:
        reason = "an unfilled template" if spec.dropped else "no story or requirement"
        batch.skipped.append(ImportNote(spec.source, reason))


def read_features(
    sources: Sequence[SourceText], read: Callable[[SourceText], SpecDraft], companions: tuple[str, ...]
) -> Batch:
    """Read each file but the companions, such as `tasks.md`. Those are named beside their feature's spec."""
    batch = Batch()
    others = [source.name for source in sources if file_name(source.name) in companions]
    for source in sources:
        if file_name(source.name) in companions:
            continue
        spec, folder = read(source), posixpath.dirname(source.name)
        beside = [name for name in others if spec.stories and posixpath.dirname(name) == folder]
        spec.left += map(posixpath.basename, beside)
        others = [name for name in others if name not in beside]
        add_spec(batch, spec)
    batch.skipped += [ImportNote(name, "not a file of stories") for name in others]
    return batch


def file_name(path: str) -> str:
    return posixpath.basename(path).lower()
