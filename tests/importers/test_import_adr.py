import os

import pytest

from governance.importers.front_matter import split_front_matter
from governance.yamlio.reading import parse

MADR = """\
# Store sessions

## Context and Problem Statement

Sessions vanish on restart.

## Considered Options

* Use Redis
* Use Redis Cluster
* Signed cookies

## Decision Outcome

Chosen option: "Use Redis", because we run it already.

### Consequences

* Bad, because it needs a backup

## Pros and Cons of the Options

### Use Redis

* Good, because it is quick

### Cookies, signed

State stays in the browser.

* Good, because no server is needed
* Bad, because they cannot be revoked
  * not even on logout
"""


def nygard(title, status="Accepted", more=""):
    return f"# {title}\n\nDate: 2020-01-02\n\n## Status\n\n{status}\n\n## Decision\n\nDo it.\n\n{more}\n"


def imported(repo, files, *flags, path="adr"):
    result = repo.write(files).gov("import", "adr", path, "--format", "json", *flags)
    assert result.code == 0, result.err
    return result.json


def decisions(repo):
    assert repo.findings(command="check") == []
    return {file.stem: parse(file.read_bytes())[0] for file in (repo.root / "decisions").iterdir()}


def notes(result, name="unmapped"):
    return [f"{note['source']}: {note['message']}" for note in result[name]]


# @scenario import-adr/options
@pytest.mark.parametrize(
    "text",
    [
        "---\nstatus: { accepted }\ndate: 2021-03-04\ntags: [web, state]\n---\n" + MADR,
        MADR.replace("\n\n", "\n\n* Status: accepted\n* Date: 2021-03-04\n* Tags: web, state\n\n", 1),
        MADR.replace("\n\n", "\n\n- Status: accepted <!-- optional -->\n- Date: 2021-03-04\n- Tags: web, state\n\n", 1),
    ],
)
def test_madr(repo, text):
    result = imported(repo, {"adr/0001-sessions.md": text.replace("\n", "\r\n").encode("utf-8-sig")})
    assert result["summary"] == {"files": 1, "created": 1, "existing": 0, "skipped": 0, "unmapped": 0}
    record = decisions(repo)["store-sessions"]
    context = record.pop("context")
    assert context.startswith("## Context and Problem Statement\n\nSessions vanish")
    assert "it needs a backup" in context and "it is quick" in context and "revoked" not in context
    assert record == {
        "question": "Store sessions",
        "recommendation": 'Chosen option: "Use Redis", because we run it already.',
        "wrong_pattern": [
            {"approach": "Use Redis Cluster"},
            {
                "approach": "Cookies, signed\n\nState stays in the browser.",
                "seemed_right": "* Good, because no server is needed",
                "why_wrong": "* Bad, because they cannot be revoked\n  * not even on logout",
            },
        ],
        "status": "active",
        "date": "2021-03-04",
        "tags": ["web", "state"],
        "source": "adr/0001-sessions.md",
    }


@pytest.mark.parametrize(
    ("choice", "refused"),
    [
        ('a mix of "Use Redis" and "Signed cookies"', ["Use Redis Cluster"]),
        ("**Redis Cluster**", ["Use Redis", "Cookies, signed"]),
        ("Option 3", ["Use Redis", "Use Redis Cluster"]),
        ("something else", []),
    ],
)
def test_ways_to_name_the_choice(repo, choice, refused):
    result = imported(repo, {"adr/1.md": MADR.replace('"Use Redis"', choice)})
    patterns = decisions(repo)["store-sessions"].get("wrong_pattern", [])
    assert [each["approach"].split("\n")[0] for each in patterns] == refused
    assert len(notes(result)) == (0 if refused else 1)


def test_alternatives(repo):
    listed = "## Alternatives\n\nWe considered these:\n\n- Polling is simple, but it is slow.\n- Webhooks"
    imported(
        repo,
        {
            "adr/1.md": nygard("1. Listed", more=listed),
            "adr/2.md": nygard("2. Headed", more="## Alternatives\n\n### Cron\n\nPros:\n\n- old\n\nCons:\n\n- coarse"),
            "adr/3.md": nygard("3. Nothing", more="## Alternatives\n\nNone."),
            "adr/4.md": nygard("4. Refused", "Rejected", listed),
        },
    )
    assert {id: record.get("wrong_pattern") for id, record in decisions(repo).items()} == {
        "listed": [{"approach": "Polling is simple", "why_wrong": "but it is slow."}, {"approach": "Webhooks"}],
        "headed": [{"approach": "Cron", "seemed_right": "Pros:\n\n- old", "why_wrong": "Cons:\n\n- coarse"}],
        "nothing": None,
        "refused": None,
    }


