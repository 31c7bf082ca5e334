"""The file that `gov report` writes. What a browser makes of it is in test_report_page.py."""

import json
import os
import re
from collections import Counter
from pathlib import Path

import pytest
from report_sample import bookshop


def content(repo, *flags):
    result = repo.gov("report", *flags, "--format", "json")
    assert result.code == 0, result.err
    page = Path(result.json["path"]).read_text(encoding="utf-8")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def states(data):
    stories = [story for goal in data["goals"] for story in goal["stories"]]
    return {each["id"]: each["state"] for story in stories for each in (story, *story["scenarios"])}


# @scenario report/states
def test_states_and_figures_agree_with_the_trace(repo):
    flags = ("--results", "../results.xml")
    data, trace = content(bookshop(repo), *flags), repo.gov("trace", *flags, "--format", "json").json
    assert states(data) == {
        **{"pay": "failing", "pay/card": "passed", "pay/declined": "failing", "gift": "gap"},
        **{"receipt": "passed", "receipt/sent": "passed", "wallet": "planned", "wallet/#1": "waiting"},
        **{"search": "passed", "search/title": "passed", "search/typo": "passed"},
        **{"shelves": "untested", "shelves/sold-out": "untested", "carousel": "retired"},
    }
    assert [{key: value for key, value in each.items() if key != "about"} for each in data["findings"]] == trace[
        "findings"
    ]
    totals = Counter(state for _, pieces in data["files"] for _, _, state, _, _ in pieces)
    assert totals == {key: trace["summary"][key] for key in ("direct", "inherited", "baselined", "drift")}
    assert totals == {"direct": 6, "inherited": 4, "baselined": 3, "drift": 2}
    assert "passed" not in states(content(repo)).values()
    repo.write({"../results.xml": "<testsuite><testcase classname='tests.test_shop' name='test_title'/></testsuite>"})
    partly = states(content(repo, *flags))
    assert (partly["search"], partly["search/title"], partly["search/typo"]) == ("unreported", "passed", "unreported")


def test_workspaces_and_goals_that_share_an_id_keep_their_own_addresses(repo):
    def spec(story):
        return f"goal: g\nstories: [{{id: {story}, want: w}}]\n"

    files = {"specs/a.yaml": spec("x"), "specs/old/a.yaml": spec("y"), "apps/shop/specs/a.yaml": spec("x")}
    data = content(repo.commit({"gov.yaml": "workspaces: [apps/*]\n", **files}))
    assert sorted(goal["id"] for goal in data["goals"]) == ["a", "a~2", "shop:a"]
    assert sorted(finding["about"][1] for finding in data["findings"]) == ["shop:x", "x", "y"]


# @scenario report/no-litter
def test_the_default_file_is_out_of_the_way(repo):
    repo.commit({"report.html": "mine"})
    for _ in range(2):
        assert repo.gov("report").out.splitlines()[-1] == (repo.root / ".git/gov/report.html").as_uri()
    assert repo.git("status", "--porcelain", "--ignored") == ""


def test_outside_git_it_goes_to_a_temporary_folder(repo, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / "plain").mkdir()
    path = Path(repo.gov("report", "--format", "json", cwd="../plain").json["path"])
    assert path.is_file() and path.parent.parent == tmp_path and not os.listdir(tmp_path / "plain")


# @scenario report/no-overwriting
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("index.html", "is not a report"),
        ("site", "is a folder"),
        ("new/", "is a folder"),
        ("index.html/x", "cannot write"),
    ],
)
def test_only_a_report_is_replaced(repo, name, cause):
    repo.commit({"index.html": "<p>mine</p>", "site/a.txt": "a"})
    result = repo.gov("report", "-o", name)
    assert result.code == 1 and cause in result.err
    assert repo.git("status", "--porcelain") == ""


def test_a_named_file_is_made_and_made_again(repo):
    repo.commit({"site/a.txt": "a"})
    assert [repo.gov("report", "-o", "out/r.html", cwd="site").code for _ in range(2)] == [0, 0]
    assert os.listdir(repo.root / "site/out") == ["r.html"]
    printed = repo.gov_process("report", "-o", "-").out
    assert printed.startswith("<!doctype html>") and printed.endswith("</html>\n")
