"""Listing surfaces, explaining them, and linking them to stories."""

import json
import random
import shutil

import pytest
from applications import APPLICATIONS, after, before

STORIES = {
    "specs/shop.yaml": "goal: Sell\nstories:\n  - {id: shop, want: to buy}\n  - {id: stars, want: to read the stars, status: planned}\n"
}
APP = {
    "app/orders.py": """
        from fastapi import APIRouter

        router = APIRouter(prefix="/orders")

        # @story shop
        @router.get("/{id}")
        def read_order(id): ...
        """,
    "web/server.js": """
        import express from "express";
        const app = express();

        function start() {
          app.post("/stars/:sign", (req, res) => {
            res.send(1);
          });
        }
        """,
}


# @scenario surfaces/listed
def test_each_surface_is_listed_with_its_handler_and_stories(repo):
    repo.write({**STORIES, **APP})
    marked = {
        "kind": "route",
        "name": "GET /orders/{id}",
        "path": "app/orders.py",
        "line": 7,
        "symbol": "read_order",
        "stories": ["shop"],
    }
    inline = {
        "kind": "route",
        "name": "POST /stars/:sign",
        "path": "web/server.js",
        "line": 5,
        "symbol": None,
        "stories": [],
    }
    assert repo.gov("surfaces", "--format", "json").json == {"version": 1, "surfaces": [marked, inline]}
    for flags, expected in ((["app"], marked), (["--story", "shop"], marked), (["--unclaimed"], inline)):
        assert repo.gov("surfaces", *flags, "--format", "json").json["surfaces"] == [expected]
    assert repo.gov("surfaces", ".", "--format", "json", cwd="web").json["surfaces"] == [inline]
    assert repo.gov("surfaces").out.splitlines() == [
        "route   GET /orders/{id}   app/orders.py:7 read_order  [shop]",
        "route   POST /stars/:sign  web/server.js:5  [unclaimed]",
        "1 of 2 surfaces have a story",
    ]
    assert repo.gov("trace", "--format", "json").json["surfaces"] == {"total": 2, "with_story": 1, "unclaimed": 1}


@pytest.mark.parametrize("flags", [["nowhere"], ["--story", "nothing"]])
def test_an_unknown_path_or_story_is_an_error(repo, flags):
    result = repo.write({**STORIES, **APP}).gov("surfaces", *flags)
    assert result.code != 0 and flags[-1] in result.err


@pytest.mark.parametrize("target", ["POST /stars/:sign", "post /stars/{name}/", "/stars/:sign", "web/server.js:6"])
def test_an_inline_handler_is_linked_by_its_name_or_its_line(repo, target):
    repo.write({**STORIES, **APP})
    for _ in range(2):
        assert repo.gov("spec", "link", "stars", target).code == 0
    assert repo.read("web/server.js").splitlines()[4:6] == [
        "  // @story stars",
        '  app.post("/stars/:sign", (req, res) => {',
    ]
    assert repo.read("web/server.js").count("@story") == 1
    assert repo.findings() == []
    (explained,) = repo.gov("why", "web/server.js:7", "--format", "json").json["definitions"]
    assert (explained["state"], explained["surfaces"]) == ("direct", ["route POST /stars/:sign"])


def test_a_name_that_is_unknown_or_shared_is_refused_with_the_choices(repo):
    repo.write({**STORIES, **APP, "other/server.js": APP["web/server.js"]})
    assert "did you mean `GET /orders/{id}`" in repo.gov("spec", "link", "stars", "GET /order/{id}").err
    assert (
        "other/server.js:5 (POST /stars/:sign), web/server.js:5"
        in repo.gov("spec", "link", "stars", "POST /stars/:sign").err
    )


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        (
            'import a from "a";\nexport const Route = { a };\n',
            'import a from "a";\n// @story stars\nexport const Route = { a };\n',
        ),
        ("export const Route = 1;\n", "export const Route = 1;  // @story stars\n"),
        (APPLICATIONS["tanstack"].addition["routes/horoscope.tsx"], None),
    ],
)
def test_an_exported_constant_is_linked(repo, text, marked):
    assert repo.write({**STORIES, "a.tsx": text}).gov("spec", "link", "stars", "a.tsx:Route").code == 0
    assert repo.read("a.tsx") == (marked or text.replace("export const", "// @story stars\nexport const"))
    assert repo.gov("surfaces", "--unclaimed", "--format", "json").json["surfaces"] == []


