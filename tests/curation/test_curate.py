"""`gov curate`, through the real command."""

import json
import time

import pytest

from governance.session import journal


def rules(*texts, **fields):
    return {f"rules/r{number}.yaml": json.dumps({"text": text, **fields}) for number, text in enumerate(texts)}


def decision(question, recommendation, wrong, **fields):
    record = {"question": question, "recommendation": recommendation, "wrong_pattern": wrong, "searched": []}
    return json.dumps(record | fields)


def curate(repo, *flags):
    result = repo.gov("curate", *flags, "--format", "json")
    assert result.code == 0, result.err
    return result.json


def items(repo):
    return sorted(f"{item['kind']} {' '.join(sorted(item['ids']))}" for item in curate(repo)["items"])


@pytest.fixture(autouse=True)
def _by_words(repo):
    repo.write({"gov.yaml": "search: {mode: lexical}\n"})


# @scenario curate/opposites
@pytest.mark.parametrize(
    "texts",
    [
        ("Always use npm.", "Do not use npm."),
        ("Use npm to install dependencies.", "Never use npm; use pnpm."),
        ("Install packages with Yarn.", "Install packages with pnpm."),
        ("Indent with tabs.", "Indent with spaces."),
        ("Keep lines under 100 characters.", "Keep lines under 80 characters."),
        ("Prefer interfaces over type aliases.", "Prefer type aliases over interfaces."),
        ("Mock the database in unit tests.", "The database must not be mocked in unit tests."),
        ("Never use MD5, SHA1 or DES.", "Hash passwords with SHA1."),
        ("No global variables.", "Keep shared state in global variables."),
        ("Never:\n- commit generated files\n- push to main", "Always commit generated files."),
        ("`compass.yaml` holds secrets. Do not commit it.", "Check `compass.yaml` into git."),
        ("Type hints are required.", "Type annotations are optional."),
        ("Prefer `for...of` loops over `.forEach()`.", "We don't write `for...of` loops."),
        ("Return data from loaders, don't use `json()`.", "Loaders wrap their result in `json()`."),
        ("Track web analytics with Plausible.", "Use Matomo to track web analytics."),
        ("Shared types live in `packages/common`.", "Put shared types in `web/src/model`."),
        ("Support Python 3.9.", "Use Python 3.12."),
        ("Verwende immer npm für die Pakete.", "Verwende niemals npm für die Pakete."),
    ],
)
def test_opposites(repo, texts):
    assert items(repo.write(rules(*texts))) == ["contradiction r0 r1"]
    (item,) = curate(repo)["items"]
    assert texts[1].split(";")[0].rstrip(".") in item["message"] and "rules/r1.yaml" in item["help"]


@pytest.mark.parametrize(
    "texts",
    [
        ("Use pnpm.", "Do not use npm."),
        ("Use camelCase for variables.", "Use PascalCase for classes."),
        ("Never commit without running the tests.", "Commit small steps."),
        ("Prefer components over partials.", "Put shared partials in `app/views/shared/`."),
        ("Test behaviour, not implementation.", "Every strategy must implement the whole interface."),
        ("Run the linter before every commit.", "Run the tests before every commit."),
        ("Use `Current.user`, never `current_user`.", "Load the family through `Current.user`."),
        ("Never call `useSWR` inside a loop.", "Fetch single resources with `useSWR`."),
        ("Never mock the database in integration tests.", "Unit tests may mock the database."),
        ("Avoid circular imports.", "Fix circular imports by moving the shared code."),
        ("Use Redis for caching.", "Use Sidekiq for background jobs."),
        ("Only use GET and POST, do not use any other methods.", "Document the methods that you use."),
        ("Run `pnpm install`.", "After a merge, run `pnpm install`."),
        ("Use the Stripe SDK.", "Add tests when the logic can run without Stripe."),
        ("Use template literals over concatenation.", "Avoid concatenation in loops."),
        ("Update the docs.", 'End each plan with a summary, or with "No docs needed".'),
        ("Never push to main.", "Create a branch from main for each change, and open a pull request."),
    ],
)
def test_what_only_shares_words(repo, texts):
    assert items(repo.write(rules(*texts))) == []


@pytest.mark.parametrize(
    ("first", "second", "meet"),
    [
        ({"paths": ["web/"]}, {"paths": ["api/"]}, False),
        ({"paths": ["web/"]}, {"paths": ["*.ts"]}, True),
        ({"paths": ["web/"]}, {}, True),
        ({"steps": ["test"]}, {"steps": ["review"]}, False),
    ],
)
def test_only_records_whose_scopes_meet(repo, first, second, meet):
    records = {
        "rules/a.yaml": {"text": "Always use npm."} | first,
        "rules/b.yaml": {"text": "Do not use npm."} | second,
    }
    repo.write({path: json.dumps(record) for path, record in records.items()} | {"web/a.ts": "", "api/a.py": ""})
    assert items(repo) == ["contradiction a b"] * meet


