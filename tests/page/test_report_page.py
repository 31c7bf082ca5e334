"""The report in a real browser."""

import json

import report_browser
from report_browser import CRAWL, ODD, crawled, expect, rows, titles, visit
from report_sample import bookshop

from governance.finding_codes import CODES

browser, opened = report_browser.browser, report_browser.opened
FAILING = CODES["failing"].title


# @scenario report/attention-first
def test_it_opens_on_problems_and_every_link_leads_somewhere(repo, opened):
    bookshop(repo)
    page = opened("--results", "../results.xml")
    expect(page.locator("h1")).to_have_text("6 problems must be fixed")
    assert page.locator(".attention .title").all_text_contents() == [
        f"{FAILING} 1",
        "Stories with no code 1",
        "Code that goes against a decision 1",
        "Code that nobody asked for 2",
        "Copied code 1",
        "Scenarios that no test has checked 1",
    ]
    texts = crawled(page)
    assert "expected 2 books in the basket" in texts["#/scenario/pay/declined"]
    assert "Pay with my phone" in texts["#/scenario/wallet/%231"]
    assert "Replaced by: Who holds customers' card details?" in texts["#/decision/cards-in-database"]
    assert "6 asked for · 4 supporting · 2 not asked for" in texts["#/code"]
    assert "At the test stepNever send real email" in texts["#/rules"]
    assert "order_value" in texts["#/duplicates"] and "Feb 20263" in texts["#/process"]


# @scenario report/deep-links
# @scenario report/keyboard
def test_filters_links_and_theme_survive_reload_and_back(repo, opened):
    bookshop(repo)
    page = opened()
    page.get_by_role("link", name="Goals and stories").press("Enter")
    page.get_by_role("button", name="No code").press("Space")
    page.get_by_label("Filter the stories").fill("GIFT")
    page.get_by_role("link", name="Send an order as a gift").press("Enter")
    page.get_by_role("button", name="Dark colours").press("Enter")
    page.reload()
    expect(page.locator("h1")).to_have_text("Send an order as a gift")
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 24, 28)")
    page.go_back()
    expect(page.get_by_label("Filter the stories")).to_have_value("GIFT")
    expect(page.locator(".row .title")).to_have_text(["Send an order as a gift"])

    page.keyboard.type("/leaked backup\n")
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_css("outline-style", "solid")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Who holds customers' card details?")
    page.go_back()
    expect(page.get_by_label("Search everything")).to_have_value("leaked backup")
    for hash in ("#/story/gone", "#/constructor", "#/code/%E0"):
        page.goto(page.url.partition("#")[0] + hash)
        expect(page.locator("h1")).to_have_text("That is not in this report")


# @scenario report/text-stays-text
def test_text_stays_text(repo, opened):
    story = {"id": "constructor", "as": ODD, "want": ODD, "so_that": ODD}
    spec = {"goal": ODD, "stories": [story], "scenarios": [{"story": "constructor", "then": ODD}]}
    decision = {"question": ODD, "recommendation": ODD, "wrong_pattern": ODD, "source": "javascript:ran=1"}
    records = {"specs/a.yaml": spec, "decisions/d.yaml": decision, "rules/r.yaml": {"text": ODD, "steps": ["test"]}}
    code = {"javascript:<img onerror=ran=1>/100% #?.py": "def f(): pass\n"}
    repo.commit({path: json.dumps(record) for path, record in records.items()} | code)
    page = opened()
    texts, wide = page.evaluate(CRAWL)
    assert wide == [] and page.evaluate("window.ran") is None
    counts = [texts[f"#/{name}"].count(ODD) for name in ("goal/a", "story/constructor", "decision/d", "rule/r")]
    assert counts == [3, 6, 3, 1]
    assert "Code that nobody asked for" in texts["#/code/javascript%3A%3Cimg%20onerror%3Dran%3D1%3E/100%25%20%23%3F.py"]


# @scenario report/invalid-records
def test_an_empty_repository_and_an_invalid_one(repo, opened):
    page = opened()
    expect(page.locator("h1")).to_have_text("Nothing is written down yet")
    assert "No decisions yet" in page.evaluate(CRAWL)[0]["#/decisions"]
    repo.commit({"specs/a.yaml": "goal: g\ncolour: red\nstories: [{id: a}, {id: b, want: read, status: planned}]\n"})
    opened()
    page.get_by_role("link", name="See why").click()
    expect(page.locator("main")).to_contain_text("want is missing")
    stories = page.evaluate(CRAWL)[0]["#/stories"]
    assert "this report is incomplete" in stories and "Read" in stories


