"""Embeds texts with a local model, and remembers each vector by its text."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from governance.repo.cache import Cache, key_of
from governance.search.embedding import ModelFiles, NoModel
from governance.util.progress import Progress

_MAX_TOKENS = 256
_MAX_CHARACTERS = 4000
#: How many new vectors are saved to the cache at a time.
_BATCH_SIZE = 64
_MAX_NEIGHBOURS = 12


class Embedder:
    def __init__(
        self, files: ModelFiles, cache: Cache, progress: Progress | None, *, english_only: bool = False
    ) -> None:
        #: Whether it was trained on English alone, and so finds any two texts of another language alike.
        self.english_only = english_only
        self._files = files
        self._cache = cache
        self._progress = progress
        status = os.stat(files.weights)
        #: Names the weights, so that no other model's vectors are ever mixed in.
        self.name = key_of(os.path.realpath(files.weights), status.st_size, status.st_mtime_ns)

    def embed(self, texts: Sequence[str], max_computed: int | None = None) -> bytes | None:
        """Return the texts' vectors end to end, or None if more than `max_computed` are not cached."""
        keys = {text: key_of(self.name, text) for text in texts}
        known = self._cache.get_packed("vector", keys.values())
        missing = [text for text, key in keys.items() if key not in known]
        if max_computed is not None and len(missing) > max_computed:
            return None
        for start in range(0, len(missing), _BATCH_SIZE):
            batch = missing[start : start + _BATCH_SIZE]
            batch_keys = [keys[text] for text in batch]
            fresh = dict(zip(batch_keys, self._compute(batch), strict=True))
            self._cache.put_packed("vector", fresh)
            known |= fresh
            if self._progress and len(missing) > _BATCH_SIZE:
                self._progress(start + len(batch), len(missing))
        return b"".join(known[keys[text]] for text in texts)

    def cosines(self, query: bytes, vectors: bytes) -> list[float]:
        """Return the cosine between the query's vector and each of the others."""
        wanted = np.frombuffer(query, np.int8).astype(np.float32)
        matrix = np.frombuffer(vectors, np.int8).reshape(-1, len(wanted)).astype(np.float32)
        # The sums are of whole numbers and exact, so that every run gives the same order.
        lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix) * np.einsum("i,i", wanted, wanted))
        result: list[float] = (np.einsum("ij,j->i", matrix, wanted) / np.maximum(lengths, 1)).tolist()
        return result

    def close_pairs(self, vectors: bytes, count: int, at_least: float) -> dict[tuple[int, int], float]:
        """Return each vector's cosine with its few nearest, if it is high enough. The lower position is first."""
        matrix = np.frombuffer(vectors, np.int8).reshape(count, -1).astype(np.float32)
        lengths = np.maximum(np.linalg.norm(matrix, axis=1), 1)
        pairs = {}
        for start in range(0, count, _BATCH_SIZE):
            rows = slice(start, start + _BATCH_SIZE)
            for one, cosines in enumerate(matrix[rows] @ matrix.T / np.outer(lengths[rows], lengths), start):
                close = np.flatnonzero(cosines >= at_least)
                for other in close[np.argsort(-cosines[close], kind="stable")][:_MAX_NEIGHBOURS].tolist():
                    if other != one:
                        pairs[min(one, other), max(one, other)] = float(cosines[other])
        return pairs

    def _compute(self, texts: Sequence[str]) -> list[bytes]:
        # One text at a time: a quantised model's result depends on what else is in its batch.
        if len(texts) < 4:
            return list(map(self._vector, texts))
        from concurrent.futures import ThreadPoolExecutor

        # The first call loads the model, before any thread needs it.
        first = self._vector(texts[0])
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            return [first, *pool.map(self._vector, texts[1:])]

    def _vector(self, text: str) -> bytes:
        """Return a text's vector, with a signed byte for each dimension."""
        try:
            tokenizer, session = self._runtime
            valid_text = text[:_MAX_CHARACTERS].encode(errors="replace").decode()
            ids = np.array([tokenizer.encode(valid_text).ids], np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            accepted = {wanted.name: inputs[wanted.name] for wanted in session.get_inputs()}
            batch_output = session.run(None, accepted)[0]
            output = batch_output[0]
        except Exception as error:  # Both libraries raise plain Exception for a damaged file.
            raise NoModel(f"the model at {self._files.weights} does not run ({type(error).__name__})") from error
        vector = output.mean(axis=0) if output.ndim == 2 else output
        scale = 127 / max(np.abs(vector).max(), 1e-9)
        return bytes(np.round(vector * scale).astype(np.int8).tobytes())

    @cached_property
    def _runtime(self) -> tuple[Any, Any]:
        import onnxruntime
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(self._files.tokenizer)
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        return tokenizer, onnxruntime.InferenceSession(self._files.weights, options, ["CPUExecutionProvider"])
