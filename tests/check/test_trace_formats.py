"""`gov trace --story`, and the formats for CI."""

import json
import os
import re
from pathlib import Path
from urllib.parse import unquote

import jsonschema
import pytest
from markdown_it import MarkdownIt
from samples import links, spec

from governance.check.render.formats import EXPORTS

ODD = "` <b>x</b> [a](b) {0} @all 100%0A ##[error]x \x1b[2J\r::error::x\n::error::x\n```\n# x\n````\n<i>"
ODD_PATH = "a b,#%[é]`.py" if os.name == "nt" else "a b,#%[é]`\n::error::<b>.py"


@pytest.fixture
def odd(repo):
    """An error, a warning and a note, with every kind of markup in what users wrote."""
    rule = {"text": ODD, "why": ODD, "detect": [{"regex": "eval"}]}
    goal = {"goal": ODD, "stories": [{"id": "faq", "want": "x"}]}
    files = {"specs/a.yaml": json.dumps(goal), "rules/r.yaml": json.dumps(rule), "x.hs": "main = 1\n"}
    repo.commit({**files, "0.py": b"\0\1\2" * 9, ODD_PATH: "# @story faq\ndef f(): eval('1')\n"})
    assert repo.findings() == [f"error rule-violation {ODD_PATH} r", "warning unparsed 0.py 0.py"]
    return repo


def export(repo, format, *flags, code=1):
    result = repo.gov("trace", "--format", format, *flags)
    assert (result.code, result.err) == (code, "")
    assert not re.search(r"[\r\x1b]|##\[", result.out)
    return result.out


def test_sarif_has_what_code_scanning_needs(odd):
    (run,) = json.loads(export(odd, "sarif"))["runs"]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    found = []
    for result in run["results"]:
        place = result["locations"][0]["physicalLocation"]
        uri = place["artifactLocation"]["uri"]
        assert re.fullmatch(r"[\w./%-]+", uri, re.ASCII)
        assert all(rules[result["ruleId"]][key]["text"] for key in ("shortDescription", "fullDescription", "help"))
        found.append((result["level"], result["ruleId"], unquote(uri), place["region"]["startLine"]))
    assert found == [("error", "rule-violation", ODD_PATH, 2), ("warning", "unparsed", "0.py", 1)]
    assert r"\[a\](b) {{0}}" in run["results"][0]["message"]["text"]
    (note,) = run["invocations"][0]["toolExecutionNotifications"]
    assert "1 .hs" in note["message"]["text"]


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="needs a copy of the schema: see CONTRIBUTING.md")
def test_sarif_meets_its_schema(odd):
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes())
    log = json.loads(export(odd, "sarif"))
    jsonschema.validate(log, schema)
    odd.commit({ODD_PATH: None, "0.py": None, "x.hs": None, "specs/a.yaml": None})
    jsonschema.validate(json.loads(export(odd, "sarif", code=0)), schema)
    log["runs"][0]["results"][0]["level"] = "fatal"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(log, schema)


# @scenario ci-formats/text-stays-text
def test_github_gets_one_command_for_each_finding(odd):
    *commands, coverage, tally = export(odd, "github").splitlines()
    parts = [re.fullmatch(r"::(\w+) (.*?)::(.*)", command).groups() for command in commands]
    assert [name for name, _, _ in parts] == ["error", "warning", "notice"]
    properties = {name: unquote(value) for name, value in (pair.split("=") for pair in parts[0][1].split(","))}
    assert properties.pop("file").replace(": :", "::") == ODD_PATH
    assert properties == {"line": "2", "col": "10", "title": "gov rule-violation"}
    assert "100%0A" in unquote(parts[0][2])
    assert (coverage, tally) == ("1 definition: 1 direct", "1 error, 1 warning")


