"""Presents the store to the search engine, as three collections: statements, commands and turns."""

import json
from collections.abc import Sequence
from functools import partial

from governance.memory.slices import COMMAND, STATED, Slice
from governance.memory.store import Store
from governance.memory.wording import spelled_out
from governance.repo.cache import Cache, key_of
from governance.search.documents import SearchDocument, Shard
from governance.search.engine import Engine

#: Rows are indexed in blocks by their number, so that a write outdates only the last block.
_BLOCK_SIZE = 250
#: Only the newest work is searched, which bounds the time and the embedding that a store can cost.
_MAX_TURN_BLOCKS = 20
_MAX_COMMANDS = 300
#: So many blocks can be indexed while a hook waits.
_QUICK_BLOCKS = 8
#: A prompt this short that led to a command is likely to say what the command is for.
_MAX_REQUEST_LENGTH = 60
#: Other words in which a command with this word in its text is asked for.
_SYNONYMS = {
    "tests": "suite pass green",
    "lint": "linter formatter",
    "types": "typecheck checker",
    "build": "compile rebuild",
    "docs": "documentation",
    "database": "db apply",
    "dependencies": "deps packages",
}
_IS_STATED = f"type IN (SELECT value FROM json_each('{json.dumps(STATED)}'))"


def statement_shards(store: Store, *, only_newest: bool = False) -> list[Shard]:
    def documents(block: int) -> list[SearchDocument]:
        slices = store.select(f"number BETWEEN ? AND ? AND +{_IS_STATED}", *_numbers_in(block))
        return [SearchDocument(slice.id, [(spelled_out(slice.text), 1.0)], [slice.text]) for slice in slices]

    query = f"SELECT number / ?, count(*), total(number), total(time) FROM slice WHERE {_IS_STATED} GROUP BY 1"
    rows = store.rows(f"{query} ORDER BY 1 DESC LIMIT ?", _BLOCK_SIZE, _QUICK_BLOCKS if only_newest else -1)
    return [Shard(f"memory statements {row[0]}", repr(row), partial(documents, row[0]), is_prose=True) for row in rows]


def turn_shards(store: Store) -> list[Shard]:
    def documents(block: int) -> list[SearchDocument]:
        first, last = _numbers_in(block)
        return [
            SearchDocument(str(number), [(turn.prompt, 1.0), (_texts(turn.slices), 1.0)], [turn.prompt])
            for number, turn in store.turns(range(first, last + 1)).items()
        ]

    query = "SELECT number / ?, count(*), total(revision), total(time) FROM turn WHERE prompt != '' GROUP BY 1"
    rows = store.rows(f"{query} ORDER BY max(time) DESC LIMIT ?", _BLOCK_SIZE, _MAX_TURN_BLOCKS)
    return [Shard(f"memory turns {row[0]}", repr(row), partial(documents, row[0]), is_prose=True) for row in rows]


def command_shards(store: Store) -> list[Shard]:
    slices = store.slices([COMMAND], _MAX_COMMANDS)
    documents = [SearchDocument(slice.id, [(command_words(slice), 1.0)], [slice.text]) for slice in slices]
    return [Shard("memory commands", key_of([tuple(each) for each in documents]), lambda: documents)] if slices else []


def command_words(slice: Slice) -> str:
    """Return the words in which a command may be asked for."""
    synonyms = [others for word, others in _SYNONYMS.items() if word in slice.text]
    request = slice.prompt if len(slice.prompt) <= _MAX_REQUEST_LENGTH else ""
    return " ".join([slice.text, *synonyms, request])


def update_index(store: Store, cache: Cache) -> None:
    """Index the words of what has changed, so that no hook has to."""
    Engine(cache).index([*statement_shards(store), *turn_shards(store), *command_shards(store)])
    cache.put("memory", "indexed", True)


def has_index(store: Store, cache: Cache) -> bool:
    """Return whether the cache has the store's index, or the store is so small that it needs none."""
    is_large = store.rows("SELECT 1 FROM slice WHERE number > ? LIMIT 1", _QUICK_BLOCKS * _BLOCK_SIZE)
    return not is_large or bool(cache.get("memory", "indexed"))


def _numbers_in(block: int) -> tuple[int, int]:
    return block * _BLOCK_SIZE, (block + 1) * _BLOCK_SIZE - 1


def _texts(slices: Sequence[Slice]) -> str:
    return " ".join(slice.text for slice in slices if slice.type != COMMAND)
