"""`gov report --since`, in a real browser."""

import json

import report_browser
from report_browser import ODD, crawled, expect, rows, visit

browser, opened = report_browser.browser, report_browser.opened

SPEC = """
    goal: g
    stories:
      - {id: read, want: read only my own orders}
      - {id: shelves, want: browse the shelves}
      - {id: export, want: export my orders}
    """
APP = """
    from flask import Flask

    app = Flask(__name__)

    # @story read
    @app.get("/orders")
    def read(): pass

    # @story shelves
    @app.get("/shelves")
    def shelves():
        return subjects()

    def subjects(): pass
    """
EXPORT = 'from app import app\n\n# @story export\n@app.get("/export")\ndef export(): pass\n'
SHARE = """
    def share(shelf):
        link = make_link(shelf)
        post(link)
        return link
    """


def on_a_branch(repo):
    repo.commit({"specs/a.yaml": SPEC, "app.py": APP, "export.py": EXPORT}).git("checkout", "-qb", "work")
    return repo


# @scenario report/changes
def test_a_branch_is_shown_as_gov_review_has_it(repo, opened):
    spec = SPEC.replace("only my own", "all").replace("      - {id: export, want: export my orders}\n", "")
    app = APP.replace("return subjects()", "return share(subjects())") + SHARE
    admin = 'from app import app\n\n@app.post("/admin")\ndef admin(): pass\n'
    on_a_branch(repo).commit({"specs/a.yaml": spec, "app.py": app, "export.py": None, "admin.py": admin, "NOTES": "n"})
    review = repo.gov("review", "--format", "json").json
    page = opened("--since", "main")
    expect(page.locator(".attention")).to_contain_text("Changes to check against their stories 2")
    page.get_by_role("link", name="What changed since main").click()
    count = len(review["findings"]) + len(review["reworded_only"]) + len(review["new_code"])
    expect(page.locator(".lead")).to_contain_text(f"{count} things need a look")
    attention = rows(page, "Needs a look")
    assert len(attention) == count and attention[0] == "POST /admin In admin.py:4 How to fix it"
    assert attention[-2:] == ["Read all orders", "Browse the shelves 4 new lines in: share"]
    assert rows(page, "Stories, decisions") == [
        "Export my orders Story ! Removed",
        "Read all orders Story What is wanted Before read only my own orders After read all orders • Changed",
    ]
    assert [page.locator(tag).all_text_contents() for tag in ("del", "ins")] == [["only my own"], ["all"]]
    assert rows(page, "Ways in") == [
        "GET /export web address export ! Removed",
        "POST /admin web address No story ◦ Added",
    ]
    assert rows(page, "Code and tests") == [
        "Export my orders Code removed GET /export",
        "Browse the shelves Code added share Code changed GET /shelves",
        "Under no story Code added POST /admin",
        "Other files NOTES",
    ]
    crawled(page)


def test_scenarios_that_come_or_go_share_the_row_of_their_story(repo, opened):
    def spec(story, *scenarios):
        cases = "".join(f"  - {{story: {of}, then: {then}}}\n" for of, then in scenarios)
        return f"goal: g\nstories: [{{id: read, want: read}}{story}]\nscenarios:\n{cases}"

    repo.commit({"specs/a.yaml": spec("", ("read", "it opens"), ("read", "it is mine"), ("read", "it is quick"))})
    repo.write({"specs/a.yaml": spec(", {id: rate, want: rate}", ("read", "it opens"), ("rate", "stars show"))})
    assert rows(visit(opened("--since", "HEAD"), "changes"), "Stories, decisions") == [
        "2 scenarios of Read Then it is mine Then it is quick ! Removed",
        "Rate Story, with 1 scenario Stars show ◦ Added",
    ]


def test_no_change_and_no_comparison_are_told_apart(repo, opened):
    on_a_branch(repo)
    expect(visit(opened("--since", "main"), "changes").locator(".lead")).to_have_text(
        "No record, code or test changed."
    )
    page = opened()
    expect(page.locator("nav")).not_to_contain_text("What changed")
    expect(visit(page, "changes").locator(".empty")).to_contain_text("gov report --since main")
    result = repo.gov("report", "--since", "nowhere")
    assert result.code == 2 and "no commit is named `nowhere`" in result.err


# @scenario report/no-false-all-clear
def test_a_failing_test_needs_a_look_though_the_review_has_no_results(repo, opened):
    on_a_branch(repo).commit({"test_app.py": "# @story read\ndef test_read(): assert read()\n"})
    case = '<testcase classname="test_app" name="test_read"><failure message="no"/></testcase>'
    repo.write({"../results.xml": f"<testsuite>{case}</testsuite>"})
    page = visit(opened("--since", "main", "--results", "../results.xml"), "changes")
    assert rows(page, "Needs a look") == ["Read only my own orders Goal: g test_read failed: no How to fix it"]


# @scenario report/text-stays-text
def test_changed_text_stays_text(repo, opened):
    on_a_branch(repo).commit({"rules/a.yaml": json.dumps({"text": "Plain"})})
    repo.write({"rules/a.yaml": json.dumps({"text": ODD}), "<img src=x>.txt": "x"})
    page = opened("--since", "HEAD")
    assert crawled(page)["#/changes"].count('<img src=x onerror="window.ran=1">') >= 2
    assert page.evaluate("window.ran") is None
