"""From conversations to briefings: habits, similar work, statements and their reversal."""

import itertools
import json

import pytest
from conversations import FILES, edit, learned, read, run, said, user, write
from hook_events import Agent, context_of

from governance.search import embedding

TAX = "Earlier work used src/tax.py"
TESTS = "To run the tests: `make test`"


@pytest.fixture
def project(repo):
    """A repository whose `talk` extracts one more conversation, an hour after the last."""
    hours = itertools.count()

    def talk(*steps):
        hour = next(hours)
        assert repo.gov("memory", "extract", write(repo, steps, name=f"t{hour}", minute=60 * hour)).code == 0

    repo.talk = talk
    return repo.commit({**FILES, "gov.yaml": "search: {mode: lexical}\n"})


def given(repo, task):
    lines = repo.gov("context", "--task", task).out.partition("(not reviewed)\n")[2].splitlines()
    return sorted(line.split(": ", 1)[1] for line in lines if line.startswith("- ["))


# @scenario memory-recall/habits
def test_a_habit_takes_three_conversations_and_is_told_once(project):
    for subject in ("invoices", "coupons", "banners"):
        assert given(project, "Paint the footer") == []
        project.talk(user(f"Mend the {subject}"), run("make test 2>&1 | tail", "3 passed"), run("git push"))
    agent = Agent(project)
    assert TESTS in context_of(agent.send("start"))
    assert agent.send("prompt", prompt="Paint the footer") == {}
    assert given(project, "Paint the footer") == [TESTS]


def test_a_conversation_starts_with_the_files_of_its_branch(project):
    file = write(project, [user("Plan the discounts"), read("src/tax.py")], "openai")
    records = [json.loads(line) | {"gitBranch": "discounts"} for line in file.read_text().splitlines()]
    file.write_text("".join(json.dumps(record) + "\n" for record in records))
    project.gov("memory", "extract", file)
    told = {}
    for branch in ("discounts", "banners"):
        project.git("checkout", "-qb", branch)
        told[branch] = TAX in project.gov("context").out
    assert told == {"discounts": True, "banners": False}


def test_a_conversation_starts_with_the_file_that_the_last_ones_used(project):
    for subject in ("invoices", "coupons"):
        assert TAX not in project.gov("context").out
        steps = [user(f"Mend the {subject}"), read("src/tax.py")]
        project.gov("memory", "extract", write(project, steps, "openai", name=subject))
    assert TAX in context_of(Agent(project).send("start"))
    assert given(project, "Paint the footer") == []


def test_a_conversation_does_not_start_with_the_files_of_long_ago(project):
    for subject in ("invoices", "coupons", "banners"):
        project.talk(user(f"Mend the {subject}"), read("src/tax.py"))
    assert TAX not in project.gov("context").out


def test_repeats_in_one_conversation_are_no_habit_and_habits_fade(project):
    project.talk(*[user("Mend the invoices"), run("make test")] * 5)
    assert given(project, "Paint the footer") == []
    for command in ["make test"] * 3 + ["mise run check"] * 12:
        project.talk(user("Mend the invoices"), run(command))
    assert given(project, "Paint the footer") == ["To run the checks: `mise run check`"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("uv run pytest tests/test_tax.py::test_rate -x", "uv run pytest"),
        ("go test ./cmd/... -run TestRate -v", "go test ./cmd/..."),
        ("npm test -- --testPathPattern=tax", "npm test"),
        ("python manage.py test shop", "python manage.py test shop"),
        ("pnpm --filter web exec tsc --noEmit", "pnpm --filter web exec tsc --noEmit"),
        ("bun run validate", "bun run validate"),
    ],
)
def test_a_command_is_kept_without_what_narrows_it(project, typed, kept):
    assert [text.split("`")[1] for text in learned(project, [run(typed)])] == [kept]


def test_a_command_is_named_by_what_it_does(project):
    steps = [run("npm ci"), run("make ci"), run("docker restart e2e-worker")]
    assert learned(project, steps) == ["To install the dependencies: `npm ci`", "To run the checks: `make ci`"]


def test_a_command_is_given_when_asked_for_and_not_when_mentioned(project):
    project.talk(user("Tidy up"), run("make test"), run("ruff check ."))
    expected = {
        "How do I run the tests?": [TESTS],
        "Rename the banner, then run the linter.": ["To lint or format the code: `ruff check .`"],
        "What's the command to execute the test suite": [TESTS],
        "Do we have a test for refunds?": [],
        "Run the database migrations": [],
        "Run make test": [],
    }
    assert {task: given(project, task) for task in expected} == expected


