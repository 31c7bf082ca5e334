"""The skills: what they tell an agent to run, and how they are installed."""

import re

import pytest
from shop import project
from test_manual import flags_by_command, text_of
from wiring import round_trip, succeeds, tree

from governance.agents.hooks.render import PRIMER
from governance.agents.install import skills
from governance.util.tokens import tokens_in
from governance.yamlio.reading import parse

SKILLS = skills.skill_sources()
TASK = ".agents/skills/gov-task/SKILL.md"


@pytest.mark.parametrize("name", SKILLS)
def test_a_skill_is_in_the_open_format_and_short(name):
    _, front_matter, body = SKILLS[name].split("---\n", 2)
    [fields] = parse(front_matter.encode())
    assert sorted(fields) == ["description", "name"]
    assert fields["name"] == name and re.fullmatch(r"gov(-[a-z]+)+", name)
    # Every conversation pays for the description. Some clients' parsers stumble over a colon in it.
    assert len(fields["description"]) <= 300 and ": " not in fields["description"]
    assert tokens_in(body) <= 800
    assert set(re.findall(r"`(gov-[a-z-]+)`", body)) <= set(SKILLS)
    assert f"| `{name}` |" in text_of("docs/reference/agents.md")


# @scenario skills/runnable
@pytest.mark.parametrize("name", SKILLS)
def test_a_skills_examples_succeed(repo, name):
    examples = re.findall(r"(?s)```sh\n(.*?)```", SKILLS[name])
    assert examples
    project(repo)
    for example in examples:
        result = repo.run("sh", "-ec", example)
        assert result.code == 0, example + result.out + result.err


# @scenario skills/runnable
@pytest.mark.parametrize("text", [*SKILLS.values(), PRIMER], ids=[*SKILLS, "primer"])
def test_the_prose_names_commands_and_flags_that_exist(text):
    flags = flags_by_command()
    named = [command for command in flags if f"gov {command}" in text]
    for span in re.findall(r"`([^`\n]+)`", text):
        commands = named
        if span.startswith("gov "):
            commands = [command for command in flags if f"{span} ".startswith(f"gov {command} ")]
            assert commands, span
        assert set(re.findall(r"--[a-z-]+", span)) <= set().union(*(flags[command] for command in commands)), span


def test_the_detector_in_the_decide_skill_works(repo):
    [detector] = re.findall(r"(?s)```yaml\n(.*?)```", SKILLS["gov-decide"])
    decision = "question: How is money stored?\nrecommendation: In cents\n" + re.sub(r"(?m)^   ", "", detector)
    repo.write({"decisions/cents.yaml": decision, "a.py": "# @untraced a sample\nprint(float(cart.price))\n"})
    assert [finding for finding in repo.findings() if finding.startswith("error")] == ["error wrong-pattern a.py cents"]


# @scenario skills/upgraded
def test_an_upgrade_replaces_what_nobody_edited(repo, monkeypatch):
    with monkeypatch.context() as patch:
        earlier = {"gov-task": "Old.\n", "gov-decide": "Old.\n", "gov-dropped": "Old.\n"}
        patch.setattr(skills, "skill_sources", lambda: earlier)
        succeeds(repo, "install", "codex")
    edited = ".agents/skills/gov-decide/SKILL.md"
    repo.write({TASK: b"Old.\r\n", edited: "Ours.\n"})
    assert f"note: {edited} was edited, and is not upgraded" in succeeds(repo, "install", "codex")
    assert (repo.read(TASK), repo.read(edited)) == (SKILLS["gov-task"], "Ours.\n")
    assert sorted(path.name for path in (repo.root / ".agents/skills").iterdir()) == sorted(SKILLS)
    assert f"note: {edited} was edited, and is kept" in succeeds(repo, "uninstall", "codex")
    assert list(repo.contents()) == [repo.root / edited]


def test_a_formatter_is_no_editor(repo):
    succeeds(repo, "install", "codex")
    formatted = repo.read(TASK).replace("|---|---|", "| --------- | --- |").replace(" |\n", "     |\n")
    assert formatted != repo.read(TASK)
    succeeds(repo.write({TASK: formatted}), "uninstall", "codex")
    assert not tree(repo)


def test_an_edit_to_a_current_skill_draws_no_note(repo):
    succeeds(repo, "install", "codex")
    assert "edited" not in succeeds(repo.write({TASK: "Ours.\n"}), "install", "codex")
    assert repo.read(TASK) == "Ours.\n"


@pytest.mark.parametrize("is_linked", [False, True])
def test_a_shared_folder_keeps_the_skills_until_its_last_agent_goes(repo, is_linked):
    repo.write({".agents/skills/ours/SKILL.md": "Ours.\n", ".claude/ours.md": ""})
    if is_linked:
        (repo.root / ".claude/skills").symlink_to("../.agents/skills")
    before = tree(repo)
    succeeds(repo, "install", "claude", "codex", "gemini")
    succeeds(repo, "uninstall", "claude", "codex")
    assert repo.read(TASK) == SKILLS["gov-task"]
    succeeds(repo, "uninstall", "gemini")
    assert tree(repo) == before


def test_a_skills_folder_outside_the_repository_is_left_alone(repo, tmp_path):
    (tmp_path / "mine").mkdir()
    (repo.root / ".agents").symlink_to(tmp_path / "mine")
    assert b"gov hook codex" in round_trip(repo, "codex", ".codex/hooks.json")
    assert "no skills were installed" in succeeds(repo, "install", "codex")
    assert list((tmp_path / "mine").iterdir()) == []