# @scenario import-adr/keeps-text
def test_other_text_goes_into_the_context(repo):
    more = "Notes\n-----\n\n```sh\n# Decision\nrun: it\n```\n\n[ref]: https://example.com"
    text = "---\nowner: *ops\n---\n" + nygard("1. Keep", "Accepted by vote", more).replace("2020-01-02", "03/04/2020")
    result = imported(repo, {"adr/1.md": text})
    assert notes(result) == ["adr/1.md: unclear date `03/04/2020`: it is in `context`"]
    assert decisions(repo)["keep"]["context"] == (
        "## Notes\n\n```sh\n# Decision\nrun: it\n```\n\n[ref]: https://example.com\n\n"
        "## Status\n\nAccepted by vote\n\n## About this record\n\nDate: 03/04/2020\n\nowner: *ops"
    )


def test_statuses(repo):
    expected = {
        "": "active",
        "Accepted (lazy consensus) & implemented": "active",
        "Partly superseded": "active",
        "Partially superseded by [0](0.md)": "active",
        "Accepted\n\nAmended by [0](0.md)": "active",
        "Accepted, to be superseded by [0](0.md)": "active",
        "Proposed, not implemented yet": "proposed",
        "Pending": "proposed",
        "Purple": "proposed",
        "Rejected (too slow)": "rejected",
        "Deprecated": "deprecated",
        "Accepted\n\nSuperseded by [Gone](99-gone.md)": "deprecated",
    }
    imported(repo, {f"adr/{n}.md": nygard(f"Case {n}", status) for n, status in enumerate(expected)})
    found = decisions(repo)
    assert {status: found[f"case-{n}"]["status"] for n, status in enumerate(expected)} == expected
    assert found["case-11"]["reason"] == "Superseded by [Gone](99-gone.md)"


# @scenario import-adr/supersession
@pytest.mark.parametrize(
    ("old", "new", "successor"),
    [
        ("Superceded by [2. New](0002-new.md)", "Accepted", "new"),
        ("superseded by ADR-0002", "Accepted", "new"),
        ("Superseded by [ADR-2](0002-renamed.md)", "Accepted", "new"),
        ("Accepted", "Accepted\n\nSupercedes [1. Old](0001-old.md)", "new"),
        ("Accepted", "accepted; supersedes ADR-0001", "new"),
        ("Accepted", "Accepted\n\n## Links\n\n- Supersedes [Old](./0001-old.md)", "new"),
        ("Accepted", "Accepted\n\nThis ADR in part supersedes [1](0001-old.md).", None),
        ("Accepted", "Proposed\n\nSupersedes [1](0001-old.md)", None),
        ("Accepted\n\n## Context\n\nThe ranges were superseded by [2](0002-new.md).", "Accepted", None),
        ("Accepted\n\n## Context\n\nThis decision replaces 2 servers.", "Accepted", None),
    ],
)
def test_supersession(repo, old, new, successor):
    imported(repo, {"adr/0001-old.md": nygard("1. Old", old), "adr/0002-new.md": nygard("2. New", new)})
    found = decisions(repo)
    assert found["old"].get("superseded_by") == successor
    assert found["old"]["status"] == ("deprecated" if successor else "active")
    assert found["new"]["status"] != "deprecated"


def test_a_loop_is_cut(repo):
    files = {"adr/1.md": nygard("A", "Superseded by ADR-2"), "adr/2.md": nygard("B", "Superseded by ADR-1")}
    assert notes(imported(repo, files)) == ["adr/2.md: not linked to its successor adr/1.md: that would make a loop"]
    assert {id: record.get("superseded_by") for id, record in decisions(repo).items()} == {"a": "b", "b": None}


