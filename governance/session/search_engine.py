"""Sets up the ranking engine as the settings ask, and as this machine allows."""

from collections.abc import Callable

from governance.search import embedding
from governance.search.engine import LEXICAL, Engine
from governance.session.state import State
from governance.util.progress import Progress


def open_engine(
    state: State, progress: Progress | None = None, announce: Callable[[str], None] | None = None
) -> Engine:
    """Only a caller that can `announce` it may download the model. Checks and hooks never do."""
    search = state.settings.search
    if search.get("mode") == LEXICAL:
        return Engine(state.cache)
    name = search.get("model") or embedding.DEFAULT_MODEL
    try:
        files = embedding.locate(name, state.snapshot.repository.root)
        if files is None and announce is None:
            raise embedding.NoModel("the model is not downloaded yet, which `gov decide` does")
        if files is None and announce:
            announce(f"downloading the search model {name}, once")
        files = files or embedding.download(name)
    except embedding.NoModel as error:
        return Engine(state.cache, note=str(error))
    from governance.search.semantic import Embedder

    return Engine(state.cache, Embedder(files, state.cache, progress))
