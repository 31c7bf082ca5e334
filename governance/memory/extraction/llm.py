"""The optional model. It only points at words that were written, so it cannot make anything up."""

import json
import os
import re
import threading
from collections.abc import Sequence
from typing import Any

from governance.errors import UsageError
from governance.memory.slices import STATED
from governance.memory.user_settings import Endpoint, load_endpoint
from governance.util.words import one_line

#: How long a hook waits for a query, in seconds.
QUERY_WAIT = 0.5
_MAX_SENT = 1500
_MAX_RECEIVED = 100_000
_MAX_PICKS = 4
_MAX_KEYWORDS = 8
_MIN_QUOTE_WORDS = 3
_MAX_TOKENS = 256
#: Asks a thinking model to answer at once, in the words of OpenAI and Ollama, and of llama.cpp and vLLM.
_NO_REASONING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
#: How a server that does not know those keys refuses them.
_BAD_REQUEST = (400, 422)
_PICK = (
    "You pick sentences that will still be useful in a later conversation about the same code. Pick a lasting "
    "decision, preference, goal, correction or fact about the project, never a request for one task. Copy each "
    "sentence exactly. Most messages have none. "
    'Reply in JSON: {"slices": [{"type": "...", "quote": "..."}]}'
)
_QUERY = 'Copy from the request the few words that name its subject. Reply in JSON: {"keywords": ["..."]}'


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}


_PICKED = _object(type={"type": "string", "enum": STATED}, quote={"type": "string"})
_SLICES = _object(slices={"type": "array", "items": _PICKED, "maxItems": _MAX_PICKS})
_KEYWORDS = _object(keywords={"type": "array", "items": {"type": "string"}, "maxItems": _MAX_KEYWORDS})


class Model:
    """A client for the user's model. After one failure it sends no more requests."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._options = _NO_REASONING
        self.failure = ""
        self.requests = self.quoted = self.dropped = 0

    def pick(self, user: Sequence[str]) -> list[tuple[str, str]]:
        """Return the sentences that the model picks, each with its type. Secrets must be removed already.

        A quote is widened to its whole sentence, since a part may say the opposite.
        """
        if self.failure or not user:
            return []
        items = self._ask(_PICK, " ".join(user)[:_MAX_SENT], _SLICES, self._endpoint.timeout)
        picks = [(item["type"], sentence) for item in items if (sentence := _quoted_sentence(item, user))]
        self.quoted += len(picks)
        self.dropped += len(items) - len(picks)
        return picks

    def keywords(self, prompt: str, wait: float) -> str:
        """Return the words of a prompt that name its subject, or an empty string."""
        from governance.memory.secrets import scrub

        text = scrub(prompt[: 4 * _MAX_SENT])[:_MAX_SENT]
        words = [] if self.failure else self._ask(_QUERY, text, _KEYWORDS, wait)
        quoted = all(isinstance(w, str) and re.search(rf"(?i)(?<!\w){re.escape(w)}(?!\w)", text) for w in words)
        query = " ".join(dict.fromkeys(words)) if quoted else ""
        # One word matches too much.
        return query if len(query.split()) > 1 else ""

    def _ask(self, task: str, text: str, schema: dict[str, Any], wait: float) -> list[Any]:
        """Send one request, and return the list under the schema's one key. It is empty after any error."""
        request = {
            "model": self._endpoint.model,
            "messages": [{"role": "system", "content": task}, {"role": "user", "content": text}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": schema},
            },
            "temperature": 0,
            "max_tokens": _MAX_TOKENS,
            **self._options,
        }
        outcome: list[bytes | int | str] = []
        # A socket's timeout starts again with each byte, and leaves out the name's look-up.
        thread = threading.Thread(target=lambda: outcome.append(self._post(request, wait + 1)), daemon=True)
        thread.start()
        thread.join(wait)
        self.requests += 1
        answer = outcome[0] if outcome else f"gave no answer in {wait:g} s"
        if answer in _BAD_REQUEST and self._options:
            self._options = {}
            return self._ask(task, text, schema, wait)
        if not isinstance(answer, bytes):
            self.failure = answer if isinstance(answer, str) else f"answered {answer}"
            return []
        ((key, rule),) = schema["properties"].items()
        try:
            choice = json.loads(answer)["choices"][0]
            if choice.get("finish_reason") == "length":
                self.failure = f"cut off its answer at {_MAX_TOKENS} tokens, as happens when a model thinks first"
                return []
            reply = json.loads(choice["message"]["content"])
            if reply.keys() == {key} and isinstance(reply[key], list) and len(reply[key]) <= rule["maxItems"]:
                return list(reply[key])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            pass
        self.dropped += 1
        return []

    def _post(self, request: dict[str, Any], timeout: float) -> bytes | int | str:
        """Return the response's body, a bad status, or what else went wrong. Proxies and redirects are not used."""
        from contextlib import closing
        from http.client import HTTPConnection, HTTPException, HTTPSConnection
        from urllib.parse import urlsplit

        url = urlsplit(self._endpoint.endpoint)
        path = (url.path.rstrip("/") or "/v1").removesuffix("/chat/completions") + "/chat/completions"
        headers = {"Content-Type": "application/json"}
        if key := os.environ.get(self._endpoint.api_key_env, "").strip():
            headers["Authorization"] = f"Bearer {key}"
        connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
        try:
            with closing(connect(url.netloc, timeout=timeout)) as connection:
                connection.request("POST", path + (f"?{url.query}" if url.query else ""), json.dumps(request), headers)
                with connection.getresponse() as response:
                    return response.read(_MAX_RECEIVED) if response.status == 200 else response.status
        except (OSError, HTTPException, ValueError) as error:
            return f"could not be reached ({getattr(error, 'strerror', None) or type(error).__name__})"


def _quoted_sentence(item: object, user: Sequence[str]) -> str | None:
    """Return the sentence that a pick quotes, or None if the pick is malformed, too short or made up."""
    if not isinstance(item, dict) or item.keys() != {"type", "quote"} or item["type"] not in STATED:
        return None
    quote = one_line(item["quote"]) if isinstance(item["quote"], str) else ""
    if len(quote.split()) < _MIN_QUOTE_WORDS:
        return None
    return next((sentence for sentence in user if quote in sentence), None)


# @story memory-model
def search_queries(prompt: str, wait: float = QUERY_WAIT) -> list[str]:
    """Return the queries for a prompt: the model's keywords and the prompt, or after any error the prompt alone."""
    try:
        endpoint = load_endpoint()
    except UsageError:
        return [prompt]
    keywords = Model(endpoint).keywords(prompt, wait) if endpoint and endpoint.query and prompt.strip() else ""
    return [keywords, prompt] if keywords else [prompt]
