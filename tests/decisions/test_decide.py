import os
import pty
import subprocess
import sys

import pytest

SECRETS = """\
question: Where are secrets resolved?
recommendation: In the adapter, from the environment
wrong_pattern:
  - approach: Keeping resolved secrets in the settings table
    why_wrong: Settings get exported.
"""
OTHERS = {
    "decisions/queue.yaml": "question: Which queue runs background jobs?\nrecommendation: Postgres\nwrong_pattern: Adding Redis and Celery\n",
    "decisions/dates.yaml": "question: How are times stored?\nrecommendation: As UTC\nwrong_pattern: Local time zones\n",
}
AGAIN = ("decide", "Where should secrets be resolved?", "--recommend", "In a vault sidecar", "--wrong", "Env files")


@pytest.fixture
def repo(repo):
    return repo.commit({"gov.yaml": "search: {mode: lexical}\n", "decisions/secrets.yaml": SECRETS, **OTHERS})


def found(repo, query, *flags, cwd=""):
    return [
        (r["id"], r["close"]) for r in repo.gov("decide", query, *flags, "--format", "json", cwd=cwd).json["results"]
    ]


def test_a_rejected_approach_brings_its_record(repo):
    assert repo.gov("decide", "I'll keep the resolved secret in our settings table").out.splitlines()[:5] == [
        "secrets (active, close match)  decisions/secrets.yaml",
        "  question: Where are secrets resolved?",
        "  do: In the adapter, from the environment",
        "  do not: Keeping resolved secrets in the settings table",
        "    because: Settings get exported.",
    ]


@pytest.mark.parametrize("query", ["Paint the login button green", 'the "OR" NEAR(* -x', "?!"])
def test_an_unrelated_query_finds_nothing(repo, query):
    assert found(repo, query) == []


def test_one_record_is_enough(repo):
    repo.write(dict.fromkeys(OTHERS))
    assert found(repo, "Store secrets in the settings table") == [("secrets", True)]
    assert found(repo, "Sort the invoices table by due date and customer") == [("secrets", False)]


# @scenario returning-debate/new-words
def test_the_model_matches_meaning(repo, real_model):
    repo.write({"gov.yaml": None})
    result = repo.gov_process(
        "decide", "Which broker should our asynchronous workers take tasks from?", "--format", "json"
    )
    if result.json["mode"] != "hybrid" and not os.environ.get("CI"):
        pytest.skip(result.err)
    assert (result.json["mode"], result.json["results"][0]["id"]) == ("hybrid", "queue")
    assert found(repo, "Let's put the API secrets in the settings database")[0] == ("secrets", True)
    assert not any(close for _, close in found(repo, "Paint the login button green"))


# @scenario returning-debate/offline
@pytest.mark.parametrize("model", ["Xenova/all-MiniLM-L6-v2", "./damaged", "./empty"])
def test_without_a_model_it_says_so_and_carries_on(repo, model):
    repo.write(
        {
            "gov.yaml": f"search: {{model: {model}}}",
            "damaged/model.onnx": "x",
            "damaged/tokenizer.json": "x",
            "empty/a": "",
        }
    )
    result = repo.gov_process("decide", "secrets in settings", "--format", "json")
    assert (result.code, result.json["mode"], result.json["results"][0]["id"]) == (0, "lexical", "secrets")
    assert "searched by words alone" in result.err


# @scenario returning-debate/successor
def test_a_deprecated_record_leads_to_its_living_successor(repo):
    repo.write(
        {
            "decisions/secrets.yaml": SECRETS + "status: deprecated\nsuperseded_by: middle\nsource: adr/1.md\n",
            "decisions/middle.yaml": "question: Q\nrecommendation: R\nstatus: deprecated\nsuperseded_by: dates\n",
            "decisions/queue.yaml": OTHERS["decisions/queue.yaml"] + "status: deprecated\nreason: No jobs remain.\n",
        }
    )
    (result,) = repo.gov("decide", "secrets in the settings table", "--format", "json").json["results"]
    history = [{"id": "secrets", "source": "adr/1.md"}, {"id": "middle", "source": None}]
    assert (result["id"], result["close"], result["supersedes"]) == ("dates", True, history)
    assert found(repo, "Celery for background jobs") == []
    assert (
        "`queue` was withdrawn, and binds nothing: No jobs remain."
        in repo.gov("decide", "Celery for background jobs").out
    )


def test_a_rejected_proposal_is_shown_as_refused(repo):
    repo.write({"decisions/secrets.yaml": SECRETS + "status: rejected\n"})
    assert "  refused: In the adapter" in repo.gov("decide", "resolving secrets").out


