"""New surfaces without a story, support code, and what claims a surface."""

import shutil

import pytest
from applications import APPLICATIONS, after, before

STORIES = {
    "specs/shop.yaml": "goal: Sell\nstories:\n  - {id: shop, want: to buy}\n  - {id: stars, want: to read the stars, status: planned}\n"
}
BLOCKING = {"gov.yaml": "severity: {unclaimed: error}\n"}
URLS = "from django.urls import path\nfrom shop import views\n\nurlpatterns = [\n{}]\n"
EXPRESS = (
    'const express = require("express");\nconst app = express();\n\n// @story shop\napp.get("/", (req, res) => {});\n'
)


def adopt(repo, files):
    repo.commit({**STORIES, **files})
    assert repo.gov("init").code == 0
    return repo.commit()


def django(views, *entries):
    return {"shop/views.py": views, "shop/urls.py": URLS.format("".join(f"    {entry},\n" for entry in entries))}


SHOP = django(
    "# @story shop\ndef home(request): ...\ndef orders(request):\n    return render(request, 'orders.html', Order.objects.all())\n",
    'path("", views.home)',
    'path("orders/", views.orders)',
)


def stories_by_surface(repo, *flags):
    return {item["name"]: item["stories"] for item in repo.gov("surfaces", *flags, "--format", "json").json["surfaces"]}


# @scenario unclaimed/refused
@pytest.mark.parametrize("name", APPLICATIONS)
def test_a_surface_that_is_wired_in_is_refused_until_a_story_claims_it(repo, name):
    application = APPLICATIONS[name]
    adopt(repo, before(application))
    assert repo.findings() == []
    repo.stage(after(application))
    assert repo.findings("--staged") == [f"error {application.finding}"]
    shutil.rmtree(repo.root / ".git/gov")
    assert repo.findings("--staged") == [f"error {application.finding}"]
    assert stories_by_surface(repo)[application.name] == []

    linked = repo.gov("spec", "link", "stars", application.name)
    assert linked.code == 0, linked.err
    assert repo.stage().findings("--staged") == []
    assert stories_by_surface(repo, "--story", "stars") == {application.name: ["stars"]}


def test_in_a_repository_adopted_earlier_it_warns_and_says_how_to_block(repo):
    repo.commit({**STORIES, "app.js": EXPRESS}).write({"app.js": EXPRESS + 'app.post("/stars", () => {});\n'})
    assert repo.findings() == ["warning unclaimed app.js POST /stars"]
    out = repo.gov("trace").out
    assert "`gov spec link STORY 'POST /stars'`" in out and "`gov spec new" in out
    assert "severity: {unclaimed: error}" in out
    assert repo.commit().findings() == []
    assert repo.findings("--since", "HEAD~") == ["warning unclaimed app.js POST /stars"]


# @scenario unclaimed/not-new
@pytest.mark.parametrize(
    "change",
    [
        django(SHOP["shop/views.py"], 'path("", views.home)', 'path("purchases/", views.orders)'),
        django(
            SHOP["shop/views.py"].replace("def orders", "def bought"),
            'path("", views.home)',
            'path("orders/", views.bought)',
        ),
        django(
            SHOP["shop/views.py"].replace("def orders", "def bought"),
            'path("", views.home)',
            'path("bought/", views.bought)',
        ),
        django(
            SHOP["shop/views.py"],
            'path("", views.home)',
            'path("orders/", Redirect.as_view())',
            'path("bought/", views.orders)',
        ),
        {
            "shop/urls.py": 'from django.urls import include, path\nurlpatterns = [path("v2/", include("shop.more"))]\n',
            "shop/more.py": SHOP["shop/urls.py"],
        },
    ],
    ids=["path", "handler", "both", "with a redirect", "moved under a prefix"],
)
def test_a_moved_or_renamed_surface_is_not_new(repo, change):
    assert adopt(repo, SHOP).stage(change).findings("--staged") == []


def test_an_inline_handler_is_followed_by_its_code(repo):
    route = 'app.get("{}", (req, res) => res.json(db.orders.filter((order) => order.open)));\n'
    adopt(repo, {"app.js": EXPRESS + route.format("/orders")})
    assert repo.stage({"app.js": EXPRESS + route.format("/open")}).findings("--staged") == []
    repo.stage({"app.js": EXPRESS + 'app.get("/stars", async (request, reply) => reply.send(await sky.sign()));\n'})
    assert repo.findings("--staged") == ["error unclaimed app.js GET /stars"]


def test_a_second_path_to_an_old_handler_is_new(repo):
    change = django(
        SHOP["shop/views.py"], 'path("", views.home)', 'path("orders/", views.orders)', 'path("all/", views.orders)'
    )
    assert adopt(repo, SHOP).stage(change).findings("--staged") == ["error unclaimed shop/views.py /all/"]


