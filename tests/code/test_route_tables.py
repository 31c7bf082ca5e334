"""Routes that a loop registers, and the blocks of a Rails routes file."""

import pytest


def routes(repo, files):
    listed = repo.write(files).gov("surfaces", "--format", "json").json["surfaces"]
    return sorted(f"{item['name']} -> {item['symbol']}" for item in listed)


FLASK = "from flask import Flask\napp = Flask(__name__)\ndef pay(): ...\ndef refund(): ...\n"
EXPRESS = 'const app = require("express")();\nfunction pay() {}\nfunction refund() {}\n'


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "app.py",
            FLASK + 'VIEWS = {"/pay": pay, "/refund": refund}\n'
            "for path, view in VIEWS.items():\n    app.add_url_rule(path, view_func=view, methods=['GET'])\n",
        ),
        (
            "app.py",
            FLASK + 'MORE = [("/refund", refund)]\n'
            'for path, view in [("/pay", pay), *MORE]:\n    app.add_url_rule(path, view_func=view, methods=["GET"])\n',
        ),
        (
            "app.js",
            EXPRESS + 'const table = [{path: "/pay", run: pay}, {path: "/refund", run: refund}];\n'
            "table.forEach(({path, run}) => app.get(path, run));\n",
        ),
        (
            "app.js",
            EXPRESS + 'for (const [path, run] of [["/pay", pay], ["/refund", refund]]) app.get(path, run);\n',
        ),
    ],
)
def test_each_entry_of_a_table_in_a_loop_is_a_route(repo, name, source):
    assert routes(repo, {name: source}) == ["GET /pay -> pay", "GET /refund -> refund"]


def test_a_loop_whose_variable_is_unused_registers_one_route(repo):
    source = EXPRESS + 'for (const attempt of [1, 2]) app.get("/pay", pay);\n'
    assert routes(repo, {"app.js": source}) == ["GET /pay -> pay"]


def controller(name, *actions):
    methods = "".join(f"  def {action}; end\n" for action in actions)
    return {f"app/controllers/{name}_controller.rb": f"class {name.title()}Controller\n{methods}end\n"}


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        (
            "concern(:noted) { resources :notes, only: :index }\nresources :orders, only: [], concerns: :noted",
            ["GET /orders/:order_id/notes -> NotesController.index"],
        ),
        (
            "shallow do\nresources :orders, only: [] do\nresources :notes, only: [:index, :show]\nend\nend",
            ["GET /notes/:id -> NotesController.show", "GET /orders/:order_id/notes -> NotesController.index"],
        ),
        (
            "resources :notes, only: [] do\nmember { post :pin }\ncollection { get :recent }\nend",
            ["GET /notes/recent -> NotesController.recent", "POST /notes/:id/pin -> NotesController.pin"],
        ),
        ("resource :category, only: :show", ["GET /category -> CategoriesController.show"]),
        ('controller :notes do\nget "latest", action: :recent\nend', ["GET /latest -> NotesController.recent"]),
        (
            'match "pin", to: "notes#pin", via: [:put, :post]',
            ["POST /pin -> NotesController.pin", "PUT /pin -> NotesController.pin"],
        ),
        (
            '%w[a b].each do |name|\nget name, to: "notes#show"\nend',
            ["GET /a -> NotesController.show", "GET /b -> NotesController.show"],
        ),
    ],
)
def test_the_blocks_around_a_rails_route_decide_its_path_and_action(repo, block, expected):
    files = {
        "Gemfile": 'gem "rails"\n',
        "config/routes.rb": f"Rails.application.routes.draw do\n{block}\nend\n",
        **controller("notes", "index", "show", "pin", "recent"),
        **controller("categories", "show"),
    }
    assert routes(repo, files) == expected
