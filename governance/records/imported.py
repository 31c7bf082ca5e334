# @story import-update

"""What each import read, kept so that a change to a source can be noticed and brought across.

Each source file has one receipt, at its own path below `.gov/imports/`, so that parallel branches merge.
"""

import hashlib
import json
import re
from typing import Any, NamedTuple

from governance.settings import STATE_FOLDER

FOLDER = f"{STATE_FOLDER}/imports/"
_ENDING = ".json"
_VERSION = 1
_OWN_SECTION = re.compile(r"<!-- gov: begin -->.*?<!-- gov: end -->", re.DOTALL)

#: In place of a digest: an update left a clash, so the records do not follow any state of the source.
CLASH = "clash"
#: In place of a digest: the file is an index or a template, or git ignores it.
UNWATCHED = "unwatched"


class Receipt(NamedTuple):
    #: The importer that read the source, such as `adr`.
    kind: str
    #: Of the source, when its records last followed it.
    digest: str
    workspace: str
    #: Globs for the files that would be imported with this one, if its whole folder was.
    siblings: list[str]
    #: For each record that the source gave, by its `source`: a hash of each field as the source had it.
    records: dict[str, dict[str, str]]

    def content(self) -> bytes:
        """Return the receipt as JSON, with one line for each record."""
        fields = {"version": _VERSION, **self._asdict()}
        del fields["records"]
        lines = [f"  {_json(name)}: {_json(value)}," for name, value in fields.items()]
        rows = ",\n".join(f"    {_json(key)}: {_json(hashes)}" for key, hashes in sorted(self.records.items()))
        return "\n".join(["{", *lines, '  "records": {', rows, "  }", "}", ""]).encode()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def read_receipt(content: bytes) -> Receipt | None:
    """Return None for a receipt that is damaged, or was written by a newer gov."""
    try:
        data: Any = json.loads(content)
        if data.pop("version") != _VERSION:
            return None
        receipt = Receipt(**data)
        hashes = [value for fields in receipt.records.values() for value in fields.values()]
        texts = [receipt.kind, receipt.digest, receipt.workspace, *receipt.siblings, *hashes]
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
    return receipt if all(isinstance(text, str) for text in texts) else None


def receipt_path(source: str) -> str:
    return f"{FOLDER}{source}{_ENDING}"


def receipt_paths(state_files: list[str]) -> dict[str, str]:
    """Return the receipts among the files of `.gov/`, by their sources."""
    paths = [path for path in state_files if path.startswith(FOLDER) and path.endswith(_ENDING)]
    return {path.removeprefix(FOLDER).removesuffix(_ENDING): path for path in paths}


def file_of(source: str) -> str:
    """Return the file that a record's `source` names: `RULES.md` for `RULES.md#naming`."""
    return re.sub(r"#[\w/-]+$", "", source)


def without_own_section(text: str) -> str:
    """Return an instruction file with blank lines in place of the section that `gov install` keeps there."""
    return _OWN_SECTION.sub(lambda section: "\n" * section[0].count("\n"), text)


def digest_of_source(text: str) -> str:
    """Return a hash of a source that is the same however its lines are ended, wrapped or spaced."""
    words = " ".join(without_own_section(text).split())
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:16]
