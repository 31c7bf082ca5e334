"""A model that follows a script, in the four protocols that the clients speak.

A step is `{"text": ...}`, or `{"tool": NAME, "input": ...}`. A request that offers tools takes the next step, and is
recorded. Any other, such as one for a title or a summary, gets a fixed text. A step's `tokens` is the size that the model
reports for the request: a large one makes the client compact the conversation.
"""

import glob
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

#: Each conversation has a network of its own, so the port is always free.
PORT = 8400
URL = f"http://127.0.0.1:{PORT}"
#: In a step, this stands for the folder of the repository's one task, whose name is random.
TASK = "@TASK@"
_SUMMARY = {"text": "A summary."}
_AFTER_THE_SCRIPT = {"text": "The script has ended."}


def _tokens(step):
    return step.get("tokens", 90)


def _events(*events):
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


def _data(*chunks):
    return "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks)


def _anthropic(step, id):
    if "tool" in step:
        block = {"type": "tool_use", "id": f"toolu_{id}", "name": step["tool"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}
        reason = "tool_use"
    else:
        block = {"type": "text", "text": ""}
        delta = {"type": "text_delta", "text": step["text"]}
        reason = "end_turn"
    usage = {"input_tokens": _tokens(step), "output_tokens": 10}
    message = {"id": f"msg_{id}", "type": "message", "role": "assistant", "model": "mock", "content": []}
    return _events(
        {"type": "message_start", "message": message | {"usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
        {"type": "message_stop"},
    )


def _responses(step, id):
    call = {"call_id": f"call_{id}", "name": step.get("tool")}
    if "text" in step:
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": step["text"]}]}
    elif isinstance(step["input"], str):
        item = call | {"type": "custom_tool_call", "input": step["input"]}
    else:
        item = call | {"type": "function_call", "arguments": json.dumps(step["input"])}
    if "namespace" in step:
        item["namespace"] = step["namespace"]
    usage = {"input_tokens": _tokens(step), "output_tokens": 10, "total_tokens": _tokens(step) + 10}
    return _events(
        {"type": "response.created", "response": {"id": f"resp_{id}"}},
        {"type": "response.output_item.added", "output_index": 0, "item": item},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": {"id": f"resp_{id}", "usage": usage, "output": [item]}},
    )


def _gemini(step, _id):
    return _data(_gemini_answer(step))


def _gemini_answer(step):
    part = {"functionCall": {"name": step["tool"], "args": step["input"]}} if "tool" in step else {"text": step["text"]}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": _tokens(step), "candidatesTokenCount": 10, "totalTokenCount": _tokens(step) + 10}
    return {"candidates": [candidate], "usageMetadata": usage}


def _chat(step, id):
    if "tool" in step:
        function = {"name": step["tool"], "arguments": json.dumps(step["input"])}
        delta = {"tool_calls": [{"index": 0, "id": f"call_{id}", "type": "function", "function": function}]}
        reason = "tool_calls"
    else:
        delta = {"content": step["text"]}
        reason = "stop"
    chunk = {"id": f"chat_{id}", "object": "chat.completion.chunk", "created": 1, "model": "mock"}
    usage = {"prompt_tokens": _tokens(step), "completion_tokens": 10, "total_tokens": _tokens(step) + 10}
    first = chunk | {"choices": [{"index": 0, "delta": {"role": "assistant", **delta}}]}
    last = chunk | {"choices": [{"index": 0, "delta": {}, "finish_reason": reason}], "usage": usage}
    return _data(first, last) + "data: [DONE]\n\n"


_STREAMS = {
    "/messages": _anthropic,
    "/responses": _responses,
    ":streamGenerateContent": _gemini,
    "/chat/completions": _chat,
}


def _offers_tools(request):
    items = request.get("input", [])
    return bool(request.get("tools")) or any(item.get("type") == "additional_tools" for item in items)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path = urlsplit(self.path).path
        for ending, stream in _STREAMS.items():
            if path.endswith(ending):
                self._send("text/event-stream", stream(*self.server.step_for(request)))
                return
        if path.endswith(":generateContent"):
            self._send("application/json", json.dumps(_gemini_answer(_SUMMARY)))
        else:
            self.send_error(404)

    def _send(self, content_type, text):
        body = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class MockModel(ThreadingHTTPServer):
    def __init__(self, steps, root, watched):
        super().__init__(("127.0.0.1", PORT), _Handler)
        self._steps = iter(steps)
        self._root = Path(root)
        self._watched = watched
        self._lock = threading.Lock()
        self._answers = 0
        #: Each request that took a step, with the text that the watched files had at that moment.
        self.requests = []

    def step_for(self, request):
        """Return the step that answers a request, and a new ID."""
        with self._lock:
            self._answers += 1
            id = f"{threading.get_native_id()}x{self._answers}"
            if not _offers_tools(request):
                return _SUMMARY, id
            files = {path: (self._root / path).read_text() for path in self._watched if (self._root / path).exists()}
            self.requests.append({"body": request, "files": files})
            step = json.dumps(next(self._steps, _AFTER_THE_SCRIPT))
            for folder in glob.glob(".gov/tasks/*/", root_dir=self._root):
                step = step.replace(TASK, folder.rstrip("/"))
            return json.loads(step), id