# @scenario memory-recall/handed-on
@pytest.mark.parametrize("step", [read("src/tax.py"), edit("src/tax.py", "0.1", "0.2"), said("See `src/tax.py`.")])
def test_a_similar_prompt_gets_the_files(project, step):
    project.talk(user("Where is the sales tax added?"), step, user("Which targets can be built?"), read("Makefile"))
    expected = {
        "where is sales tax added": [TAX],
        "The sales tax is wrong": [TAX],
        "The sales tax in tax.py is wrong": [],
        "Write a haiku about the summer sales in Kyoto and Osaka": [],
        "Explain the poll tax riots in medieval England": [],
        "ok, go ahead": [],
    }
    assert {task: given(project, task) for task in expected} == expected


def test_an_old_answer_to_the_same_question_needs_no_other_votes(project):
    project.talk(user("where is VAT calculated?"), read("src/tax.py"))
    for subject in ("discounts", "refunds", "totals", "fees", "tips", "margins"):
        project.talk(user(f"How are {subject} calculated?"), read("Makefile"))
    assert TAX in given(project, "Change the VAT calculation to round half up")


def test_the_files_on_which_conversations_agree_win(project):
    project.write({f"src/{name}.py": "" for name in "abc"})
    for name in "abc":
        project.talk(user("Round the invoice totals"), edit(f"src/{name}.py", "", ""), read("src/tax.py"))
    assert given(project, "Invoice totals are rounded wrongly") == [TAX]


# @scenario memory-recall/stale
def test_what_recurs_outlasts_an_edit_but_not_its_removal(project):
    steps = (user("Where is the sales tax added?"), read("src/tax.py"), user("Tidy up"), run("make test"))
    task = "Where is the sales tax added? Run the tests."
    project.talk(*steps)
    assert given(project, task) == [TAX, TESTS]
    project.write({path: f"{text}\n# edited\n" for path, text in FILES.items()})
    assert given(project, task) == []
    project.talk(*steps)
    project.write(FILES)
    assert given(project, task) == [TAX, TESTS]
    project.write({"src/tax.py": None, "Makefile": "check:\n\tpytest -q\n"})
    assert given(project, task) == []


def test_no_agent_is_sent_to_a_file_of_secrets(project):
    project.write({".env": "A=1\n", "deploy/id.pem": "x\n"})
    assert learned(project, [user("Set up staging"), edit(".env", "", ""), edit("deploy/id.pem", "", "")]) == []


@pytest.mark.parametrize(
    ("statement", "task"),
    [
        ("I prefer snake_case in Python.", "Write a Python function"),
        ("I prefer snake_case in Python.", "Write a Python function that parses ISO dates and names the weekday"),
        ("Use port 8080.", "Which port should the server listen on?"),
        ("The dev server runs on port 8080.", "Start the dev server and open the basket page"),
        ("Remember that staging shares its database with QA.", "Reset the staging database"),
        ("We use pnpm here, not npm.", "npm install lodash"),
        ("I like snake_case for Python variables.", "Write a Python function"),
        ("For TypeScript, use named exports.", "Create a typescript module for carts"),
        ("All timestamps must be stored in UTC.", "Add a timestamp to orders"),
        ("We're on Node 20.", "Which node version do we need?"),
        ("The backend is written in Rust.", "Add a backend endpoint"),
        ("I prefer early returns in Go.", "Write a Go function"),
        ("I prefer file-scoped namespaces in C#.", "Write a C# class"),
        ("Don't use default exports in TypeScript.", "Write a TypeScript module"),
        ("We always run migrations before deploying.", "Deploy the app to staging"),
        ("In this repo we use conventional commits.", "Write a commit message"),
        ("For this project use port 8080.", "Which port?"),
        ("The database port is 5433.", "Connect to the database"),
        ("Just so you know, the admin panel lives in apps/admin.", "Add a page to the admin panel"),
    ],
)
def test_a_statement_reaches_the_work_that_it_is_about(project, statement, task):
    project.talk(user(statement))
    assert (given(project, task), given(project, "Paint the footer blue")) == ([statement], [])


def test_remarks_about_the_work_in_hand_are_not_kept(project):
    remarks = [
        "no, we removed the export button on purpose",
        "that is wrong, I can see the header in the output",
        "I'd prefer that",
        "No, don't change it",
        "No, please don't go and deploy it on Fridays",
        "No, use the other one.",
        "We decided to do this in the handler.",
        "I'd personally prefer a map and then a loop...",
        "Let's go with your plan for the header.",
        "The goal is to make the header sticky.",
        "Use the red icon.",
        "No, use the blue one instead",
        "I prefer yours",
        "always the same error",
        "I like the new header in Safari.",
        "Note: the build skipped two pages.",
        "always fails on my machine",
        "FYI, the build is red again",
        "Let's go with the simpler approach.",
        "I prefer option two",
        "let's go with v2.1.0",
        "we release the banner soon",
        "The handler is called twice.",
    ]
    assert learned(project, map(user, remarks)) == []


