import shlex

from kitchen import KITCHEN, initialised, stories_by_surface

LEXICAL = {"gov.yaml": "search: {mode: lexical}\n"}


def with_stories(repo, **wants):
    stories = "".join(f"  - {{id: {id}, want: '{want}', status: planned}}\n" for id, want in wants.items())
    return repo.write({"specs/wanted.yaml": f"stories:\n{stories}"})


def candidates(repo, *flags):
    found = repo.gov("trace", "--suggest", "--format", "json", *flags).json["suggestions"]
    return {item["story"]: item["candidates"] for item in found}


# @scenario suggest-links/surfaces-first
def test_a_surface_comes_first_and_support_code_never(repo):
    initialised(repo, KITCHEN | LEXICAL)
    found = candidates(with_stories(repo, cook="to create and save a recipe", undo="to downgrade and drop a table"))
    assert found["cook"][0]["surface"] == "POST /api/recipes/"
    assert all(candidate["surface"] for candidate in found["cook"])
    assert found["undo"] == []
    assert "app/recipes.py:create_recipe  # POST /api/recipes/\n" in repo.gov("trace", "--suggest").out


# @scenario suggest-links/long-story
def test_a_long_story_gets_candidates_without_the_model(repo):
    template = (
        "Entry condition: the operator has logged in. Flow of events: the system displays a form, the operator fills it in "
        "and submits it, the system verifies the data and asks for confirmation, and the operator confirms the operation. "
        "Exit conditions: the system notifies success, or the operator cancels, or the connection to the server is "
        "interrupted. Quality requirements: the answer arrives within fifteen seconds, and the controls are blocked "
        "meanwhile to avoid several submissions before the end of the operation."
    )
    initialised(repo, KITCHEN | LEXICAL)
    found = candidates(with_stories(repo, uc1=f"Pay an invoice. {template}", uc2=f"Read a recipe. {template}"))
    assert [found[id][0]["symbol"] for id in ("uc1", "uc2")] == ["pay_invoice", "read_recipe"]
    assert candidates(repo, "--story", "uc2") == {"uc2": found["uc2"]}


def test_commands_for_inline_handlers_hold_when_run_in_turn(repo):
    routes = "".join(f'app.{method}("/parcels", (req, res) => res.end());\n' for method in ("get", "post"))
    server = f'const express = require("express");\nconst app = express();\n{routes}app.get("/health", () => {{}});\n'
    initialised(repo, {"package.json": '{"dependencies": {"express": "5"}}', "server.js": server} | LEXICAL)
    for candidate in candidates(with_stories(repo, parcels="to send parcels"))["parcels"]:
        assert repo.gov(*shlex.split(candidate["command"])[1:]).code == 0
    assert stories_by_surface(repo) == {"GET /parcels": ["parcels"], "POST /parcels": ["parcels"], "GET /health": []}


def test_the_model_takes_part_when_it_is_there(repo, real_model):
    initialised(repo, KITCHEN)
    repo.gov("decide", "Is the model downloaded?")
    result = with_stories(repo, settle="to settle an unpaid invoice by paying it").gov(
        "trace", "--suggest", "--format", "json"
    )
    assert result.json["suggestion_mode"] == "hybrid"
    assert result.json["suggestions"][0]["candidates"][0]["symbol"] == "pay_invoice"


def test_a_repository_without_code_has_no_candidates(repo):
    assert candidates(with_stories(repo.commit(), cook="to cook")) == {"cook": []}
