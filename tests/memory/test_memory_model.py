"""The optional model, against a server on loopback."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from conversations import FILES, learned, read, said, user, write

from governance.memory.extraction.llm import search_queries

TALK = [
    user("Money is not stored as floats. I prefer small commits. Log in with password=swordfish"),
    said("Floats are fine here."),
]
BY_RULE = ["I prefer small commits."]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append(self.path + self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.server.asked.set()
        self.server.free.wait()
        with contextlib.suppress(OSError):
            is_refused = self.server.strict and "reasoning_effort" in self.server.received[-1]
            self.send_response(400 if is_refused else self.server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            choice = {"message": {"content": json.dumps(self.server.reply)}, "finish_reason": self.server.finish}
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as made:
        made.received, made.status, made.reply, made.free = [], 200, {"slices": []}, threading.Event()
        made.strict, made.finish = False, "stop"
        made.asked = threading.Event()
        made.free.set()
        made.settings = tmp_path / "config/gov/config.yaml"
        made.settings.parent.mkdir(parents=True)
        made.settings.write_text(
            f"memory:\n  endpoint: http://127.0.0.1:{made.server_port}/v1\n  model: small\n  timeout: 120\n"
        )
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
        threading.Thread(target=made.serve_forever, args=(0.01,)).start()
        yield made
        made.free.set()
        made.shutdown()


# @scenario memory-model/quotes
# @scenario memory-extract/secrets
def test_a_quote_is_kept_as_its_whole_sentence(repo, server, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{server.server_port}")
    server.reply = {"slices": [{"type": "decision", "quote": "stored as floats"}]}
    assert learned(repo, TALK) == [*BY_RULE, "Money is not stored as floats."]
    (request,) = server.received
    assert request.startswith("/v1/chat/completions{")
    assert "swordfish" not in request


# @scenario memory-model/quotes
@pytest.mark.parametrize(
    "reply",
    [
        {"slices": [{"type": "decision", "quote": "Money is kept in cents."}]},
        {"slices": [{"type": "decision", "quote": "Floats are fine here."}]},
        {"slices": [{"type": "gossip", "quote": "stored as floats"}]},
        {"slices": [{"type": "decision", "quote": "stored as floats", "text": "more"}]},
        {"slices": [{"type": [], "quote": 1}, None]},
        "prose",
    ],
)
def test_other_output_is_dropped(repo, server, reply):
    server.reply = reply
    assert learned(repo, TALK) == BY_RULE
    assert len(server.received) == 1


# @scenario memory-model/fallback
@pytest.mark.parametrize(
    ("status", "cause"), [(200, "gave no answer in 1 s"), (307, "answered 307"), (500, "answered 500")]
)
def test_a_failing_server_is_asked_once(repo, server, status, cause):
    server.status = status
    if status == 200:
        server.settings.write_text(server.settings.read_text().replace("timeout: 120", "timeout: 1"))
        server.free.clear()
    result = repo.gov("memory", "extract", write(repo, TALK * 3), "--format", "json").json
    assert [slice["text"] for slice in result["slices"]] == BY_RULE
    assert result["notes"] == [f"the model's server {cause}, so the rules served alone"]
    assert server.asked.wait(120)
    assert len(server.received) == 1


# @scenario memory-model/fallback
def test_the_query(server):
    prompt = "Before lunch, look at the tax rate"
    server.reply = {"keywords": ["tax", "rate"]}
    assert search_queries(prompt, 30) == ["tax rate", prompt]
    server.reply = {"keywords": ["tax", "evasion"]}
    assert search_queries(prompt, 30) == [prompt]
    server.reply = {"keywords": ["tax", "rate"]}
    server.free.clear()
    assert search_queries(prompt, 0.01) == [prompt]


# @scenario memory-model/own-settings
def test_a_repository_cannot_set_the_endpoint(repo, server, monkeypatch):
    repo.write({"gov.yaml": server.settings.read_text(), "config/gov/config.yaml": server.settings.read_text()})
    monkeypatch.setenv("XDG_CONFIG_HOME", "config")
    monkeypatch.setenv("HOME", str(repo.root.parent))
    repo.gov("memory", "extract", write(repo, TALK))
    repo.write({"gov.yaml": None})
    assert learned(repo, TALK) == BY_RULE
    assert server.received == []


@pytest.mark.parametrize(("old", "new", "place"), [("timeout", "timeot", ":4:3: "), ("http:", "ftp:", ":2:13: ")])
def test_bad_settings_are_reported_and_the_rules_serve(repo, server, old, new, place):
    server.settings.write_text(server.settings.read_text().replace(old, new))
    result = repo.gov("memory", "extract", write(repo, TALK))
    assert (result.code, BY_RULE[0] in result.out, f"config.yaml{place}" in result.err) == (0, True, True)


def test_a_briefing_searches_with_the_models_query(repo, server, monkeypatch):
    monkeypatch.setattr(search_queries, "__defaults__", (30,))
    learned(repo.commit(FILES), [user("Fix the sales tax."), read("src/tax.py")], "--no-model")
    task = "Before the quarterly release train leaves Rotterdam remind each regional team about sales tax"
    assert "src/tax.py" not in repo.gov("context", "--task", task).out
    server.reply = {"keywords": ["sales", "tax"]}
    assert "src/tax.py" in repo.gov("context", "--task", task).out
    assert len(server.received) == 2, "one request for each briefing"


# @scenario memory-model/fallback
def test_no_reasoning_is_asked_for_and_a_cut_off_answer_is_reported(repo, server):
    server.finish = "length"
    result = repo.gov("memory", "extract", write(repo, TALK * 3), "--format", "json").json
    (request,) = server.received
    assert '"reasoning_effort": "none"' in request
    assert '"enable_thinking": false' in request
    assert "cut off its answer at 256 tokens" in result["notes"][0]


def test_a_server_that_refuses_those_keys_is_asked_without_them(repo, server):
    server.strict, server.reply = True, {"slices": [{"type": "fact", "quote": "stored as floats"}]}
    assert learned(repo, TALK * 2) == [*BY_RULE, "Money is not stored as floats."]
    assert ["reasoning_effort" in request for request in server.received] == [True, False, False]
