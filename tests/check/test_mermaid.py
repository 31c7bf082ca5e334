"""`gov trace --format mermaid`, and `--goal`."""

import json
import re

import pytest
from report_sample import bookshop


def labels(chart):
    return re.findall(r'n\d+\["(.*)"\]$', chart, re.MULTILINE)


# @scenario mermaid/one-story
def test_a_story(repo):
    result = bookshop(repo).gov("trace", "--format", "mermaid", "--story", "pay", "--results", "../results.xml")
    assert result.code == 1
    assert result.out.splitlines() == [
        "```mermaid",
        "flowchart LR",
        '  n0["<b>Goal</b><br>Customers can buy a book in under a minute"]',
        '  n0 --> n1["<b>Story: pay</b><br>pay by card<br><b>Test failing</b>"]',
        '  n1 --> n2["<b>Scenario: declined</b><br>the basket keeps its books<br><b>Test failing</b>"]',
        '  n2 --> n3["<b>Test: test#95;declined</b><br>tests/test#95;shop.py"]',
        '  n1 --> n4["<b>Scenario: card</b><br>the order is placed, and the basket is emptied<br><b>Test passes</b>"]',
        '  n4 --> n5["<b>Test: test#95;card</b><br>tests/test#95;shop.py"]',
        '  n1 --> n6["<b>Code: pay</b><br>shop/checkout/pay.py"]',
        "  classDef bad stroke:#d1453b,stroke-width:3px",
        "  class n1,n2 bad",
        "  classDef good stroke:#2e9160,stroke-width:3px",
        "  class n4 good",
        "```",
        "",
        "gov trace: 2 errors, 0 warnings",
    ]


# @scenario mermaid/one-goal
def test_a_goal(repo):
    result = bookshop(repo).gov("trace", "--format", "mermaid", "--goal", "Finding")
    assert (result.code, re.findall(r"Story: (\w+)", result.out)) == (0, ["shelves", "search", "carousel"])
    assert repo.findings("--goal", "finding") == ["warning untested specs/finding.yaml shelves/sold-out"]
    typo = repo.gov("trace", "--goal", "findng")
    assert typo.code == 1 and "did you mean `finding`?" in typo.err


# @scenario mermaid/text-stays-text
@pytest.mark.parametrize(
    "text",
    [
        '"] --> x["<img src=x onerror=a()>',
        "``` %%{init: {}}%% $$x$$ fa:fa-car #35; &lt; *a*",
        "direction TB www.a.b c:\\new",
    ],
)
def test_text_stays_text(repo, text):
    repo.commit({"specs/a.yaml": json.dumps({"goal": text, "stories": [{"id": "a", "want": "w"}]})})
    written = labels(repo.gov("trace", "--format", "mermaid").out)[0].removeprefix("<b>Goal</b><br>")
    assert re.fullmatch(r"(#\d+;|[a-zA-Z0-9 .-])+", written) and not re.search(r"direction |www\.", written)
    decoded = re.sub(r"#(\d+);", lambda found: chr(int(found[1])), written)
    assert decoded.replace("\u200b", "") == text and not re.search(r"\$\$|:fa-|\\n", decoded)


# @scenario mermaid/bounded
@pytest.mark.parametrize(
    ("flags", "want", "most"),
    [((), "w", 50), (("--all",), "w", 400), (("--all",), "😀" * 80, 70)],
    ids=["plain", "all", "long"],
)
def test_a_large_goal_is_cut_and_counted(repo, flags, want, most):
    stories = [{"id": f"s{n}", "want": want, "status": "planned"} for n in range(600)] + [{"id": "gap", "want": "w"}]
    repo.commit({"specs/a.yaml": json.dumps({"goal": "g", "stories": stories}, ensure_ascii=False)})
    chart = repo.gov("trace", "--format", "mermaid", "--goal", "a", *flags).out
    _, *drawn, rest = labels(chart)
    assert most - 20 < len(drawn) <= most - 2 and len(chart) < 50_000 and "Story: gap" in drawn[0]
    assert rest == f"<b>and {601 - len(drawn)} more stories</b><br>{601 - len(drawn)} planned"


def test_a_story_with_too_many_files(repo):
    spec = "goal: g\nstories: [{id: a, want: w, paths: [site/]}]\n"
    repo.commit({"specs/a.yaml": spec} | {f"site/{n}.html": "x" for n in range(70)})
    drawn = labels(repo.gov("trace", "--format", "mermaid", "--story", "a").out)
    assert (len(drawn), drawn[-1]) == (23, "<b>and 50 more code links</b>")