# @scenario memory-recall/reversed
@pytest.mark.parametrize(
    ("first", "second", "task"),
    [
        ("We decided to use Redis for the job queue.", "We decided to use Postgres for the job queue.", "job queue"),
        ("We decided to use Redis for the job queue.", "We're switching to SQS instead of Redis.", "Redis job queue"),
        ("We decided to keep sessions in Redis.", "We decided to keep sessions in Postgres.", "expire sessions"),
        ("We decided to keep sessions in Redis.", "Actually, let's go with cookies for sessions.", "expire sessions"),
        ("We decided to keep sessions in Redis.", "Scratch that, keep sessions in Postgres.", "expire sessions"),
        ("We decided to use Stripe for payments.", "We're replacing Stripe with Adyen for payments.", "take payments"),
        ("Let's use SQLite for storage.", "Change of plan: use Postgres for storage.", "the storage layer"),
        ("We decided to use npm.", "We switched from npm to pnpm.", "npm install lodash"),
        ("We'll use Jest for testing.", "Let's switch to Vitest for testing.", "Set up testing"),
        ("We decided to use Celery for jobs.", "Forget Celery, we're going with RQ for jobs.", "Add a job"),
        ("Use port 8080.", "Use port 9090.", "Which port?"),
        ("I prefer tabs for indentation.", "I prefer spaces for indentation.", "Fix the indentation"),
        ("Always squash commits.", "Never squash commits.", "Squash the commits"),
        ("We use npm.", "No, we use pnpm, not npm.", "npm install lodash"),
    ],
)
def test_a_reversal_replaces_the_earlier_statement(project, first, second, task):
    for statement in (first, second, first):
        project.talk(user(statement))
        listed = [result["text"] for result in project.gov("memory", "search", "--format", "json").json["results"]]
        if statement == second:
            assert given(project, task) == listed == [second]
    assert first in given(project, task)


@pytest.mark.parametrize(
    "both",
    [
        ("We decided to use Redis for the cache.", "We decided to use Postgres for the job queue, not Redis."),
        ("We decided to keep sessions in Postgres.", "We decided to keep invoices in Postgres."),
        ("I prefer snake_case in Python.", "I prefer type hints in Python."),
        ("Always write docstrings for public functions.", "Always add type hints for public functions."),
        ("Never log card numbers.", "Always log failed payments."),
        ("Use port 8080 for the API.", "Use port 5173 for the frontend."),
    ],
)
def test_statements_that_can_both_hold_are_both_kept(project, both):
    for statement in both:
        project.talk(user(statement))
    assert {result["text"] for result in project.gov("memory", "search", "--format", "json").json["results"]} == {*both}


def test_a_forgotten_statement_leaves_no_copy_in_its_prompt(project):
    project.talk(user("Mend the rate. We decided to bill through Quuxpay."), read("src/tax.py"))
    (found,) = project.gov("memory", "search", "quuxpay", "--format", "json").json["results"]
    project.gov("memory", "forget", found["id"])
    assert b"uuxpay" not in (project.root / ".git/gov/memory.sqlite").read_bytes()


def test_images_find_pictures_with_the_model(project, real_model):
    if not embedding.locate(embedding.DEFAULT_MODEL, "."):
        embedding.download(embedding.DEFAULT_MODEL)
    project.write({"src/media.py": ""})
    project.talk(user("Where are pictures scaled down?"), edit("src/media.py", "", ""))
    project.talk(user("We decided to store pictures in S3."))
    tasks = ("Where are images resized?", "Where should uploaded images be saved?")
    assert [given(project, task) for task in tasks] == [[], []]
    project.write({"gov.yaml": None})
    assert "Earlier work used src/media.py" in given(project, tasks[0])
    assert given(project, tasks[1])[-1] == "We decided to store pictures in S3."
    assert given(project, "Explain the Turing test") == []


def test_verify_tells_a_conversation_once_and_only_what_has_ended(project):
    steps = [user("Mend the invoices"), run("make test"), user("Mend the coupons")]
    for hour in range(3):
        write(project, steps, name=f"early{hour}", minute=60 * hour)
    write(project, steps, name="overlapping", minute=121)
    folder = write(project, [run("make test"), user("Paint the footer")], name="late", minute=300).parent
    verified = project.gov("memory", "verify", folder, "--format", "json").json
    late = [(row["query"], row["injected"], row["used"]) for row in verified["rows"] if row["transcript"][0] == "l"]
    assert late == [("", TESTS, True), ("Paint the footer", "", None)]
    assert verified["summary"]["prompts"] == 9