# @scenario import-safely/again
@pytest.mark.parametrize("edit", ["# mine\n", "broken: [\n"])
def test_a_second_import_changes_nothing(repo, edit):
    imported(repo, {"adr/1.md": nygard("One")})
    repo.write({"decisions/mine.yaml": repo.read("decisions/one.yaml") + edit, "decisions/one.yaml": None})
    before = repo.contents()
    result = imported(repo, {}, path="./adr/1.md")
    assert (result["created"], [each["id"] for each in result["existing"]]) == ([], ["mine"])
    assert repo.contents() == before


def test_a_later_successor_is_reported(repo):
    imported(repo, {"adr/1.md": nygard("One")})
    assert notes(imported(repo, {"adr/2.md": nygard("Two", "Supersedes ADR-1")})) == [
        "adr/1.md: decisions/one.yaml is left as it is: give it `superseded_by: two` and `status: deprecated`"
    ]
    assert decisions(repo)["one"]["status"] == "active"


def test_ids_are_free_and_stay_in_their_folder(repo):
    repo.write({"decisions/Same.yaml": "question: q\nrecommendation: r\nwrong_pattern: w\n"})
    titles = ["Same", "same", "../../up", "???", "CON"]
    imported(repo, {f"adr/{n}.md": nygard(title) for n, title in enumerate(titles)})
    assert sorted(decisions(repo)) == ["Same", "con-2", "decision", "same-2", "same-3", "up"]


def test_skipped_files_and_dry_run(repo):
    files = {"adr/README.md": "# Log\n\nAll of them.", "adr/000-template.md": nygard("T"), "adr/a.png": b"\0"}
    before = repo.write({**files, "adr/1-html-template.md": nygard("Pages")}).contents()
    assert repo.gov("import", "adr", "adr", "--dry-run").out.splitlines() == [
        "would create decisions/pages.yaml",
        "skipped adr/000-template.md: a template",
        "skipped adr/README.md: an index",
        "skipped adr/a.png: not a .md or .markdown or .mdx file",
        "4 files: would create 1 record, 0 imported before, 3 skipped; nothing was written",
    ]
    assert repo.contents() == before


def test_an_outside_file_into_a_workspace(repo, tmp_path):
    outside = tmp_path / "20200506-one.md"
    outside.write_text("# One\n\n## Decision\n\nYes.")
    files = {"gov.yaml": "workspaces: [apps/*]\n", "apps/shop/a.txt": "a"}
    assert imported(repo, files, "--workspace", "shop", path=outside)["created"] == [
        {"id": "shop:one", "path": "apps/shop/decisions/one.yaml", "source": os.path.realpath(outside)}
    ]
    assert 'date: "2020-05-06"' in repo.read("apps/shop/decisions/one.yaml")


# @scenario import-safely/all-or-nothing
def test_one_unwritable_record_stops_them_all(repo):
    repo.write({"adr/1.md": nygard("One"), "adr/2.md": nygard("Two"), "decisions/two.yaml/keep": "x"})
    before = repo.contents()
    result = repo.gov("import", "adr", "adr")
    assert result.code == 1 and "decisions/two.yaml" in result.err
    assert repo.contents() == before


@pytest.mark.parametrize(
    ("kind", "path", "code", "message"),
    [("adrs", ".", 2, "`adr`"), ("adr", "gone", 2, "does not exist"), ("adr", "README.md", 1, "an index")],
)
def test_bad_requests(repo, kind, path, code, message):
    result = repo.write({"README.md": "# Hello\n\nThere."}).gov("import", kind, path)
    assert result.code == code and message in result.err


def test_front_matter_need_not_be_yaml():
    fields, rest = split_front_matter("---\nglobs: *.{ts,tsx}, src/**\ntags:\n  - a\n  - 'b'\n---\nText")
    assert (fields["globs"].items(), fields["tags"].items(), rest) == (["*.{ts,tsx}", "src/**"], ["a", "b"], "Text")


def test_a_cramped_title_and_grouped_options(repo):
    text = "#7. Export\n\n## Options\n\n* Out:\n  * CSV\n  * XML\n* In:\n  * JSON\n\n## Decision\n\nCSV out."
    assert notes(imported(repo, {"adr/7.md": text})) == [
        "adr/7.md: cannot tell which option was chosen: the options are in `context`"
    ]
    assert "wrong_pattern" not in decisions(repo)["export"]