def test_calls_that_only_look_like_registrations_are_none(repo):
    lookalikes = """
        import axios from "axios";
        import { router } from "@inertiajs/react";
        import { server } from "./client";
        const app = new Map();
        const api = axios.create();

        // @story shop
        export function load(cache, data, done) {
          app.get("/x");
          cache.get("/x", done);
          api.post("/orders", data);
          router.get("/orders", () => {});
          server.post("/orders", data);
          axios.get("/orders", { params: data });
        }
        """
    files = {
        "package.json": '{"dependencies": {"express": "5"}}',
        "load.js": lookalikes,
        "client.js": "export const server = {};\n",
    }
    repo.commit().write({**STORIES, **BLOCKING, **files})
    assert stories_by_surface(repo) == {}
    assert repo.findings() == []


# @scenario unclaimed/support
@pytest.mark.parametrize(
    "files",
    [
        {
            "migrations/versions/1_due.py": "from alembic import op\ndef fill(): ...\ndef upgrade(): fill()\ndef downgrade(): ...\n"
        },
        {
            "shop/migrations/0002_due.py": "from django.db import migrations\ndef fill(): ...\nclass Migration(migrations.Migration):\n    operations = [fill]\n"
        },
        {
            "shop/admin.py": "from django.contrib import admin\n@admin.register(Order)\nclass OrderAdmin(admin.ModelAdmin):\n    def total(self): ...\n"
        },
        {"shop/signals.py": "from django.dispatch import receiver\n@receiver(saved)\ndef notify(sender): ...\n"},
        {"db/migrate/1_due.rb": "class Due < ActiveRecord::Migration[8.0]\n  def change\n  end\nend\n"},
        {
            "package.json": '{"dependencies": {"next": "16"}}',
            "app/layout.tsx": "export function generateMetadata() {}\nexport default function Layout() {}\n",
        },
        {
            "Errors.java": "import org.springframework.web.bind.annotation.*;\n@ControllerAdvice\nclass Errors {\n  @ExceptionHandler\n  void missing() {}\n}\n"
        },
        {"web/components.json": '{"aliases": {}}', "web/src/components/ui/card.tsx": "export function Card() {}\n"},
        {"vite.config.ts": "function plugin() {}\nexport default defineConfig(() => ({ plugins: [plugin()] }));\n"},
    ],
    ids=lambda files: list(files)[-1],
)
def test_support_code_needs_no_story(repo, files):
    adopt(repo, SHOP).stage(files)
    assert repo.findings("--staged") == []
    summary = repo.gov("trace", "--format", "json").json["summary"]
    assert summary["support"] == summary["definitions"] - 2 > 0
    assert summary["inherited"] == 0


def test_unused_code_beside_support_code_is_still_drift(repo):
    admin = "from django.contrib import admin\nclass OrderAdmin(admin.ModelAdmin): ...\ndef export(): ...\n"
    assert adopt(repo, SHOP).stage({"shop/admin.py": admin}).findings("--staged") == [
        "error drift shop/admin.py export"
    ]


def test_a_story_does_not_flow_through_settings_into_other_views(repo):
    views = "from shop.tasks import mail\n# @story shop\ndef home(request): mail.delay()\ndef total(): ...\ndef orders(request): return total()\n"
    repo.commit(
        {
            **STORIES,
            **django(views, 'path("", views.home)', 'path("orders/", views.orders)'),
            "shop/tasks.py": "from shop.celery import app\n@app.task\ndef mail(): ...\n",
            "shop/celery.py": 'from celery import Celery\napp = Celery()\napp.config_from_object("shop.settings")\n',
            "shop/settings.py": 'ROOT_URLCONF = "shop.urls"\n',
        }
    )
    assert repo.findings() == []
    assert stories_by_surface(repo) == {"/": ["shop"], "/orders/": [], "mail": ["shop"]}
    summary = repo.gov("trace", "--format", "json").json["summary"]
    assert [summary[key] for key in ("definitions", "direct", "inherited", "unclaimed")] == [4, 1, 1, 2]
    assert "2 of 3 surfaces have a story" in repo.gov("trace").out
    why = repo.gov("why", "shop/views.py:total", "--format", "json").json
    assert (why["stories"], why["definitions"][0]["state"]) == ([], "unclaimed")
    found = repo.gov("inventory", "total", "--format", "json").json["results"][0]
    assert (found["symbol"], found["stories"]) == ("total", [])


