"""The report in a real browser."""

import json
import shutil

import pytest
from report_sample import bookshop

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")
playwright = pytest.importorskip("playwright.sync_api", reason="the dev extra is not installed")
expect = playwright.expect

ODD = '</script><!-- <img src=x onerror="window.ran=1"> {{ script }} a\u2028b [x](javascript:ran=1) &lt;'


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def opened(browser, repo):
    """Opens the repository's report. Any error, breach of the policy or request for another file fails the test."""
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text))

    def open_report(*flags):
        url = repo.gov("report", *flags, "--format", "json").json["url"]
        page.on("request", lambda request: request.url.partition("#")[0] == url or faults.append(request.url))
        page.goto(url)
        return page

    yield open_report
    page.close()
    assert faults == []


#: Follows every link from the overview on. Gives each address's text, and those too wide for the window.
CRAWL = """async () => {
  const texts = {}, wide = [], todo = new Set(["#/search?q=e"]);
  for (const hash of todo) {
    await new Promise((done) => { addEventListener("hashchange", done, {once: true}); location.hash = hash; });
    texts[hash] = document.querySelector("main").textContent;
    if (document.documentElement.scrollWidth > innerWidth || document.querySelector("img")) wide.push(hash);
    for (const link of document.links) todo.add(link.getAttribute("href"));
    if ([...todo].some((each) => !each.startsWith("#/"))) throw new Error("a link leads out of the page");
  }
  return [texts, wide];
}"""


# @scenario report/attention-first
def test_it_opens_on_problems_and_every_link_leads_somewhere(repo, opened):
    bookshop(repo)
    page = opened("--results", "../results.xml")
    expect(page.locator("h1")).to_have_text("6 problems must be fixed")
    assert page.locator(".attention .title").all_text_contents() == [
        "Scenarios whose test fails 1",
        "Stories with no code 1",
        "Code that goes against a decision 1",
        "Code that nobody asked for 2",
        "Copied code 1",
        "Scenarios that no test has checked 1",
    ]
    page.set_viewport_size({"width": 340, "height": 700})
    texts, wide = page.evaluate(CRAWL)
    assert wide == []
    faults = ("not in this report", "undefined", "NaN", "[object", "null")
    assert [hash for hash, text in texts.items() if any(fault in text for fault in faults)] == []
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
