import pytest
from kitchen import KITCHEN, WORKSHEET, applied, drafted, fill_in, initialised, stories_by_surface

from governance.adoption import exercising
from governance.adoption.handlers import handlers_of
from governance.session.state import Session
from governance.trace.analysis import analyse


@pytest.fixture
def kitchen(repo):
    return initialised(repo, KITCHEN)


def names(stories):
    return sorted(surface["name"] for story in stories for surface in story["surfaces"])


def proposed_tests(stories):
    return sorted(scenario["test"] for story in stories for scenario in story.get("scenarios", ()))


# @scenario draft-specs/grouped
def test_each_subject_is_a_story_with_its_documentation_and_tests(kitchen):
    recipes, invoices = drafted(kitchen)
    assert recipes == {
        "id": "recipes",
        "as": "TODO",
        "want": "TODO",
        "surfaces": [
            {"name": "POST /api/recipes/", "at": "app/recipes.py:create_recipe", "doc": "Save a new recipe."},
            {"name": "GET /api/recipes/{id}", "at": "app/recipes.py:read_recipe"},
            {"name": "/recipes", "at": "web/app/recipes/page.tsx:Recipes"},
        ],
        "scenarios": [
            {"id": "creates-a-recipe", "test": "tests/test_api.py:test_creates_a_recipe", "then": "TODO"},
            {"id": "shows-every-recipe", "test": "web/e2e/recipes.spec.ts:shows: every recipe", "then": "TODO"},
        ],
    }
    assert invoices["surfaces"] == [
        {"name": "GET /api/invoices/", "at": "app/invoices.py:list_invoices", "also": ["GET /api/invoices/all"]},
        {"name": "POST /api/invoices/{id}/pay", "at": "app/invoices.py:pay_invoice"},
    ]
    assert proposed_tests([invoices]) == ["tests/test_api.py:test_pays_an_invoice"]


def test_shared_code_joins_surfaces_whose_names_differ(repo):
    uses = {"alpha": "ledger", "bravo": "mailer", "charlie": "ledger", "delta": "mailer"}
    files = {"ledger.py": "def work(): ...\n", "mailer.py": "def work(): ...\n"}
    for name, module in uses.items():
        files[f"{name}.py"] = (
            f"from flask import Flask\nfrom {module} import work\napp = Flask(__name__)\n\n@app.get('/{name}')\ndef view(): work()\n"
        )
    groups = sorted(names([story]) for story in drafted(initialised(repo, files)))
    assert groups == [["GET /alpha", "GET /charlie"], ["GET /bravo", "GET /delta"]]


def test_it_is_printed_without_a_file_and_is_the_same_in_every_process(kitchen, monkeypatch):
    before = kitchen.contents()
    printed = []
    for seed in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        printed.append(kitchen.gov_process("spec", "draft").out)
    assert kitchen.contents() == before
    drafted(kitchen)
    assert printed == [kitchen.read(WORKSHEET)] * 2


def test_a_path_narrows_it(kitchen):
    assert names(drafted(kitchen, "web")) == ["/recipes"]
    assert kitchen.gov("spec", "draft", "nowhere").code == 2


# @scenario draft-specs/continues
def test_batches_continue_where_they_stopped(kitchen):
    batches = []
    while stories := drafted(kitchen, "--budget", "200"):
        batches.append(names(stories))
        applied(fill_in(kitchen))
    assert batches == [
        ["/recipes", "GET /api/recipes/{id}", "POST /api/recipes/"],
        ["GET /api/invoices/", "POST /api/invoices/{id}/pay"],
    ]
    assert all(stories_by_surface(kitchen).values())
    assert "nothing to draft" in kitchen.gov("spec", "draft", "-o", WORKSHEET).out


