"""Finds the embedding model on this machine, or downloads it."""

import os
import re
from importlib.util import find_spec
from typing import NamedTuple

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_CONNECT_SECONDS = 5


class NoModel(Exception):
    """The model cannot be used. The message says why, and how to change that."""


class ModelFiles(NamedTuple):
    weights: str
    tokenizer: str


def locate(name: str, root: str) -> ModelFiles | None:
    """Return a model's files from a folder or the Hugging Face cache, or None if it is not downloaded yet."""
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "numpy"))):
        raise NoModel("the `semantic` extra is not installed")
    folder = os.path.join(root, os.path.expanduser(name))
    if os.path.isdir(folder):
        files = _files_in(folder)
        if files:
            return files
        raise NoModel(f"the folder {name} lacks {_TOKENIZER} or {_WEIGHTS[1]}")
    if not _HUB_NAME.fullmatch(name):
        raise NoModel(f"`search.model` in gov.yaml is neither a folder nor a model's name: {name}")
    # The cache's layout is documented, and reading it saves importing the hub's client on every search.
    home = os.path.join(_hub_cache(), f"models--{name.replace('/', '--')}")
    try:
        with open(os.path.join(home, "refs", "main"), encoding="ascii") as file:
            return _files_in(os.path.join(home, "snapshots", file.read().strip()))
    except (OSError, ValueError):
        return None


def download(name: str) -> ModelFiles:
    """Download a model from Hugging Face, and return its files."""
    try:
        import huggingface_hub as hub
        from huggingface_hub.errors import EntryNotFoundError

        for weights in _WEIGHTS:
            try:
                # Unlike the download, this fails at once when there is no network.
                hub.get_hf_file_metadata(hub.hf_hub_url(name, weights), timeout=_CONNECT_SECONDS)
            except EntryNotFoundError:
                continue
            return ModelFiles(hub.hf_hub_download(name, weights), hub.hf_hub_download(name, _TOKENIZER))
    except Exception as error:  # The client raises its own errors, its HTTP library's and the system's.
        raise NoModel(f"{name} could not be downloaded, perhaps offline ({type(error).__name__})") from error
    raise NoModel(f"{name} has no ONNX weights")


def _files_in(folder: str) -> ModelFiles | None:
    tokenizer = os.path.join(folder, _TOKENIZER)
    if not os.path.isfile(tokenizer):
        return None
    for name in _WEIGHTS:
        weights = os.path.join(folder, name)
        if os.path.isfile(weights):
            return ModelFiles(weights, tokenizer)
    return None


def _hub_cache() -> str:
    caches = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    home = os.environ.get("HF_HOME") or os.path.join(caches, "huggingface")
    chosen = os.environ.get("HF_HUB_CACHE") or os.environ.get("HUGGINGFACE_HUB_CACHE")
    return os.path.expanduser(chosen or os.path.join(home, "hub"))
