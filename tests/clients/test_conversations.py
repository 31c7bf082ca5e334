"""What reaches the model through each real client, and what the client then does to the files."""

import json
import re
from pathlib import Path

import pytest
from real_clients import PINNED, REAL_CLIENTS, Claude, Codex, Copilot, Gemini, OpenCode, call, say
from sample_project import AT_AN_EDIT, EVERYWHERE, FILES, MONEY, ORPHAN, PRIMER, REJECTED, doctor, install
from wiring import succeeds

from governance.agents.install.skills import skill_sources
from governance.memory.transcripts.events import Call
from governance.memory.transcripts.reader import Transcript

each_client = pytest.mark.parametrize("name", REAL_CLIENTS)
PROPOSAL = "Let's cache sessions in Redis."
#: More than the part of a prompt that is searched.
LONG_RULES = {f"rules/long-{n}.yaml": f"text: {f'Keep ledger {n} tidy and audited. ' * 12}\n" for n in range(8)}


def wired(repo, client_class, *arguments, files=None):
    client = client_class(repo)
    install(repo.write(FILES | (files or {})), *arguments or [client.name])
    client.trust()
    return client


def first_with(text, requests):
    return next((number for number, request in enumerate(requests) if text in request), None)


# @scenario hook-briefings/real-clients
@each_client
def test_a_conversation_is_briefed_guarded_and_sent_back(repo, name):
    client = wired(repo, REAL_CLIENTS[name], files=LONG_RULES)
    steps = [
        client.read(MONEY),
        client.edit(MONEY, "    return amount", "    return float(amount)"),
        client.write("src/tax.py", "RATE = float(20)\n"),
        client.edit(MONEY, "    return amount", "    return round(amount)"),
        client.write("src/orphan.py", ORPHAN),
        say("Done."),
        say("Done again."),
    ]
    outcome = client.talk(PROPOSAL, steps, watched=[MONEY, "src/tax.py"])
    requests = outcome.requests
    assert len(requests) == len(steps)
    texts = (PRIMER, EVERYWHERE, REJECTED, "[wrong-pattern]", "src/tax.py:1:8", AT_AN_EDIT, "[drift]")
    assert [first_with(text, requests) for text in texts] == [0, 0, 0, 2, 3, 4, 6]
    assert [requests[-1].count(text) for text in (PRIMER, EVERYWHERE, REJECTED, AT_AN_EDIT)] == [1, 1, 1, 1]
    assert outcome.files[3] == {MONEY: FILES[MONEY]}
    assert "round(amount)" in repo.read(MONEY)
    [verdict, failures] = doctor(repo, name, "failures")
    assert verdict.startswith(f"ok {name}: last started a conversation")
    assert failures == "ok failures: no hook has failed in this clone"


# @scenario skills/listed
# @scenario install/mcp
@each_client
def test_with_every_agent_installed_the_skills_are_listed_and_the_server_answers(repo, name):
    client = wired(repo, REAL_CLIENTS[name], *REAL_CLIENTS, "cursor", "--mcp")
    steps = [*client.show("currency"), *client.open_skill("gov-lesson"), say("Done.")]
    requests = client.talk("Hello.", steps, *client.more_tools).requests
    for skill, source in skill_sources().items():
        # Codex lists a skill by its name alone.
        listing = f"- {skill}: " if name == "codex" else re.search(r"description: ([\w ]+)", source)[1]
        assert requests[0].count(listing) == 1, skill
    assert [requests[0].count(text) for text in (PRIMER, EVERYWHERE, AT_AN_EDIT, "Fix the mistake")] == [1, 1, 0, 0]
    assert AT_AN_EDIT in requests[-1]
    assert "Fix the mistake" in requests[-1]
    heard = [verdict.split()[1] for verdict in doctor(repo, *REAL_CLIENTS) if verdict.startswith("ok")]
    assert heard == [f"{name}:"]


