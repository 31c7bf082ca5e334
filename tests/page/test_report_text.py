"""How the report finds and draws what users wrote, in a real browser."""

import json

import report_browser
from report_browser import ODD, crawled, expect, rows, titles, visit

browser, opened = report_browser.browser, report_browser.opened

TEXTS = {
    "redis": "Sessions are cached in Redis.",
    "latest": "Use the latest release.",
    "names": "Call orderTotal, HTTPServer or parse_date from JavaScript.",
    "forms": "Queries stopped after the migration.",
    "not": "Do not plan for us.",
    "note": "Leave a note when using C++.",
    "accents": "Le cafe\u0301 de Zürich",
    "unspaced": "注文の合計を計算する",
}
QUERIES = {
    "redis": ['"redis"', "redis,", "“Redis”", "(redis)", "redi", "caching", "cache", '"cached in"', "redis,session"],
    "names": ["total", "ordertotal", "order_total", "server", "parseDate", "javascript"],
    "forms": ["query", "stop", "stopping", "migrate", "migrations"],
    "note": ["notes", "noted", "c++"],
    "accents": ["café", "CAFE", "zurich"],
    "unspaced": ["合計"],
    None: ["test", '"in cached"', "edis", "redis release", "planes", "(*[\\"],
}


# @scenario report/search
def test_search_finds_words_in_their_other_forms_and_nothing_else(repo, opened):
    repo.commit(
        {f"rules/r{n}.yaml": json.dumps({"text": text}, ensure_ascii=False) for n, text in enumerate(TEXTS.values())}
    )
    page = opened()
    for name, queries in QUERIES.items():
        for query in queries:
            page.get_by_label("Search everything").fill(query)
            found = [link.get_attribute("href") for link in page.locator(".title a").all()]
            assert found == ([f"#/rule/r{list(TEXTS).index(name)}"] if name else []), query
            assert page.locator("mark").count() >= len(found), query


# @scenario report/search
def test_search_shows_what_matched_and_puts_titles_first(repo, opened):
    deep = {"question": "Where do sessions live?", "recommendation": "In the database", "wrong_pattern": "Files"}
    deep["context"] = "Far ahead. " * 40 + "We once cached them. " + "Far behind. " * 40
    plain = {"question": "Which cache?", "recommendation": "None", "wrong_pattern": "Any"}
    repo.commit({"decisions/a.yaml": json.dumps(deep), "decisions/b.yaml": json.dumps(plain)})
    page = visit(opened(), "search?q=caching")
    assert titles(page) == ["Which cache?", "Where do sessions live?"]
    assert page.locator("mark").all_text_contents() == ["cache", "cached"]
    excerpt = page.locator(".row .detail").last.text_content()
    assert excerpt.startswith("Background: …") and "We once cached them" in excerpt and len(excerpt) < 200


# @scenario report/steps
def test_rules_are_found_by_their_steps_and_the_steps_like_those(repo, opened):
    workflow = "version: 1\nsteps: [{name: qa, like: test}, {name: smoke, like: test}]\n"
    rules = {
        "rules/a.yaml": "text: Never send mail.\nsteps: [test]\n",
        "rules/b.yaml": "text: Use the latest release.\n",
        "rules/c.yaml": "text: Try it on staging.\nsteps: [smoke]\n",
        "rules/d.yaml": "text: Keep it small.\nsteps: [implement]\n",
    }
    repo.commit({".gov/workflows/own.yaml": workflow, **rules})
    page = visit(opened(), "rules")
    assert rows(page, "At the smoke step") == ["Never send mail. • Rule", "Try it on staging. • Rule"]
    expect(page.locator("section", has_text="At the test step")).to_contain_text("steps that are like it: lock, qa.")
    for query in ("test", "QA"):
        page.get_by_label("Filter the rules").fill(query)
        assert set(titles(page)) == {"Never send mail."}
    expect(visit(page, "rule/a").locator(".facts").first).to_contain_text("test, lock, qa, smoke")


ADR = """
# Keep **sessions** in Redis

## Context

See [the first try](0001-files.md), [the manual](https://example.com/redis) and ![a chart](https://example.com/c.png).
Each `__init__` and __init__.py stays.

### Load

| Store | Reads |
|---|---|
| Redis | *many* |

3. third
4. fourth

```sh
redis-cli **ping**
```

<script>window.ran = 1</script> <img src=x onerror="window.ran=1"> [x](javascript:ran=1)

## Decision

We use **Redis**:

* for sessions
  * and their locks
* for queues
"""


# @scenario report/markdown
# @scenario report/text-stays-text
def test_imported_markdown_is_drawn_and_html_in_it_stays_text(repo, opened):
    repo.commit({"adr/0001-files.md": "# Use files\n\n## Decision\n\nWe use files.\n", "adr/0002-redis.md": ADR})
    assert repo.gov("import", "adr", "adr").code == 0
    page = visit(opened(), "decisions")
    assert "Keep sessions in Redis Decided: We use Redis: for sessions and their locks · for queues ✓ In force" in rows(
        page
    )
    page.get_by_role("link", name="Keep sessions in Redis").click()
    expect(page.locator(".answer strong")).to_have_text("Redis")
    expect(page.locator(".answer li li")).to_have_text("and their locks")
    expect(page.locator(".passage h4")).to_have_text("Load")
    expect(page.locator("td")).to_have_text(["Redis", "many"])
    expect(page.locator(".passage ol")).to_have_attribute("start", "3")
    expect(page.locator(".passage pre")).to_have_text("redis-cli **ping**")
    background = page.locator("section", has_text="Background")
    expect(background).to_contain_text(
        "See the first try, the manual (https://example.com/redis) and Picture: a chart (https://example.com/c.png). "
        "Each __init__ and __init__.py stays."
    )
    expect(background).to_contain_text('<script>window.ran = 1</script> <img src=x onerror="window.ran=1"> [x](javas')
    page.get_by_role("link", name="the first try").click()
    expect(page.locator("h1")).to_have_text("Use files")
    crawled(page)
    assert page.evaluate("window.ran") is None


# @scenario report/markdown
def test_a_typed_line_is_not_markdown_and_typed_lines_keep_their_breaks(repo, opened):
    typed = "Match *.py and a*b*c in _private_ folders"
    decision = {"question": typed, "recommendation": "One\nTwo\n\n- **three**", "wrong_pattern": ODD}
    repo.commit({"decisions/d.yaml": json.dumps(decision)})
    page = visit(opened(), "decision/d")
    expect(page.locator("h1")).to_have_text(typed)
    assert page.locator(".answer").inner_text().split("\n") == ["One", "Two", "", "three"]


# @scenario report/markdown
def test_a_long_rule_has_a_short_title_and_is_shown_in_full(repo, opened):
    repo.commit({"rules/a.yaml": json.dumps({"text": "Check the code:\n\n```\ncargo fmt\ncargo clippy\n```"})})
    page = visit(opened(), "search?q=clippy")
    assert rows(page) == ["Check the code: ... In full: Check the code: cargo fmt cargo clippy • Rule"]
    assert visit(page, "rule/a").locator(".passage pre").text_content() == "cargo fmt\ncargo clippy"