def test_a_later_surface_is_shown_the_story_beside_it_and_gets_a_free_id(kitchen):
    drafted(kitchen)
    applied(fill_in(kitchen))
    kitchen.write({"app/recipes.py": kitchen.read("app/recipes.py") + '\n@router.put("/{id}")\ndef update(id): ...\n'})
    [story] = drafted(kitchen)
    assert (story["id"], story["near"]) == ("recipes-2", ["recipes"])


def test_it_overwrites_nothing_that_would_be_lost(kitchen):
    drafted(kitchen)
    before = fill_in(kitchen).contents()
    assert "filled in and not applied" in kitchen.gov("spec", "draft", "-o", WORKSHEET).err
    assert "not a valid worksheet" in kitchen.gov("spec", "draft", "-o", "app/main.py").err
    assert "read as a record" in kitchen.gov("spec", "draft", "-o", "specs/next.yaml").err
    assert kitchen.contents() == before


LIBRARIES = {
    "python": (
        {
            "money/__init__.py": "from money._round import round_price\nfrom money.tax import add_tax\n\n__all__ = ['round_price']\n",
            "money/_round.py": "def round_price(amount): ...\n",
            "money/tax.py": "def add_tax(amount): ...\n",
            "examples/demo.py": "def show(): ...\n",
        },
        ["round_price"],
    ),
    "python without a list": (
        {"money/__init__.py": "", "money/tax.py": "def add_tax(amount): ...\n\ndef _rate(): ...\n"},
        ["add_tax"],
    ),
    "typescript": (
        {
            "src/index.ts": "export { roundPrice } from './round';\nexport * from './tax';\n",
            "src/round.ts": "export function roundPrice() {}\nexport function halve() {}\n",
            "src/tax.ts": "export class Tax {}\nfunction rate() {}\n",
        },
        ["Tax", "roundPrice"],
    ),
    "go": (
        {
            "go.mod": "module example.com/money\n",
            "round.go": "package money\n\nfunc Round() {}\n\nfunc halve() {}\n",
            "internal/rates/rates.go": "package rates\n\nfunc Rate() {}\n",
        },
        ["Round"],
    ),
    "rust": (
        {"src/lib.rs": "use std::fmt;\n\npub fn round() {}\n\npub(crate) fn halve() {}\n\nfn rate() {}\n"},
        ["round"],
    ),
}


# @scenario draft-specs/library
@pytest.mark.parametrize("name", LIBRARIES)
def test_a_librarys_exports_stand_in_for_surfaces(repo, name):
    files, exports = LIBRARIES[name]
    assert names(drafted(initialised(repo, files))) == exports
    assert applied(fill_in(repo))["left"] == 0
    assert repo.findings() == []
    assert drafted(repo) == []


def test_an_application_lists_its_exports_only_when_asked(kitchen):
    assert "forgotten" not in names(drafted(kitchen))
    assert "forgotten" in names(drafted(kitchen, "--exports"))
    assert "downgrade" not in names(drafted(kitchen, "--exports"))


SERVER = {
    "package.json": '{"dependencies": {"express": "5"}}',
    "server.js": """
        const express = require("express");
        const app = express();
        app.get("/api/orders/:id", (req, res) => res.end());
        app.put("/api/orders/:id", (req, res) => res.end());
        app.get("/api/orders/open", (req, res) => res.end());
    """,
}


