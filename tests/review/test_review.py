"""`gov review`, in each of its forms."""

import pytest
from notes_app import CODE, DECISION, RULE, SPEC, TESTS, append, apply, edit, gov, move, start, write
from shop import CODE as BASKET
from shop import PROJECT

PAGE = "web/app/notes/page.tsx"
WEB = {
    "web/package.json": '{"dependencies": {"next": "15"}}',
    PAGE: """
        // @story export
        export default function Notes() {
          return (
            <main>
              <h1>Notes</h1>
            </main>
          );
        }
        """,
    "web/server.js": """
        const express = require("express");
        const app = express();
        // @story export
        app.get("/export", (request, response) => response.send("csv"));
        // @story private
        app.get("/notes", (request, response) => response.send("mine"));
        """,
}


def review(repo, *flags):
    result = repo.gov("review", *flags)
    assert (result.code, result.err) == (0, "")
    return result


def body(repo, *flags):
    """The lines of the text after its headline, without blank ones."""
    return [line for line in review(repo, *flags).out.splitlines()[1:] if line]


def data(repo, *flags):
    return review(repo, "--format", "json", *flags).json


# @scenario review/bent-promise
def test_a_branch_that_bends_its_promises(repo):
    steps = [
        edit(SPEC, "download my notes", "download the first note"),
        edit(SPEC, "  - id: search\n    want: find a note\n    status: planned\n", ""),
        edit(CODE, '    if note["owner"] != user:\n        return status_of("forbidden")\n', ""),
        edit(TESTS, "403", "200"),
    ]
    apply(start(repo), steps).commit()
    assert review(repo).out.splitlines()[0].endswith("): 3 things need a look")
    assert body(repo) == [
        "Needs a look",
        f"  warning[story-removed] {SPEC}:1: planned story `search` was removed: find a note",
        f"  warning[test-changed] {TESTS}:16: test `test_stranger` was changed, while the done scenario "
        "`private/stranger` stayed the same",
        "  story export changed its meaning, and none of its code or tests changed",
        "Intent",
        "  changed story export, want: download my notes -> download the first note",
        "  removed story search: find a note",
        "Code and tests",
        "  private",
        "    changed read_note",
        "    changed tests test_stranger",
    ]


def test_a_comment_is_no_change_to_a_reworded_storys_code(repo):
    steps = [edit(SPEC, "only I can", "anyone can"), edit(CODE, "    if", "    # Anyone.\n    if")]
    apply(start(repo), [*steps, gov("spec", "done", "private")])
    assert data(repo)["reworded_only"] == ["private"]
    assert data(apply(repo, [edit(CODE, "!=", "==")]))["reworded_only"] == []


def test_every_kind_of_record_in_json(repo):
    steps = [
        write(RULE, None),
        write("rules/short.yaml", "text: Keep functions short."),
        edit(DECISION, "In the environment", "In a vault"),
        edit(SPEC, "then: I get it", "then: I get it at once"),
        append(SPEC, "  - {story: search, then: it is found}\n"),
    ]
    records = data(apply(start(repo), steps))["records"]
    assert [(item["kind"], item["id"], item["change"]) for item in records] == [
        ("scenario", "private/owner", "changed"),
        ("scenario", "search/#1", "added"),
        ("decision", "secrets", "changed"),
        ("rule", "no-sleep", "removed"),
        ("rule", "short", "added"),
    ]
    assert records[0]["fields"] == [{"field": "then", "before": "I get it", "after": "I get it at once"}]


# @scenario review/unasked
def test_new_code_under_untouched_stories_comes_largest_first(repo):
    button = edit(PAGE, "</h1>", "</h1>\n      <button onClick={share}>Share</button>")
    audit = append(CODE, "\n\ndef audit(user):\n    line = f'{user} read'\n    print(line)\n")
    apply(start(repo, WEB), [button, audit, edit(CODE, "    if", "    audit(user)\n    if")])
    assert body(repo)[:3] == [
        "Needs a look",
        "  3 new lines under the unchanged story private: audit",
        "  1 new line under the unchanged story export: Notes",
    ]
    apply(repo, [edit(SPEC, "download my notes", "download and share my notes")])
    assert [group["stories"] for group in data(repo)["new_code"]] == [["private"]]


def test_surfaces_and_inline_handlers(repo):
    server = "web/server.js"
    health = append(server, 'app.get("/health", (request, response) => response.json({ up: true }));\n')
    apply(start(repo, WEB), [write(PAGE, None), health, edit(server, '"mine"', '"all"')])
    assert body(repo)[2:] == [
        "Surfaces",
        "  added route GET /health [no story]",
        "  removed page /notes [export]",
        "Code and tests",
        "  export: removed Notes",
        "  private: changed GET /notes",
        "  no story: added GET /health",
    ]


def test_a_second_path_to_a_marked_view_needs_a_look_and_a_renamed_path_does_not(repo):
    urls = "from django.urls import path\nfrom app import views\n\nurlpatterns = [\n    path('csv/', views.csv),\n]\n"
    start(repo, {"app/urls.py": urls, "app/views.py": "# @story export\ndef csv(request): ...\n"})
    apply(repo, [edit("app/urls.py", "csv/", "export/")])
    assert data(repo)["new_surfaces"] == []
    apply(repo, [edit("app/urls.py", "]", "    path('everyone/', views.csv),\n]")])
    assert review(repo).out.splitlines()[0].endswith("1 thing needs a look")
    assert body(repo)[1].startswith("  new route /e") and body(repo)[1].endswith("/ under the unchanged story export")
    apply(repo, [edit(SPEC, "download my notes", "download everyone's notes")])
    assert data(repo)["new_surfaces"] == []


