"""Which objects a partial clone has not fetched. gov never fetches them itself."""

import os
from collections.abc import Iterable

from governance.repo import git
from governance.repo.repository import Repository

#: Git searches its folders again for each object that is missing, so it pays to remember this many.
_WORTH_REMEMBERING = 200


# @story partial-checkouts
def unfetched(repository: Repository, blobs: Iterable[str]) -> set[str]:
    """Return those of the blobs that this clone lacks. In a whole clone that costs one look at a folder."""
    if not is_partial(repository):
        return set()
    from glob import glob

    from governance.repo.notes import edited_note, local_path

    objects = os.path.join(repository.common_folder, "objects")
    packs = _packs(repository)
    wanted = set(blobs)
    # What was missing is missing still, unless a pack has come or `git add` has stored the same content.
    loose = {name.replace(os.sep, "") for name in glob("??/*", root_dir=objects)}
    with edited_note(local_path(repository, "unfetched.json")) as note:
        known = set(note["blobs"]) - loose if note.get("packs") == packs else set()
        found = _missing(repository, wanted - known)
        if len(found) >= _WORTH_REMEMBERING:
            note.update(packs=packs, blobs=list(known | found))
    return (known & wanted) | found


def _missing(repository: Repository, blobs: set[str]) -> set[str]:
    flags = ("--objects", "--no-object-names", "--ignore-missing", "--missing=allow-any", "--stdin")
    present = git.run(repository.root, "rev-list", *flags, feed="".join(f"{blob}\n" for blob in blobs))
    return blobs.difference(present.split())


def is_partial(repository: Repository) -> bool:
    return any(name.endswith(".promisor") for name in _packs(repository))


def _packs(repository: Repository) -> list[str]:
    folder = os.path.join(repository.common_folder, "objects", "pack")
    return sorted(os.listdir(folder)) if os.path.isdir(folder) else []