@pytest.mark.parametrize(
    ("caller", "expected"),
    [("home", []), ("orders", ["error unclaimed shop/tasks.py mail"])],
)
def test_a_new_job_takes_the_story_of_the_code_that_queues_it(repo, caller, expected):
    views = "from shop.tasks import mail\n" + SHOP["shop/views.py"].replace(
        f"def {caller}(request)", f"def {caller}(request, job=mail)"
    )
    adopt(repo, SHOP).stage(
        {"shop/views.py": views, "shop/tasks.py": "from celery import shared_task\n@shared_task\ndef mail(): ...\n"}
    )
    assert repo.findings("--staged") == expected


@pytest.mark.parametrize(
    ("files", "path"),
    [
        ({"app.js": '// @story shop\n\nconst app = require("express")();\n/*more*/'}, "app.js"),
        (
            {
                "app.js": 'const express = require("express");\n// @story shop\nfunction main() {\n  const app = express();\n/*more*/}\n'
            },
            "app.js",
        ),
    ],
    ids=["file", "function"],
)
def test_a_marker_around_a_new_handler_claims_it_with_a_warning(repo, files, path):
    adopt(repo, {path: files[path].replace("/*more*/", "")})
    repo.stage({path: files[path].replace("/*more*/", 'app.get("/stars", () => {});\n')})
    assert repo.findings("--staged") == [f"warning unclaimed {path} GET /stars"]
    assert "story `shop`" in repo.gov("trace").out
    assert stories_by_surface(repo) == {"GET /stars": ["shop"]}


def test_a_marker_on_a_table_claims_no_handler_and_one_on_an_entry_claims_only_that(repo):
    urls = URLS.replace("urlpatterns", "# @story shop\nurlpatterns")
    entries = '    path("a/", views.a),\n    # @story stars\n    path("b/", views.a),\n    path("c/", views.c),  # @untraced a probe\n'
    repo.commit({**STORIES, "shop/urls.py": urls.format(entries), "shop/views.py": "def a(): ...\ndef c(): ...\n"})
    assert stories_by_surface(repo) == {"/a/": [], "/b/": ["stars"], "/c/": []}
    assert stories_by_surface(repo, "--unclaimed") == {"/a/": []}
    assert repo.findings() == []


def test_paths_claim_the_handlers_that_they_hold_and_not_those_that_they_register(repo):
    stories = "goal: Sell\nstories:\n  - {id: shop, want: to buy, paths: [%s]}\n"
    repo.commit({**django("def a(): ...\n", 'path("a/", views.a)'), "specs/shop.yaml": stories % "shop/urls.py"})
    assert stories_by_surface(repo) == {"/a/": []}
    assert stories_by_surface(repo.write({"specs/shop.yaml": stories % "shop/views.py"})) == {"/a/": ["shop"]}


def test_code_that_only_a_retired_story_claims_warns_while_it_is_wired_in(repo):
    files = django(
        "# @story old\ndef a(): ...\ndef b(): ...\n", 'path("a/", views.a)', '# @story old\n    path("b/", views.b)'
    )
    files["shop/urls.py"] = "# @story shop\n\n" + files["shop/urls.py"]
    repo.commit({**STORIES, **files, "specs/old.yaml": "goal: Old\nstories: [{id: old, want: x, status: retired}]\n"})
    assert repo.findings() == ["warning drift shop/urls.py /b/", "warning drift shop/views.py a"]


def test_init_excuses_surfaces_that_are_not_committed_yet(repo):
    repo.commit({**STORIES, "app.js": EXPRESS}).write({"app.js": EXPRESS + 'app.post("/a", () => {});\n'}).gov("init")
    assert repo.stage().findings("--staged") == []
    repo.stage({"app.js": repo.read("app.js") + 'app.post("/b", () => {});\n'})
    assert repo.findings("--staged") == ["error unclaimed app.js POST /b"]


@pytest.mark.parametrize("name", ["express inline", "fastapi", "spring"])
def test_the_baseline_is_a_way_out_that_leaves_one_record(repo, name):
    application = APPLICATIONS[name]
    adopt(repo, before(application)).write(after(application)).gov("baseline", "--add")
    (record,) = repo.stage().findings("--staged")
    assert record.startswith("warning exemption-added .gov/baseline.yaml")
    assert repo.commit().findings() == []
    assert stories_by_surface(repo, "--unclaimed") == {application.name: []}


def test_the_baseline_takes_only_what_is_selected(repo):
    rule = "text: Never print.\ndetect: [{regex: 'print\\(', bad: print(1)}]\n"
    adopt(repo, {"app.js": EXPRESS, "old/a.py": "print(1)\n", "b.py": "print(2)\n"})
    repo.write({"rules/no-print.yaml": rule, "spare.py": "def spare(): ...\n"})
    assert repo.gov("baseline", "--add", "--id", "no-print", "old").code == 0
    errors = [item for item in repo.findings() if item.startswith("error")]
    assert errors == ["error drift spare.py spare", "error rule-violation b.py no-print"]
    assert repo.gov("baseline", "--add", "--code", "rule-violation").code == 0
    assert [item for item in repo.findings() if item.startswith("error")] == ["error drift spare.py spare"]
    assert repo.gov("baseline", "--add", "--id", "no-prints").code == 1
    assert "did you mean `drift`" in repo.gov("baseline", "--add", "--code", "drif").err
    assert repo.gov("baseline", "--code", "drift").code == 2


