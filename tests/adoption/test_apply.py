import pytest
from kitchen import KITCHEN, WORKSHEET, applied, drafted, fill_in, initialised, stories_by_surface

from governance.adoption.worksheet import is_placeholder

PAY = '{at: "app/invoices.py:pay_invoice"}'
LIST = '{at: "app/invoices.py:list_invoices"}'


@pytest.fixture
def kitchen(repo):
    return initialised(repo, KITCHEN)


def with_stories(repo, *stories, goal="id: billing, goal: Bills are paid"):
    lines = "".join(f"    {{{story}}},\n" for story in stories)
    return repo.write({WORKSHEET: f"goals:\n- {{{goal}, stories: [\n{lines}  ]}}\n"})


def refusal(repo):
    before = repo.contents()
    result = repo.gov("spec", "apply", WORKSHEET)
    assert result.code == 1
    assert repo.contents() == before
    return result.err


# @scenario apply-worksheet/clean
def test_it_writes_specs_markers_and_a_smaller_baseline(kitchen):
    drafted(kitchen)
    result = applied(fill_in(kitchen))
    assert (result["stories"], result["markers"], result["left"]) == (["recipes", "invoices"], 8, 0)
    assert result["surfaces"] == {"total": 6, "with_story": 6, "unclaimed": 0}
    assert stories_by_surface(kitchen)["GET /api/invoices/all"] == ["invoices"]
    assert '# @story recipes\n@router.post("/")' in kitchen.read("app/recipes.py")
    assert "// @scenario recipes/shows-every-recipe\ntest(" in kitchen.read("web/e2e/recipes.spec.ts")
    assert "existing-code" in kitchen.gov("show", "story/recipes").out
    assert "forgotten" in kitchen.read(".gov/baseline.yaml")
    assert "charge" not in kitchen.read(".gov/baseline.yaml")
    assert kitchen.findings() == []
    assert kitchen.stage().findings("--staged") == []


def test_a_dry_run_and_a_second_run_write_nothing(kitchen):
    drafted(kitchen)
    before = fill_in(kitchen).contents()
    foreseen = applied(kitchen, "--dry-run")
    assert kitchen.contents() == before
    assert applied(kitchen) == foreseen | {"dry_run": False}
    after = kitchen.contents()
    assert (
        sorted(path.relative_to(kitchen.root).as_posix() for path in after if after[path] != before.get(path))
        == foreseen["written"]
    )
    assert "nothing new" in kitchen.gov("spec", "apply", WORKSHEET).out
    assert kitchen.contents() == after


# @scenario apply-worksheet/placeholder
def test_every_placeholder_is_listed_with_its_line(kitchen):
    drafted(kitchen)
    lines = kitchen.read(WORKSHEET).splitlines()
    wanted = [number for number, line in enumerate(lines, 1) if line.endswith(": TODO")]
    listed = [line for line in refusal(kitchen).splitlines() if "is a placeholder" in line]
    assert [int(line.split(":")[1]) for line in listed] == wanted


def test_what_counts_as_a_placeholder():
    assert all(map(is_placeholder, ["TODO", "todo.", "TODO: ask", "tbd", "...", "<what they want>", "xxx", "?"]))
    assert not any(map(is_placeholder, ["to add a TODO item", "todo lists that sync", "管理者", "x is shown"]))


def test_one_run_lists_every_problem_and_writes_nothing(kitchen):
    with_stories(
        kitchen,
        f"id: pay, want: to pay, surfaces: [{PAY}]",
        'id: gone, want: to go, surfaces: [{at: "app/gone.py:go"}]',
        'id: renamed, want: to list, surfaces: [{at: "app/invoices.py:list_invoice"}]',
        f'id: tested, want: to test, surfaces: [{PAY}], scenarios: [{{id: a, test: "tests/test_api.py:nope", then: ok}}]',
        f"id: pay, want: to pay twice, surfaces: [{PAY}]",
        f"id: unworded, surfaces: [{PAY}]",
        f"id: both, want: to pay, untraced: a script, surfaces: [{PAY}]",
        'id: a-test, want: to test, surfaces: [{at: "tests/test_api.py:test_creates_a_recipe"}]',
    )
    assert [line.strip().removeprefix(WORKSHEET) for line in refusal(kitchen).splitlines()[1:8]] == [
        ":4: the repository has no file `app/gone.py`",
        ":5: app/invoices.py defines nothing at `list_invoice`",
        ":6: tests/test_api.py has no test named `nope`",
        ":7: two stories have the ID `pay`",
        ":8: no story is named `unworded`, and it has no `want`",
        ":9: `both` has both `want` and `untraced`",
        ":10: tests/test_api.py is not the product's own source code",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("goals: [{id: a, stories: [{id: b, want: c, surfaces: []}]}]", "`surfaces` is empty"),
        ("goals: [{id: ../a}]", "not a valid ID"),
        ("goals: [{id: a, storys: []}]", "stories"),
        ("version: 2\ngoals: []", "`version` cannot be `2`"),
        (b"\x00\x01\x02", "binary"),
    ],
)
def test_a_broken_worksheet_is_refused(kitchen, content, message):
    assert message in refusal(kitchen.write({WORKSHEET: content}))


