# @story dismiss-advice

"""Items that somebody has looked at and set aside. Each is a committed file, so that branches merge."""

from governance.curation.model import Item
from governance.records.create import render, schema_files
from governance.records.documents import read_documents
from governance.records.kinds import stem_of
from governance.repo.cache import key_of
from governance.session.state import State
from governance.settings import STATE_FOLDER
from governance.util.dates import today
from governance.util.words import one_line

FOLDER = f"{STATE_FOLDER}/dismissed"
_KIND = "dismissal"
_DIGEST_LENGTH = 16


class Dismissals:
    def __init__(self, state: State) -> None:
        paths = [
            path for path in state.snapshot.state_files if path.startswith(f"{FOLDER}/") and path.endswith(".yaml")
        ]
        documents = read_documents(state.snapshot, state.cache, _KIND, paths)
        self._digests = {stem_of(document.path): document.data.get("digest") for document in documents}
        self.faults = [fault for document in documents for fault in document.findings(stem_of(document.path))]

    def holds_for(self, item: Item) -> bool:
        return self._digests.get(item.key) == _digest(item)


def dismissal_files(state: State, item: Item, reason: str) -> dict[str, bytes]:
    """Return the files that dismiss an item, in place of any earlier dismissal of it."""
    path = f"{FOLDER}/{item.key}.yaml"
    data = {
        "version": 1,
        "kind": item.kind,
        "ids": [record.full_id for record in item.records],
        "reason": reason,
        "date": today(),
        "digest": _digest(item),
    }
    return {**schema_files(state.snapshot.repository, [_KIND]), path: render(_KIND, path, data)}


def _digest(item: Item) -> str:
    """Return a digest of what the records say, whatever the layout of their files."""
    records = sorted(item.records, key=lambda record: (record.kind, record.full_id))
    fields = [sorted((key, one_line(str(value))) for key, value in record.data.items()) for record in records]
    return key_of(fields)[:_DIGEST_LENGTH]