def test_an_upgrade_that_learns_a_framework_draws_no_finding(repo):
    entry = '- {code: drift, path: "shop/migrations/0001_a.py", subject: "Migration"}\n'
    migration = "from django.db import migrations\nclass Migration(migrations.Migration): ...\n"
    repo.commit({".gov/baseline.yaml": f"version: 1\nentries:\n{entry}", "shop/migrations/0001_a.py": migration})
    assert repo.findings() == []
    assert repo.gov("baseline", "--format", "json").json["removed"] == 1


def test_a_task_s_gate_sees_a_surface_that_was_committed_since_it_began(repo):
    adopt(repo, {"app.js": EXPRESS})
    repo.commit({".gov/workflows/quick.yaml": "steps:\n  - {name: implement, gates: [trace]}\n  - {name: review}\n"})
    assert repo.gov("task", "start", "Tidy", "--workflow", "quick").code == 0
    repo.commit({"app.js": EXPRESS + 'app.post("/stars", () => {});\n'})
    refused = repo.gov("task", "next")
    assert refused.code == 1 and "`POST /stars` is new" in refused.out + refused.err


# @scenario wide-marker/chain
def test_one_note_names_a_marker_that_reaches_most_of_a_large_repository(repo):
    handlers = "".join(f"def h{n}(): ...\n" for n in range(250))
    table = f"import handlers\ndef table(): return [{', '.join(f'handlers.h{n}' for n in range(200))}]\n"
    main = "from table import table\n# @story shop\ndef main(): table()\n"
    others = "".join(f"# @story stars\ndef small{n}(): ...\n" for n in range(5))
    adopt(repo, {"handlers.py": handlers, "table.py": table, "main.py": main, "others.py": "import os\n" + others})
    (note,) = repo.gov("trace", "--format", "json").json["notes"]
    assert "main.py:2 alone gives `shop` 79% of all definitions, through main.py:main -> table.py:table" in note
    assert repo.stage({"main.py": main + "\n"}).gov("trace", "--staged", "--format", "json").json["notes"] == []


@pytest.mark.parametrize(
    "line",
    [
        'app.all("*", (req, res, next) => next());',
        'app.options("/*", cors());',
        'app.use("/admin", (req, res, next) => next());',
    ],
)
def test_catch_alls_and_middleware_are_not_refused(repo, line):
    assert adopt(repo, {"app.js": EXPRESS}).stage({"app.js": f"{EXPRESS}{line}\n"}).findings("--staged") == []


def test_one_short_handler_swapped_for_another_is_new(repo):
    view = "def {0}(request):\n    return render(request, '{0}.html')\n"
    home = "# @story shop\ndef home(request): ...\n"
    adopt(repo, django(home + view.format("terms"), 'path("", views.home)', 'path("terms/", views.terms)'))
    repo.stage(django(home + view.format("stars"), 'path("", views.home)', 'path("stars/", views.stars)'))
    assert repo.findings("--staged") == ["error unclaimed shop/views.py /stars/"]


@pytest.mark.parametrize(
    "files",
    [
        {
            "app.js": EXPRESS + 'const { stars } = require("./controllers");\napp.get("/stars", stars.read);\n',
            "controllers/index.js": 'module.exports.stars = require("./stars");\n',
            "controllers/stars.js": "const wrap = require('wrap');\n// @story stars\nexports.read = wrap(async () => {});\n",
        },
        {
            "app.js": EXPRESS + 'require("./stars").add(app);\n',
            "stars.js": '"use strict";\n// @story stars\nexports.add = (app) => app.get("/stars", () => {});\n',
        },
        {"app/stars/page.tsx": "const Stars = () => null;\n// @story stars\nexport default Stars;\n"},
        {
            "app/stars/route.ts": 'import { handlers } from "auth";\n// @story stars\nexport const { GET, POST } = handlers;\n'
        },
    ],
    ids=["through a barrel", "on its new constructor", "on the default export", "on destructured exports"],
)
def test_a_marker_where_a_person_would_put_it_claims_the_surface(repo, files):
    adopt(repo, {"app.js": EXPRESS, "package.json": '{"dependencies": {"next": "16"}}'}).stage(files)
    assert repo.findings("--staged") == []
    assert set(map(tuple, stories_by_surface(repo).values())) == {("shop",), ("stars",)}