# @scenario doctor/captured
@pytest.mark.parametrize("name", ["claude", "codex", "gemini", "copilot"])
def test_what_a_conversation_learned_is_captured(repo, name):
    client = wired(repo, REAL_CLIENTS[name], name, "--memory")
    assert doctor(repo, "memory") == [f"warning memory: capture is on for {name}, and has stored nothing yet"]
    steps = [
        client.read(MONEY),
        client.shell("make test"),
        client.edit(MONEY, "    return amount", "    return round(amount)"),
        client.shell("make test"),
        say("Done."),
    ]
    client.talk("We decided to store invoices in Postgres.", steps, *client.more_tools)
    found = repo.gov("memory", "search", "--format", "json").json["results"]
    texts = {each["type"]: each["text"] for each in found}
    assert sorted(each["type"] for each in found) == ["command", "decision", "location"]
    assert texts["location"] == MONEY
    assert texts["decision"] == "We decided to store invoices in Postgres."
    events = [event for _, event in Transcript(found[0]["source"]["transcript"])]
    [edited] = [path for event in events if isinstance(event, Call) for path in event.edited]
    assert edited.endswith(MONEY)
    [verdict] = doctor(repo, "memory")
    assert verdict.startswith(f"ok memory: {name}'s conversations are captured")


# @scenario doctor/untrusted
@pytest.mark.parametrize("client_class", [Codex, Gemini, Copilot])
def test_the_doctor_warns_while_a_client_skips_untrusted_hooks(repo, client_class):
    client = client_class(repo)
    install(repo.write(FILES), client.name)
    outcome = client.run(client.executable, *client.arguments, stdin="Hello.", steps=[say("Hello.")])
    assert [EVERYWHERE in request for request in outcome.requests] == ([] if client_class is Gemini else [False])
    [verdict] = doctor(repo, client.name)
    assert verdict.startswith(f"warning {client.name}: has started no conversation here")


# @scenario doctor/untrusted
def test_the_doctor_warns_again_when_codex_must_trust_changed_hooks(repo):
    codex = wired(repo, Codex)
    assert EVERYWHERE in codex.talk("Hello.", [say("Hello.")]).requests[0]
    assert "`/hooks`" in succeeds(repo, "install", "codex", "--memory")
    assert EVERYWHERE not in codex.talk("Hello.", [say("Hello.")]).requests[0]
    assert doctor(repo, "codex")[0].startswith("warning codex: has started no conversation here")


@pytest.mark.parametrize("path", [".github/copilot/settings.json", ".claude/settings.local.json"])
def test_the_doctor_finds_the_switch_that_copilot_obeys(repo, path):
    copilot = wired(repo, Copilot, files={path: '{"disableAllHooks": true}'})
    assert EVERYWHERE not in copilot.talk("Hello.", [say("Hello.")]).requests[0]
    assert doctor(repo, "copilot") == [f"error copilot: `disableAllHooks` in {path} switches the hooks off"]


def test_copilot_is_guarded_by_claude_codes_hooks_alone(repo):
    copilot = wired(repo, Copilot, "claude")
    steps = [copilot.write("src/tax.py", "RATE = float(20)\n"), copilot.write("src/a.py", ORPHAN), say("Done.")]
    requests = copilot.talk(PROPOSAL, steps).requests
    assert [first_with(text, requests) for text in (EVERYWHERE, REJECTED, "[wrong-pattern]", "[drift]")] == [0, 0, 1, 3]


@each_client
def test_which_clients_run_the_hooks_from_a_subfolder(repo, name):
    [request] = wired(repo, REAL_CLIENTS[name]).talk("Hello.", [say("Hello.")], cwd="src").requests
    assert (EVERYWHERE in request) == (name not in ("claude", "gemini"))


# @scenario install/without-gov
@pytest.mark.parametrize("client_class", [Codex, Copilot, OpenCode])
def test_a_teammate_without_gov_carries_on(repo, client_class):
    client = wired(repo, client_class, client_class.name, "--mcp")
    (client.home / "bin/gov").unlink()
    outcome = client.talk("Hello.", [client.write("src/orphan.py", ORPHAN), say("Done.")])
    assert [EVERYWHERE in request for request in outcome.requests] == [False, False]
    assert repo.read("src/orphan.py") == ORPHAN


