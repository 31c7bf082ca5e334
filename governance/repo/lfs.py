"""Reads a file's content from Git LFS's store, where git itself holds only a pointer."""

import os
import re

from governance.repo.repository import Repository

POINTER_START = b"version https://git-lfs.github.com/spec/"
_POINTER = rb"(?m)^oid sha256:([0-9a-f]{64})\r?\nsize ([0-9]+)\r?$"
_FOLDER_DIGITS = 2
_MAX_POINTER_BYTES = 1024
#: Nothing that gov reads is this large, and a film or a model should not be loaded to find that out.
_MAX_BYTES = 16 << 20


# @story partial-checkouts
def content_behind(repository: Repository, pointer: bytes) -> bytes | None:
    """Return the content that a pointer stands for, or None if this clone has not fetched it."""
    fields = re.search(_POINTER, pointer[:_MAX_POINTER_BYTES])
    if not fields or int(fields[2]) > _MAX_BYTES:
        return pointer
    name = fields[1].decode()
    folders = name[:_FOLDER_DIGITS], name[_FOLDER_DIGITS : 2 * _FOLDER_DIGITS]
    try:
        with open(os.path.join(repository.common_folder, "lfs", "objects", *folders, name), "rb") as file:
            return file.read()
    except OSError:
        return None