def test_a_missing_worksheet_is_a_usage_error(kitchen):
    assert kitchen.gov("spec", "apply", WORKSHEET).code == 2


def test_surfaces_stories_and_scenarios_join_what_exists(kitchen):
    kitchen.write({"specs/billing.yaml": "# Ours.\ngoal: Bills are paid\nstories:\n  - id: pay\n    want: to pay\n"})
    scenario = '{id: paid, test: "tests/test_api.py:test_pays_an_invoice", then: it is paid}'
    assert "exists already" in refusal(with_stories(kitchen, f"id: pay, want: to settle, surfaces: [{PAY}]"))
    new_story = f"id: see, want: to see my invoices, surfaces: [{LIST}]"
    assert "has another goal" in refusal(with_stories(kitchen, new_story, goal="id: billing, goal: Cash flows"))
    result = applied(
        with_stories(kitchen, f"id: pay, surfaces: [{PAY}], scenarios: [{scenario}]", new_story, goal="id: billing")
    )
    assert (result["stories"], result["scenarios"], result["left"]) == (["see"], ["pay/paid"], 3)
    spec = kitchen.read("specs/billing.yaml")
    assert spec.startswith("# Ours.\n") and spec.count("existing-code") == 1
    assert kitchen.findings() == []


def test_an_untraced_group_needs_no_wording_and_does_not_return(kitchen):
    story = f"id: old, as: TODO, want: TODO, untraced: kept for one old client, surfaces: [{PAY}, {LIST}]"
    result = applied(with_stories(kitchen, story, goal="id: billing, goal: TODO"))
    assert result["written"] == [".gov/baseline.yaml", "app/invoices.py"]
    assert kitchen.read("app/invoices.py").count("# @untraced kept for one old client\n") == 2
    assert [story["id"] for story in drafted(kitchen)] == ["recipes"]


def test_inline_handlers_are_found_after_their_lines_have_moved(repo):
    routes = "".join(f'app.get("/{name}", (req, res) => res.end());\r\n' for name in ("cats", "dogs"))
    server = f'\ufeffconst express = require("express");\r\nconst app = express();\r\n{routes}'
    initialised(repo, {"package.json": '{"dependencies": {"express": "5"}}', "server.js": server.encode()})
    for name, line in (("cats", 3), ("dogs", 4)):
        applied(
            with_stories(repo, f'id: {name}, want: {name}, surfaces: [{{name: GET /{name}, at: "server.js:{line}"}}]')
        )
    assert stories_by_surface(repo) == {"GET /cats": ["cats"], "GET /dogs": ["dogs"]}
    marked = server.replace('app.get("/cats', '// @story cats\r\napp.get("/cats').replace(
        'app.get("/dogs', '// @story dogs\r\napp.get("/dogs'
    )
    assert (repo.root / "server.js").read_bytes() == marked.encode()


def test_a_goal_goes_to_the_workspace_that_holds_all_its_code(repo):
    initialised(repo, KITCHEN | {"gov.yaml": "workspaces: [app, web]\n"})
    drafted(repo, "app/invoices.py")
    assert applied(fill_in(repo))["scenarios"] == ["app:invoices/pays-an-invoice"]
    assert "# @story invoices\n" in repo.read("app/invoices.py")
    assert "# @scenario app:invoices/pays-an-invoice\n" in repo.read("tests/test_api.py")
    assert applied(repo)["written"] == []
    drafted(repo)
    assert applied(fill_in(repo))["stories"] == ["recipes"]
    assert repo.findings() == []


def test_a_file_whose_handlers_take_no_marker_is_marked_whole_for_one_story_only(kitchen):
    kitchen.commit({"app/invoices.py": kitchen.read("app/invoices.py") + "\ndef broken(:\n"})
    both = (f"id: pay, want: to pay, surfaces: [{PAY}]", f"id: see, want: to see, surfaces: [{LIST}]")
    assert "to one story" in refusal(with_stories(kitchen, *both))
    assert applied(with_stories(kitchen, f"id: pay, want: to pay, surfaces: [{PAY}, {LIST}]"))["markers"] == 1
    assert kitchen.read("app/invoices.py").startswith("# @story pay\n\n")
    assert applied(kitchen)["written"] == []