# @scenario ci-formats/text-stays-text
def test_markdown_keeps_what_users_wrote_in_code(odd):
    page = export(odd, "markdown")
    assert not re.search(r"^\s*::", page, re.MULTILINE)
    blocks = MarkdownIt("commonmark").enable("table").parse(page)
    inline = [child for block in blocks for child in block.children or ()]
    assert [token.content for token in inline if token.type == "text" and token.content] == [
        "gov trace: 1 error, 1 warning",
        ": 1/1 stories have code",
        "1 definition: 1 direct",
        "Note: ",
        *("error", " rule-violation at "),
        *("warning", " unparsed at "),
    ]
    assert {token.type for token in inline} == {"text", "code_inline", "strong_open", "strong_close"}
    assert [("<b>x</b>" in block.content) for block in blocks if block.type == "fence"] == [True, False]


@pytest.mark.parametrize(("format", "rest"), [("github", 10), ("markdown", 160)])
def test_a_flood_is_counted(repo, format, rest):
    repo.commit({"a.py": "".join(f"def f{n}(): pass\n" for n in range(210))})
    assert f"and {rest} more findings" in export(repo, format)
    assert export(repo, format).count("serves no story") == 210 - rest
    assert export(repo, format, "--all").count("serves no story") == 210


@pytest.mark.parametrize("format", EXPORTS)
def test_a_clean_trace_passes_in_every_format(repo, format):
    assert re.search(r'no findings|"results": \[\]', export(repo.commit(), format, code=0))


def test_an_unknown_format_gets_a_hint(repo):
    result = repo.gov("trace", "--format", "serif")
    assert (result.code, result.out) == (2, "") and "did you mean `sarif`?" in result.err


@pytest.fixture
def shop(repo):
    scenarios = "scenarios:\n  - {id: pays, story: cart, given: a, when: b, then: c}\n"
    return repo.commit(
        {
            "specs/a.yaml": spec("faq", "cart", "search") + scenarios,
            "faq.py": "# @story faq\ndef faq(): pass\n",
            "cart.py": "# @story cart\ndef cart(): pass\ndef spare(): pass\n",
            "other.py": "def search(): pass\n",
            "test_cart.py": "# @scenario cart/pais\ndef test_it(): pass\n",
        }
    )


# @scenario one-story/rest-is-counted
def test_story_narrows_stories_links_and_findings(shop):
    gap = ["error gap specs/a.yaml search"]
    cart = [
        "error drift cart.py spare",
        "error unknown-id test_cart.py cart/pais",
        "warning untested specs/a.yaml cart/pays",
    ]
    assert shop.findings("--story", "search") == gap
    assert shop.findings("--story", "CART") == cart
    assert shop.findings("--story", "cart", "--story", "search", "--story", "cart") == sorted(cart + gap)
    assert shop.findings("--story", "faq") == []
    assert links(shop, "--story", "faq") == ["faq faq.py:1 faq code"]
    text = shop.gov("trace", "--story", "faq").out
    assert "1/1 stories have code" in text and "note: --story left out 4 errors, 1 warning" in text


def test_an_unknown_story_gets_a_hint(shop):
    result = shop.gov("trace", "--story", "faq", "--story", "serch")
    assert (result.code, result.out) == (1, "")
    assert "no story is named `serch`" in result.err and "did you mean `search`?" in result.err


@pytest.mark.parametrize("branches", ["--single-branch", "--no-single-branch"])
def test_since_in_a_shallow_clone_names_the_cure(repo, tmp_path, branches):
    repo.commit().git("switch", "-q", "-c", "topic")
    repo.commit().git("clone", "-q", "--depth=1", branches, repo.root.as_uri(), str(tmp_path / "shallow"))
    result = repo.gov("trace", "--since", "origin/main", "--format", "github", cwd="../shallow")
    assert (result.code, result.out) == (2, "")
    assert "git fetch --unshallow" in result.err and "fetch-depth: 0" in result.err


def test_errors_come_first_and_what_github_hides_is_said(repo):
    repo.commit({"a.py": "def (", "z.py": "".join(f"def f{n}(): pass\n" for n in range(11))})
    lines = export(repo, "github").splitlines()
    assert [line.split()[0] for line in lines[:12]] == ["::error"] * 11 + ["::warning"]
    assert lines[12] == "::notice title=gov::GitHub annotates the first 10 errors; this step's log has 11"
    [run] = json.loads(export(repo, "sarif"))["runs"]
    assert [result["level"] for result in run["results"]] == ["error"] * 11 + ["warning"]