def test_a_marker_among_jsx_children_is_written_as_jsx(repo):
    page = 'import { Route, Routes } from "react-router";\nexport const App = () => (\n  <Routes>\n%s    <Route path="/a" element={<h1 />} />\n  </Routes>\n);\n'
    assert repo.write({**STORIES, "App.tsx": page % ""}).gov("spec", "link", "stars", "/a").code == 0
    assert repo.read("App.tsx") == page % "    {/* @story stars */}\n"


@pytest.mark.parametrize(
    ("path", "text", "names"),
    [
        (
            "a.py",
            'from flask import Flask\napp = Flask("a")\nfor kind in ["new", "old"]:\n    app.add_url_rule("/{}".format(kind), view_func=lambda: 1)\n',
            ["/new", "/old"],
        ),
        (
            "a.js",
            'const { Router } = require("express");\nconst api = Router(), users = Router();\nusers.get("/me", () => {});\n[{ path: "/users", router: users }].forEach((one) => api.use(one.path, one.router));\n',
            ["GET /users/me"],
        ),
        (
            "a.go",
            'package a\nimport "net/http"\nfunc f(mux *http.ServeMux) {\n\tfor _, r := range []route{{path: "/a", handler: f}, {path: "/b", handler: f}} {\n\t\tmux.HandleFunc(r.path, r.handler)\n\t}\n}\n',
            ["/a", "/b"],
        ),
        (
            "config/routes.rb",
            'Rails.application.routes.draw do\n  %w[a b].each do |page|\n    get "/#{page}", to: "pages##{page}"\n  end\nend\n',
            ["GET /a", "GET /b"],
        ),
    ],
)
def test_a_loop_over_a_literal_table_registers_each_entry(repo, path, text, names):
    listed = repo.write({path: text}).gov("surfaces", "--format", "json").json["surfaces"]
    assert [surface["name"] for surface in listed] == names


def test_the_stop_hook_sends_an_agent_back_to_a_new_surface(repo):
    application = APPLICATIONS["express inline"]
    repo.commit({**STORIES, **before(application), "gov.yaml": "severity: {unclaimed: error}\n"})
    event = {"session_id": "s", "cwd": str(repo.root)}
    repo.gov_process("hook", "claude", stdin=json.dumps(event | {"hook_event_name": "SessionStart"}))
    repo.write(after(application))
    answer = repo.gov_process("hook", "claude", stdin=json.dumps(event | {"hook_event_name": "Stop"})).json
    assert answer["decision"] == "block" and "GET /horoscope" in answer["reason"]


def test_a_warm_run_lists_what_a_cold_one_does(repo):
    """Files of many applications come and go, so that routers, manifests and handlers change under each other."""
    chance = random.Random(15)
    versions = {}
    for number, application in enumerate(APPLICATIONS.values()):
        for state in (before(application), after(application)):
            for path, text in state.items():
                versions.setdefault(f"app{number}/{path}", []).append(text)
    repo.write({**STORIES, **{path: texts[0] for path, texts in versions.items()}})
    for _ in range(8):
        for path in chance.sample(sorted(versions), 7):
            gone = [None] if (repo.root / path).exists() else []
            repo.write({path: chance.choice(versions[path] + gone)})
        warm = [repo.gov(command, "--format", "json").out for command in ("surfaces", "trace")]
        shutil.rmtree(repo.root / ".git/gov")
        assert [repo.gov(command, "--format", "json").out for command in ("surfaces", "trace")] == warm