# @scenario report/on-demand
def test_long_lists_are_drawn_a_page_at_a_time(repo, opened):
    stories = [{"id": f"s{n}", "want": f"thing {n}", "status": "planned"} for n in range(200)]
    repo.commit({"specs/a.yaml": json.dumps({"goal": "Many", "stories": stories})})
    page = opened()
    page.get_by_role("link", name="Many").click()
    expect(page.locator(".row")).to_have_count(40)
    page.get_by_role("button", name="Show 40 more of 160").click()
    page.get_by_role("link", name="Thing 70").click()
    expect(page.locator("h1")).to_have_text("Thing 70")
    page.go_back()
    expect(page.locator(".row")).to_have_count(80)
    expect(page.get_by_role("link", name="Thing 70")).to_be_in_viewport()


# @scenario report/keyboard
def test_back_and_forward_return_the_focus_to_where_it_was(repo, opened):
    bookshop(repo)
    page = visit(opened(), "stories")
    receipt = page.get_by_role("link", name="Get a receipt by email")
    receipt.press("Enter")
    file = page.get_by_role("link", name="shop/checkout/receipt.py")
    file.press("Enter")
    expect(page.locator("h1")).to_have_text("receipt.py")
    page.go_back()
    expect(file).to_be_focused()
    page.go_back()
    expect(receipt).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Pay with my phone")).to_be_focused()
    page.go_forward()
    expect(file).to_be_focused()


