"""`gov surfaces`: the ways into the product, each with its stories."""

from collections.abc import Sequence

from governance.errors import UsageError
from governance.lookup.commands import resolve
from governance.session.state import Session
from governance.trace.analysis import analyse
from governance.trace.surfaces import ListedSurface
from governance.util.progress import Progress


def list_surfaces(
    session: Session,
    typed_path: str | None,
    *,
    unclaimed: bool = False,
    story_ids: Sequence[str] = (),
    progress: Progress | None = None,
) -> list[ListedSurface]:
    now = analyse(session, progress)
    records = now.state.records
    workspace = session.workspace(records)
    wanted = {resolve(records, f"story/{id}", workspace) for id in story_ids}
    place = session.repository.relative(typed_path) if typed_path else ""
    if not any(_is_in(path, place) for path in now.state.snapshot.files) and place:
        raise UsageError(f"the repository has no file or folder `{place}`", "give one that git does not ignore")
    listed = [item for item in now.surfaces.listed() if _is_in(item.path, place) or _is_in(item.registered_in, place)]
    if unclaimed:
        listed = [item for item in listed if item.is_unclaimed]
    return [item for item in listed if not wanted or wanted.intersection(item.stories)]


def _is_in(path: str, place: str) -> bool:
    return not place or f"{path}/".startswith(f"{place}/")