def test_decisions(repo):
    repo.write(
        {
            "decisions/sessions.yaml": decision("Where are sessions stored?", "In Redis", "In signed cookies"),
            "decisions/login.yaml": decision("How is a session kept?", "In signed cookies", "In the database"),
            "decisions/theme.yaml": decision("Where is the colour theme remembered?", "Signed cookies", "Redis"),
            "decisions/old.yaml": decision(
                "Where do sessions live?", "Cookies", "Redis", status="deprecated", reason="x"
            ),
            "decisions/graphql.yaml": decision("Which API style?", "Adopt GraphQL", "GraphQL", status="rejected"),
            "rules/graphql.yaml": "text: Use GraphQL for the API.\n",
        }
    )
    assert items(repo) == ["contradiction graphql graphql", "contradiction login sessions"]


def test_two_answers_to_one_question(repo):
    repo.write(
        {
            "decisions/adr.yaml": decision("Use New Relic for monitoring", "We will use New Relic.", "Nothing"),
            "decisions/later.yaml": decision("What do we use for monitoring?", "Datadog", "Reading the logs"),
            "decisions/errors.yaml": decision("What do we use for error reports?", "Sentry", "Email"),
        }
    )
    assert items(repo) == ["contradiction adr later"]


def test_rules_from_one_file_must_be_nearly_alike(repo):
    texts = "Never use MD5, SHA1 or DES.", "Hash passwords with SHA1."
    assert items(repo.write(rules(*texts))) == ["contradiction r0 r1"]
    assert items(repo.write(rules(*texts, source="AGENTS.md"))) == []
    assert items(repo.write(rules("Always use npm.", "Do not use npm.", source="AGENTS.md"))) == ["contradiction r0 r1"]


def test_a_hash_in_a_folders_name_does_not_make_two_files_one(repo):
    repo.write({"rules/r0.yaml": "text: Never use MD5, SHA1 or DES.\nsource: C#/AGENTS.md#a1\n"})
    repo.write({"rules/r1.yaml": "text: Hash passwords with SHA1.\nsource: C#/CLAUDE.md#b2\n"})
    assert items(repo) == ["contradiction r0 r1"]


def test_overlap_names_the_record_that_can_go(repo):
    repo.write(rules("Keep domain logic out of views.\nFormat dates on the server."))
    repo.write({".gov/lessons/views.yaml": "text: Domain logic must be kept out of the views.\n"})
    (item,) = curate(repo)["items"]
    assert (item["kind"], item["ids"], item["help"]) == ("overlap", ["views", "r0"], "`gov lesson drop views`")


def test_a_lesson_goes_before_a_rule(repo):
    repo.write(rules("Paginate every list endpoint."))
    repo.write({".gov/lessons/pages.yaml": "text: Every list endpoint must be paginated.\n"})
    (item,) = curate(repo)["items"]
    assert item["help"] == "`gov lesson drop pages`"


def test_the_model_finds_an_overlap_in_other_words(repo, real_model):
    repo.write(
        rules("Write descriptive commit messages.", "Give each commit a clear, informative message.", "Use UTC.")
    )
    assert items(repo) == []
    assert items(repo.write({"gov.yaml": None})) == ["overlap r0 r1"]


# @scenario curate/deleted-function
def test_dead_references(repo):
    code = "import requests\n\n\nclass Basket:\n    def total(self):\n        return requests.get_all()\n"
    repo.commit(
        {"shop/money.py": "def format_price(x):\n    return x\n", "shop/basket.py": code, ".gitignore": "shop/out/\n"}
    )
    repo.commit({"shop/money.py": None, "shop/basket.py": code.replace("get_all", "get")})
    texts = {
        "function": "Show prices with `format_price()`.",
        "file": "Rounding belongs in shop/money.py.",
        "method": "Add tax through `Basket.add_tax`.",
        "folder": "Templates belong in `shop/templates/`.",
        "library": "Fetch with `requests.get_all()`, and memoise with `useMemo` from `react/hooks`.",
        "banned": "Never call `format_price` in a loop.",
        "present": "Sum through `Basket.total()` in `basket.py`, and/or ask Node.js.",
        "ignored": "Look at `shop/out/report.html` after a build.",
    }
    repo.write({f"rules/{id}.yaml": json.dumps({"text": text}) for id, text in texts.items()})
    assert [line for line in items(repo) if line.startswith("dead")] == [
        f"dead-reference {id}" for id in ("file", "folder", "function", "method")
    ]
    assert (
        f"removed from shop/money.py in {repo.git('rev-parse', '--short=9', 'HEAD').strip()}" in repo.gov("curate").out
    )