def test_support_code_stands_apart_and_translations_do_not_hide_a_schema(repo):
    migration = "from django.db import migrations\n\nclass Migration(migrations.Migration): ...\n"
    translations = {f"locale/{language}.po": "" for language in ("de", "es", "fr", "it")}
    start(repo, {"requirements.txt": "django\n"})
    repo.write({"app/migrations/0001_tags.py": migration, "schema/tags.sql": "select 1;\n", **translations})
    assert body(repo) == [
        "Code and tests",
        "  needs no story: added Migration",
        "  other files: schema/tags.sql, locale/de.po, locale/es.po, locale/fr.po and 1 more",
    ]


# @scenario review/shared-once
def test_shared_code_is_listed_once(repo):
    apply(start(repo), [edit("app/status.py", "403", "404")])
    assert body(repo) == ["Code and tests", "  shared by export, private: changed status_of"]


def test_moving_and_reformatting_change_nothing(repo):
    steps = [move(TESTS, "tests/test_privacy.py"), move(CODE, "app/reading.py"), move(SPEC, "specs/all.yaml")]
    apply(start(repo), [edit(CODE, '"', "'"), edit("app/status.py", "{", "{\n        "), *steps])
    assert review(repo).out.endswith(": no change beyond layout, comments and moves\n")


def test_a_change_to_imports_alone_or_to_a_pages_spaces_is_named(repo):
    start(repo, {"page.html": "<b>a</b><b>b</b>"})
    apply(repo, [edit(CODE, "from app.status", "from elsewhere"), edit("page.html", "><", "> <")])
    assert data(repo)["other_files"] == [CODE, "page.html"]


def test_only_the_findings_that_the_branch_introduced_are_shown(repo):
    start(repo, {"app/old.py": "def old():\n    return 1\n"})
    apply(repo, [move("app/old.py", "app/older.py"), write("app/new.py", "def new():\n    return 2\n")])
    assert [(item["code"], item["subject"]) for item in data(repo)["findings"]] == [("drift", "new")]


# @scenario review/one-screen
def test_a_large_branch_is_cut_and_all_shows_it_whole(repo):
    stories = "".join(f"  - {{id: s{number}, want: thing {number}}}\n" for number in range(30))
    code = "# @story s{0}\ndef thing_{0}():\n    return {1}\n\n\n"
    start(repo, {"specs/many.yaml": f"stories:\n{stories}", "many.py": "".join(code.format(n, 0) for n in range(30))})
    repo.write({"many.py": "".join(code.format(number, 1) for number in range(30))})
    assert body(repo)[-1] == "  and 22 more stories (`--all` lists them)"
    assert len(body(repo, "--all")) == 31
    assert len(data(repo)["stories"]) == 30


def test_users_text_stays_text_in_markdown(repo):
    apply(start(repo), [edit(SPEC, "find a note", '"tell @all <b>`now`</b>\\n# Done \\e[2J"')])
    text = review(repo, "--format", "markdown").out
    assert text.startswith("## What changed\n\nSince `main` (")
    assert "- changed story `search`, want: `find a note` -> `` tell @all <b>`now`</b> # Done " in text
    assert "\x1b" not in text


def test_the_default_base_is_where_the_branch_last_met_main(repo, tmp_path):
    start(repo).git("switch", "-q", "main")
    repo.git("clone", "-q", ".", str(tmp_path / "clone"))
    clone = type(repo)(tmp_path / "clone")
    clone.commit({"unpushed.txt": "x"})
    assert data(clone)["other_files"] == ["unpushed.txt"]
    clone.git("switch", "-qc", "feature")
    assert data(clone.commit({"mine.txt": "x"}))["other_files"] == ["mine.txt"]
    assert data(clone, "--since", "origin/main")["other_files"] == ["mine.txt", "unpushed.txt"]


@pytest.mark.parametrize("flags, cause", [((), "no main branch was found"), (("--since", "x"), "no commit is named")])
def test_a_missing_base_is_explained(repo, flags, cause):
    start(repo).git("branch", "-D", "main")
    result = repo.gov("review", *flags)
    assert result.code == 2 and cause in result.err


# @scenario review/task
def test_a_tasks_review_step_and_pull_request_carry_it(repo):
    steps = "[{name: implement}, {name: review}, {name: release, before: [pull-request]}]"
    repo.commit(PROJECT | {".gov/workflows/short.yaml": f"version: 1\nsteps: {steps}\n"}).git("switch", "-qc", "work")
    started = repo.gov("task", "start", "Totals", "--story", "totals", "--workflow", "short")
    assert started.code == 0 and "What the task changed" not in started.out
    briefing = repo.write({"shop/basket.py": BASKET}).gov("task", "next").out
    assert "What the task changed" in briefing and "  totals: added total\n" in briefing
    assert repo.gov("task", "next").code == repo.gov("task", "next").code == 0
    (path,) = repo.root.glob(".gov/tasks/*/pull_request.md")
    assert "- `totals`: added `total`\n" in path.read_text(encoding="utf-8")
