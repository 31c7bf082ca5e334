"""Opens a repository's report in a real browser."""

import shutil

import pytest

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
playwright = pytest.importorskip("playwright.sync_api", reason="the dev extra is not installed")
expect = playwright.expect

ODD = '</script><!-- <img src=x onerror="window.ran=1"> {{ script }} a\u2028b [x](javascript:ran=1) &lt;'

#: Follows every link from the overview on. Gives each address's text, and those too wide for the window.
CRAWL = """async () => {
  const texts = {}, wide = [], todo = new Set(["#/search?q=a"]);
  for (const hash of todo) {
    await new Promise((done) => { addEventListener("hashchange", done, {once: true}); location.hash = hash; });
    texts[hash] = document.querySelector("main").textContent;
    if (document.documentElement.scrollWidth > innerWidth || document.querySelector("img")) wide.push(hash);
    for (const link of document.links) todo.add(link.getAttribute("href"));
    if ([...todo].some((each) => !each.startsWith("#/"))) throw new Error("a link leads out of the page");
  }
  return [texts, wide];
}"""


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("no chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def opened(browser, repo):
    """Opens the repository's report. Any error, breach of the policy or request for another file fails the test."""
    # Far from UTC, so that a date in the wrong zone shows.
    page, faults = browser.new_page(timezone_id="Pacific/Honolulu"), []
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


def visit(page, address):
    """Goes to an address such as `story/pay`, and returns once it is drawn."""
    page.evaluate(
        """(hash) => location.hash === hash || new Promise((done) => {
          addEventListener("hashchange", () => done(), {once: true});
          location.hash = hash;
        })""",
        f"#/{address}",
    )
    return page


def rows(page, section=None):
    """The text of each row, with one space between its lines. `section` is how a heading above them begins."""
    within = page.locator(f'section:has(> h2:text-matches("^{section}"))' if section else "main")
    return [" ".join(text.split()) for text in within.locator(".row").all_inner_texts()]


def titles(page):
    return page.locator(".row .title").all_text_contents()


def crawled(page):
    """The text of every view on a phone, once it is seen that each fits and holds no sign of a fault."""
    page.set_viewport_size({"width": 340, "height": 700})
    texts, wide = page.evaluate(CRAWL)
    assert wide == []
    faults = ("not in this report", "undefined", "NaN", "[object", "null", "false")
    assert [hash for hash, text in texts.items() if any(fault in text for fault in faults)] == []
    return texts