def test_codex_waits_for_a_server_that_starts_slowly(repo):
    codex = wired(repo, Codex, "codex", "--mcp")
    gov = codex.home / "bin/gov"
    gov.write_text(gov.read_text().replace("\n", '\n[ "$1" = mcp ] && sleep 3\n', 1))
    assert AT_AN_EDIT in codex.talk("Hello.", [*codex.show("currency"), say("Done.")]).requests[-1]


def test_gemini_reads_agents_md_only_where_install_gives_no_note(repo):
    gemini = Gemini(repo)
    gemini.trust()
    for settings, is_read in (({}, False), ({"context": {"fileName": ["AGENTS.md"]}}, True)):
        repo.write({".gemini/settings.json": json.dumps(settings)})
        assert ("context.fileName" not in succeeds(repo, "install", "agents-md")) == is_read
        assert ("gov inventory" in gemini.talk("Hello.", [say("Hello.")]).requests[0]) == is_read


# @scenario hook-briefings/once
@pytest.mark.parametrize("client_class", [Codex, Gemini, OpenCode])
def test_the_rules_come_again_after_a_compaction(repo, client_class):
    client = wired(repo, client_class)
    # Gemini cuts a conversation only before a user's turn. Being sent back is one.
    steps = [client.write("src/orphan.py", ORPHAN), say("Done. " * 5000)]
    steps.append(client.write("a.txt", "a") | {"tokens": 900_000})
    if client_class is Codex:  # Its request for a summary offers tools, and so takes a step.
        steps.append(say("A summary."))
    steps += [client.write("b.txt", "b"), say("Done.")]
    last = client.talk("Hello.", steps).requests[-1]
    _, summary, since = last.partition("A summary.")
    assert summary
    assert [since.count(text) for text in (PRIMER, EVERYWHERE)] == [1, 1]


# @scenario hook-briefings/once
def test_claude_code_gets_the_rules_again_after_a_compaction(repo):
    claude = wired(repo, Claude)
    resume = ("--resume", json.loads(claude.talk("Hello.", [say("Hello.")]).output)["session_id"])
    claude.talk("/compact", [say("A summary.")], *resume)
    [request] = claude.talk("Go on.", [say("Done.")], *resume).requests
    assert [request.count(text) for text in ("A summary.", PRIMER, EVERYWHERE)] == [1, 1, 1]


@pytest.mark.parametrize(
    ("client_class", "delegate"),
    [
        (
            Claude,
            call("Agent", description="Look", prompt="DELTA", subagent_type="general-purpose", run_in_background=False),
        ),
        (OpenCode, call("task", description="Look", prompt="DELTA", subagent_type="general")),
    ],
    ids=["claude", "opencode"],
)
def test_a_subagent_is_briefed_and_its_errors_are_the_conversations(repo, client_class, delegate):
    client = wired(repo, client_class)
    steps = [delegate, client.write("src/orphan.py", ORPHAN), say("Written."), say("Done."), say("Done again.")]
    requests = client.talk("ECHO", steps).requests
    assert [requests[1].count(text) for text in ("ECHO", "DELTA", PRIMER, EVERYWHERE)] == [0, 1, 1, 1]
    assert first_with("[drift]", requests) == 4


def test_the_manual_names_the_versions_and_the_commands_that_are_run():
    docs = Path(__file__).parents[2] / "docs"
    assert [version for version in PINNED.values() if version not in (docs / "reference/agents.md").read_text()] == []
    commands = re.findall(r"`\[(\w+), (.*)\]`", (docs / "how-to/run.md").read_text())
    shown = {name: [word.strip('"') for word in words.split(", ")] for name, words in commands}
    assert shown == {name: list(client.arguments) for name, client in REAL_CLIENTS.items()}