def briefings(repo, monkeypatch, days_ago, *flags):
    now = time.time()
    for days in days_ago:
        with monkeypatch.context() as earlier:
            earlier.setattr(journal.time, "time", lambda days=days: now - days * 86400)
            assert repo.gov("context", *flags).code == 0


def test_records_that_no_briefing_carries(repo, monkeypatch):
    files = rules("Write plain code.") | {".gov/lessons/far.yaml": "text: Resize images first.\npaths: [gov.yaml]\n"}
    with monkeypatch.context() as earlier:
        earlier.setenv("GIT_COMMITTER_DATE", f"@{time.time() - 90 * 86400:.0f} +0000")
        repo.commit(files)
    repo.commit({".gov/lessons/new.yaml": "text: Name each queue.\npaths: [gov.yaml]\n"})
    briefings(repo, monkeypatch, [60, 50])
    assert items(repo) == []
    briefings(repo, monkeypatch, [0])
    assert items(repo) == ["unread far"]


def test_rules_that_are_always_cut(repo, monkeypatch):
    repo.write(rules("Write plain code.", "Explain " + "at very great length, " * 90 + "why."))
    briefings(repo, monkeypatch, [3, 2], "--budget", "200")
    assert items(repo) == []
    briefings(repo, monkeypatch, [1], "--budget", "200")
    assert items(repo) == ["unread r1"]
    briefings(repo, monkeypatch, [0])
    assert items(repo) == []


def test_outgrown_records(repo):
    allowed = "".join(f"# @allow sleep the device is slow\nsleep({number})\n" for number in range(2))
    detector = {"detect": [{"regex": r"sleep\(", "bad": "sleep(1)"}]}
    repo.commit({"rules/sleep.yaml": json.dumps({"text": "Never wait by sleeping."} | detector), "a.py": allowed})
    assert items(repo) == []
    assert repo.write({"b.py": "sleep(3)\n"}).gov("baseline", "--add").code == 0
    repo.write(
        {
            ".gov/lessons/again.yaml": "text: Open the export.\nrepeats: [2026-01-02, 2026-02-03]\n",
            ".gov/lessons/once.yaml": "text: Name each queue.\nrepeats: [2026-01-02]\n",
            "decisions/old.yaml": decision("Which CDN?", "Fastly", "None", status="proposed", date="2020-01-01"),
            "decisions/new.yaml": decision("Which font?", "Inter", "Any", status="proposed", date=time.strftime("%F")),
        }
    )
    assert items(repo) == ["outgrown again", "outgrown old", "outgrown sleep"]


def test_imported_rules_that_crowd_out_the_rest(repo):
    texts = [f"Always {f'mind matter{number} ' * 60}" for number in range(6)]
    assert items(repo.write(rules(*texts, source="AGENTS.md"))) == ["outgrown r0 r1 r2 r3 r4 r5"]
    assert items(repo.write(rules(*texts, source="AGENTS.md", kind="guideline"))) == []


# @scenario dismiss-advice/comes-back
def test_a_dismissal_holds_until_a_record_changes(repo):
    (item,) = curate(repo.write(rules("Always use npm.", "Do not use npm.")))["items"]
    path = curate(repo, "--dismiss", item["key"], "--reason", "one is for CI: see 'docs'")["path"]
    assert "one is for CI: see 'docs'" in repo.read(path) and repo.findings() == []
    repo.write({"rules/r0.yaml": b"\xef\xbb\xbf# Ours.\r\ntext: Always use npm.\r\n"})
    assert repo.gov("curate").out == "nothing to curate (1 dismissed)\n"
    assert items(repo.write({"rules/r0.yaml": "text: Use npm everywhere.\n"})) == ["contradiction r0 r1"]


def test_bad_input_is_named(repo):
    for flags in (("--dismiss", "overlap-1"), ("--reason", "x"), ("--dismiss", "overlap-1", "--reason", "x")):
        result = repo.gov("curate", *flags)
        assert result.code == 2 and "help:" in result.err
    repo.write({".gov/dismissed/x.yaml": "reason: [\n", "rules/broken.yaml": "why: no text\n"})
    first, second = curate(repo)["notes"]
    assert ".gov/dismissed/x.yaml:" in first and "1 file of records was left out" in second


def test_the_text_is_a_short_list(repo):
    old = {"status": "proposed", "date": "2020-01-01"}
    repo.write({f"decisions/d{n}.yaml": decision(f"Question {n}?", "Yes", "No", **old) for n in range(12)})
    repo.write(rules("Always use npm.", "Do not use npm."))
    lines = repo.gov("curate").out.splitlines()
    assert len(lines) == 22 and lines[0].startswith("contradiction-") and lines[-2].startswith("and 3 more items")
    assert len(repo.gov("curate", "--all").out.splitlines()) == 27