def test_a_sibling_workspace_is_not_searched(repo):
    repo.write(
        {"gov.yaml": "search: {mode: lexical}\nworkspaces: [c/*]", "c/a/decisions/own.yaml": SECRETS, "c/b/x": ""}
    )
    assert found(repo, "resolving secrets", cwd="c/a") == [("a:own", True), ("secrets", True)]
    assert found(repo, "resolving secrets", cwd="c/b") == [("secrets", True)]
    assert "one workspace cannot supersede" in repo.gov(*AGAIN, "--supersedes", "secrets", "--workspace", "b").err


def test_a_new_question_is_recorded(repo):
    result = repo.gov("decide", "Which font do the PDFs use?", "--recommend", "Noto: all scripts", "--wrong", "Arial")
    assert (result.code, result.out.splitlines()[-1]) == (
        0,
        "recorded `which-font-pdfs-use` in decisions/which-font-pdfs-use.yaml",
    )
    record = repo.gov("show", "which-font-pdfs-use", "--format", "json").json
    assert (record["recommendation"], record["wrong_pattern"], record["searched"]) == ("Noto: all scripts", "Arial", [])
    assert repo.findings() == []


# @scenario record-decision/refused
@pytest.mark.parametrize(
    "flags",
    [(), ("--distinct-from", "queue"), ("--supersedes", "nothing"), ("--supersedes", "secrets", "--id", "DATES")],
)
def test_a_refusal_writes_nothing(repo, flags):
    assert repo.gov_process(*AGAIN, *flags).code == 1
    assert repo.git("status", "--porcelain") == ""


def test_superseding_updates_both_records(repo):
    assert repo.gov(*AGAIN, "--supersedes", "secrets", "--id", "vault").code == 0
    assert repo.read("decisions/secrets.yaml") == SECRETS + "superseded_by: vault\nstatus: deprecated\n"
    assert found(repo, "secrets in the settings table") == [("vault", True)]
    assert repo.findings() == []


def test_superseding_updates_neither_record_if_one_cannot_be_written(repo):
    repo.write({".gov": "a file where the schemas' folder belongs"})
    assert repo.gov(*AGAIN, "--supersedes", "secrets").code == 1
    assert repo.git("status", "--porcelain") == "?? .gov\n"


@pytest.mark.parametrize(("answer", "code", "status"), [("s", 0, "deprecated"), ("d", 0, "active"), ("", 1, "active")])
def test_on_a_terminal_it_asks(repo, answer, code, status):
    ours, theirs = pty.openpty()
    os.write(ours, f"{answer}\n".encode())
    done = subprocess.run(
        [sys.executable, "-m", "governance", *AGAIN], cwd=repo.root, stdin=theirs, stdout=theirs, stderr=theirs
    )
    shown = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    assert b"[s]upersede" in shown
    assert (done.returncode, repo.gov("show", "secrets", "--format", "json").json["status"]) == (code, status)


# @scenario record-decision/typed-by-hand
def test_a_typed_record_is_cured_by_a_search(repo):
    typed = "# Ours.\nquestion: Where do we resolve secrets?\nrecommendation: At start-up\n"
    repo.write({"decisions/new.yaml": typed})
    missing = "warning no-wrong-pattern decisions/new.yaml new"
    assert repo.findings() == ["error unsearched-decision decisions/new.yaml new", missing]
    refused = repo.gov("decide", "--file", "decisions/new.yaml", "--format", "json")
    assert (refused.code, refused.json["unanswered"], repo.read("decisions/new.yaml")) == (1, ["secrets"], typed)
    assert repo.gov("decide", "--file", "new.yaml", "--distinct-from", "secrets", cwd="decisions").code == 0
    assert repo.read("decisions/new.yaml").startswith(typed)
    assert repo.findings() == repo.findings(command="check") == [missing]


def test_imported_and_renamed_records_need_no_search(repo):
    imported = "question: Where are secrets put?\nrecommendation: R\nsource: adr/2.md\n"
    repo.write({"decisions/secrets.yaml": None, "decisions/moved.yaml": SECRETS, "decisions/adr.yaml": imported})
    assert repo.findings() == []


# @scenario record-decision/two-branches
def test_a_merge_of_rival_decisions_warns(repo):
    for branch, question in (("one", "Which font do invoices use?"), ("two", "What font goes on an invoice?")):
        repo.git("checkout", "-q", "-b", branch, "main")
        assert repo.gov("decide", question, "--recommend", branch, "--wrong", "Arial", "--id", branch).code == 0
        repo.commit()
    repo.git("merge", "--no-commit", "one")
    assert repo.findings("--staged") == ["warning unsearched-decision decisions/one.yaml one"]
