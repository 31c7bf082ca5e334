"""Sets up the ranking engine as the settings ask, and as this machine allows."""

from collections.abc import Callable

from governance.search import embedding
from governance.search.engine import LEXICAL, Engine
from governance.session.state import State
from governance.util.progress import Progress


def open_engine(
    state: State, progress: Progress | None = None, announce: Callable[[str], None] | None = None
) -> Engine:
    """Return the ranking engine, with the search model if the settings allow it and it is available.

    A missing model is downloaded only for a caller that can `announce` the download. Checks and hooks never do.
    """
    search = state.settings.search
    if search.get("mode") == LEXICAL:
        return Engine(state.cache)
    name = search.get("model") or embedding.DEFAULT_MODEL
    try:
        files = embedding.locate(name, state.snapshot.repository.root)
        if files is None:
            if announce is None:
                return Engine(state.cache, note="the model is not downloaded yet, which `gov decide` does")
            announce(f"downloading the search model {name}, once")
            files = embedding.download(name)
    except embedding.NoModel as error:
        return Engine(state.cache, note=str(error))
    from governance.search.semantic import Embedder

    english_only = name == embedding.DEFAULT_MODEL
    return Engine(state.cache, Embedder(files, state.cache, progress, english_only=english_only))