#: The controls in view that are too low for a finger.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, summary")]
  .filter((each) => each.checkVisibility() && each.getBoundingClientRect().height < 43.9)
  .map((each) => each.outerHTML)"""


# @scenario report/phone
def test_on_a_phone_every_control_is_high_enough_and_the_section_is_in_view(repo, opened):
    bookshop(repo)
    page = opened("--since", "HEAD~1")
    for hash in crawled(page):
        assert visit(page, hash.removeprefix("#/")).evaluate(SMALL_TARGETS) == [], hash
    expect(visit(page, "process").locator("nav [aria-current=page]")).to_be_in_viewport(ratio=1)


# @scenario report/surfaces
def test_ways_in_are_listed_with_their_stories(repo, opened):
    bookshop(repo).commit(
        {"shop/health.py": "from shop.web import app\n\n# @untraced for monitors\n@app.get('/up')\ndef up(): pass\n"}
    )
    page = opened()
    expect(page.locator(".tile", has_text="Ways in")).to_contain_text("2 of 4have a story")
    assert rows(visit(page, "surfaces"), "Web addresses") == [
        "POST /orders Pay by card · shop/checkout/pay.py:5 ✓ Has a story",
        "POST /points shop/loyalty/points.py:4 ! No story yet",
        "GET /shelves Browse the shelves by subject · shop/catalogue/search.py:10 ✓ Has a story",
        "GET /up shop/health.py:5 – Needs no story",
    ]
    page.get_by_role("button", name="No story yet").click()
    assert titles(page) == ["POST /points web address"]
    assert rows(visit(page, "story/pay"), "Ways in") == ["POST /orders web address"]
    assert titles(visit(page, "search?q=get /shelves")) == ["GET /shelves web address"]

    repo.write({"shop/health.py": "from shop.web import app\n\n# @story gone\n@app.get('/up')\ndef up(): pass\n"})
    page = visit(opened(), "code/shop/health.py")
    assert rows(page, "Pieces of code") == ["up Line 5 · Handles GET /up ! Marked wrongly"]
    assert rows(page, "Ways in") == ["GET /up web address shop/health.py:5 ! No story yet"]


# @scenario report/definitions
def test_a_file_names_its_definitions_and_untraced_code_was_not_asked_for(repo, opened):
    code = """
        # @story pay
        def pay(): charge()
        def charge(): pass
        # @untraced a debugging aid
        def dump(): show()
        def show(): pass
        def extra(): pass
        """
    repo.commit({"specs/a.yaml": "goal: g\nstories: [{id: pay, want: pay by card}]\n", "app.py": code})
    page = opened()
    expect(page.locator(".tile", has_text="Pieces of code")).to_contain_text("2 of 5serve a story or decision")
    assert rows(visit(page, "code/app.py"), "Pieces of code") == [
        "extra Line 7 ✕ Not asked for",
        "pay Line 2 · For: Pay by card ✓ Asked for",
        "charge Line 3 · Used for: Pay by card • Supporting",
        "dump Line 5 · Reason given: a debugging aid ◦ Excused",
        "show Line 6 – Plumbing",
    ]
    assert rows(visit(page, "search?q=charge")) == ["charge app.py:3 · Used for: Pay by card • Supporting"]


# @scenario report/attention-first
def test_goals_with_problems_come_first(repo, opened):
    def spec(goal, story):
        return f"goal: {goal}\nstories: [{story}]\n"

    specs = {
        "specs/a.yaml": spec("Sound", "{id: a, want: w, paths: [a.py]}"),
        "specs/b.yaml": spec("Warned", "{id: b, want: w, paths: [a.py, gone.py]}"),
        "specs/c.yaml": spec("Unread", "{id: c}"),
        "specs/d.yaml": spec("Two gaps", "{id: d, want: w}, {id: e, want: w}"),
    }
    repo.commit({"a.py": "def f(): pass\n", **specs})
    assert rows(opened(), "Goals") == [
        "Two gaps 2 problems · 2 stories: 2 with no code",
        "Unread 1 problem · No stories",
        "Warned 1 problem · 1 story: 1 with code only",
        "Sound 1 story: 1 with code only",
    ]


# @scenario report/copy-all
def test_all_the_problems_that_a_filter_leaves_are_copied(repo, opened):
    stories = [{"id": f"s{n}", "want": "export" if n < 50 else "import"} for n in range(60)]
    repo.commit({"specs/a.yaml": json.dumps({"goal": "Many", "stories": stories})})
    page = visit(opened(), "problems?q=export")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy all 50").click()
    expect(page.locator(".copy-all")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.count("error[gap]") == copied.count("build it") == 50

    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(); }")
    visit(page, "problems/gap").get_by_role("button", name="Copy all 60").click()
    expect(page.locator(".copy-all")).to_contain_text("Selected")
    assert page.evaluate("getSelection().toString()").count("error[gap]") == 60


PROVED = {
    "specs/a.yaml": """
        goal: g
        stories: [{id: pay, want: pay by card}, {id: refund, want: get a refund}]
        scenarios: [{story: pay, id: card, then: it is paid}]
        """,
    "app.py": "# @story pay\ndef pay(): pass\n# @story refund\ndef refund(): pass\n",
    "tests/test_app.py": """
        # @scenario pay/card
        def test_card(): assert pay()
        # @story pay
        def test_owner(): assert pay()
        # @story refund
        def test_refund(): assert refund()
        def test_loose(): assert pay()
        """,
}


def with_results(repo, opened, *, failed="", absent=""):
    cases = ""
    for name in {"card", "owner", "refund", "loose"} - {absent}:
        failure = '<failure message="200 != 403"/>' if name == failed else ""
        cases += f'<testcase classname="tests.test_app" name="test_{name}">{failure}</testcase>'
    repo.write({"../results.xml": f"<testsuite>{cases}</testsuite>"})
    return opened("--results", "../results.xml")


# @scenario report/no-false-all-clear
def test_any_failed_test_shows_on_the_overview(repo, opened):
    repo.commit(PROVED)
    expect(with_results(repo, opened).locator("h1")).to_have_text("Nothing needs attention")

    page = with_results(repo, opened, failed="owner")
    assert rows(page)[0] == f"{FAILING} 1 Pay by card ✕ Must be fixed"
    expect(visit(page, "story/pay").locator(".badges")).to_have_text("✕Test failing")
    assert rows(page, "Tests that fail") == ["test_owner failed: 200 != 403"]

    page = with_results(repo, opened, failed="loose")
    expect(page.locator("h1")).to_have_text("Some tests fail")
    page.get_by_role("link", name="Other tests that fail").click()
    expect(page.locator(".row")).to_have_text("test_loose failed: 200 != 403")

    repo.write({"../results.xml": '<testsuite><testcase classname="gone" name="t"><failure/></testcase></testsuite>'})
    page = opened("--results", "../results.xml")
    expect(page.locator("h1")).to_have_text("Some tests fail")
    expect(page.locator(".attention")).not_to_contain_text("Other tests that fail")

    repo.commit({"gov.yaml": "severity: {failing: off}\n"})
    page = with_results(repo, opened, failed="owner")
    expect(page.locator("h1")).to_have_text("Some tests fail")
    assert rows(page)[0] == "Stories whose tests fail 1 Pay by card ✕ Test failing"


# @scenario report/no-false-all-clear
def test_only_a_test_that_ran_earns_a_tick(repo, opened):
    repo.commit(PROVED)
    for absent, story in (("card", "pay"), ("refund", "refund")):
        page = with_results(repo, opened, absent=absent)
        expect(page.locator(".verdict")).to_have_text("!Nothing must be fixed1 thing is worth a look.")
        expect(visit(page, f"story/{story}").locator(".badges")).to_have_text("!Tests not run")
    expect(visit(opened(), "story/pay").locator(".badges")).to_have_text("•Has code and tests")


def test_suggestions_for_tidying_lead_to_their_records(repo, opened):
    repo.write({"rules/npm.yaml": "text: Always use npm.\n", "rules/no-npm.yaml": "text: Do not use <b>npm</b>.\n"})
    page = opened()
    page.get_by_role("link", name="1 suggestion for tidying the records").click()
    assert titles(page) == ["These say opposite things"]
    page.get_by_role("link", name="Do not use <b>npm</b>.").click()
    expect(page.locator("h1")).to_have_text("Do not use <b>npm</b>.")