@pytest.mark.parametrize(
    ("code", "surface"),
    [
        ("request.get(`/api/orders/${id}`)", "GET /api/orders/:id"),
        ("request.get('/api/orders/open?page=2')", "GET /api/orders/open"),
        ("request.put('/api/orders/' + id)", "PUT /api/orders/:id"),
        ("request.put(`${process.env.API}/orders/7`)", "PUT /api/orders/:id"),
        ("request.put(BASE + '/7')", "PUT /api/orders/:id"),
        ("request.get(OPEN)", "GET /api/orders/open"),
        ("fetch('http://localhost:3000/api/orders/7', {\n method: 'PUT' })", "PUT /api/orders/:id"),
        ("request.delete('/api/orders/7')", None),
        ("request.get('https://example.com/api/orders/7')", None),
        ("expect(response).toRedirectTo('/api/orders/7')", None),
    ],
)
def test_a_request_finds_its_route(repo, code, surface):
    test = f"const BASE = '/api/orders';\nconst OPEN = '/api/orders/open';\n\nit('works', () => {{\n  {code};\n}});\n"
    initialised(repo, SERVER | {"api.test.js": test})
    with Session(repo.root) as session:
        analysis = analyse(session)
        found = [handler.name for handler in exercising.tests_by_handler(analysis, handlers_of(analysis))]
    assert found == ([surface] if surface else [])


def test_rails_tests_are_found_by_a_routes_name_and_by_an_action(repo):
    files = {
        "Gemfile": "gem 'rails'\n",
        "config/routes.rb": "Rails.application.routes.draw do\n  resources :stories, only: [:index, :edit]\nend\n",
        "app/controllers/stories_controller.rb": "class StoriesController < ApplicationController\n  def index\n  end\n\n  def edit\n  end\nend\n",
        "spec/stories_spec.rb": """
            describe StoriesController do
              it "lists them" do
                get :index
              end

              it "shows the form" do
                get edit_story_path(story)
              end

              it "adds up" do
                expect(1 + 1).to eq(2)
              end
            end
        """,
    }
    stories = drafted(initialised(repo, files))
    assert proposed_tests(stories) == ["spec/stories_spec.rb:lists them", "spec/stories_spec.rb:shows the form"]


def test_a_procedures_test_is_found_through_its_router(repo):
    files = {
        "package.json": '{"dependencies": {"@trpc/server": "11"}}',
        "router.ts": """
            export const appRouter = router({
              orders: router({ create: procedure.mutation(() => 1) }),
              users: router({ create: procedure.mutation(() => 2) }),
            });
        """,
        "router.test.ts": "it('works', () => {\n  expect(caller.users.create()).toBe(2);\n});\n",
    }
    with Session(initialised(repo, files).root) as session:
        analysis = analyse(session)
        found = [handler.name for handler in exercising.tests_by_handler(analysis, handlers_of(analysis))]
    assert found == ["users.create"]


def test_a_route_that_is_named_in_the_setup_counts_for_the_tests_below_it(repo):
    case = (
        "class {0}Tests(TestCase):\n    def setUp(self):\n        self.url = reverse('shop:{0}')\n\n"
        "    def test_{1}(self):\n        assert self.client.get(self.url).status_code == 200\n\n\n"
    )
    files = {
        "views.py": "def board(request): ...\ndef basket(request): ...\n",
        "urls.py": (
            "from django.urls import path\nimport views\n"
            "urlpatterns = [path('board/', views.board), path('basket/', views.basket)]\n"
        ),
        "tests/test_pages.py": case.format("board", "first") + case.format("basket", "second"),
    }
    with Session(initialised(repo, files).root) as session:
        analysis = analyse(session)
        found = exercising.tests_by_handler(analysis, handlers_of(analysis))
    by_symbol = {handler.symbol: [test.name for test in tests] for handler, tests in found.items()}
    assert by_symbol == {"board": ["test_first"], "basket": ["test_second"]}


def test_proposed_ids_hold_neither_the_kind_of_code_nor_a_loose_end(repo):
    actions = '"use server";\nexport async function getTags() {}\nexport async function addTag() {}\n'
    test = "it('returns the stored labels for the administrator', () => {\n  expect(getTags()).toBe(1);\n});\n"
    files = {"actions/actions.ts": actions, "tags.test.ts": f'import {{ getTags }} from "./actions/actions";\n{test}'}
    (story,) = drafted(initialised(repo, files))
    assert [story["id"], story["scenarios"][0]["id"]] == ["tags", "returns-the-stored-labels"]
