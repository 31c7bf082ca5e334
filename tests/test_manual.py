"""The help and the manual name what exists, and nothing else."""

import re
from pathlib import Path

import pytest
import typer

from governance.cli.commands import application
from governance.finding_codes import CODES
from governance.records.kinds import FOLDERS, schema_of
from governance.settings import settings_schema

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/**/*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def flags_by_command(group=None, prefix=""):
    found = {}
    for name, command in (group or typer.main.get_command(application())).commands.items():
        if hasattr(command, "commands"):
            found |= flags_by_command(command, f"{name} ")
        else:
            found[prefix + name] = {flag for each in command.params for flag in each.opts if flag.startswith("--")}
    return found


def test_the_help_fits_one_screen_and_names_every_command(repo):
    lines = repo.gov("--help").out.splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) <= 80
    names = [name for line in lines if line.startswith("  ") for name in line[:22].strip().split(", ")]
    assert names[:3] == ["trace", "decide", "context"]
    assert sorted(names) == sorted({command.split()[0] for command in flags_by_command()})


def test_the_reference_lists_every_command_with_its_flags():
    rows = re.findall(r"(?m)^\| \[`([a-z ]+)[^`]*`\].*", text_of("docs/reference/commands.md"))
    lines = [line for line in text_of("docs/reference/commands.md").splitlines() if line.startswith("| [`")]
    listed = {name.strip(): set(re.findall(r"--[a-z-]+", line)) for name, line in zip(rows, lines, strict=True)}
    assert listed == {command: flags - {"--format"} for command, flags in flags_by_command().items()}


@pytest.mark.parametrize(("page", "names"), [("findings", CODES), ("settings", settings_schema()["properties"])])
def test_the_reference_names_every_code_and_setting(page, names):
    assert [name for name in names if f"`{name}`" not in text_of(f"docs/reference/{page}.md")] == []


def fields_of(schema):
    for name, field in schema.get("properties", {}).items():
        yield name
        yield from fields_of(field.get("items", field))


@pytest.mark.parametrize("kind", FOLDERS)
def test_the_reference_names_every_field(kind):
    fields = set(fields_of(schema_of(kind)))
    assert "date" in fields
    assert {name for name in fields if f"`{name}`" not in text_of("docs/reference/records.md")} == set()


def test_the_architecture_names_modules_that_exist():
    paths = re.findall(r"`(\w+/[\w/]*(?:\.py|\.js|\.json))`", text_of("docs/architecture.md"))
    assert paths and [path for path in paths if not (ROOT / "governance" / path).exists()] == []


def test_every_link_leads_somewhere_and_every_page_is_linked():
    broken, reached = [], set()
    for page in PAGES:
        prose = re.sub(r"(?s)```.*?```", "", text_of(page))
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
            file = (page.parent / target).resolve() if target else page
            headings = re.findall(r"(?m)^#+ (.*)", text_of(file)) if anchor and file.exists() else []
            anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
            if not file.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {target}#{anchor}")
            reached |= {file} if page == PAGES[0] else set()
    assert broken == []
    assert [page.name for page in PAGES[1:] if page.resolve() not in reached] == []


@pytest.mark.parametrize("group", ["spec", "task", "lesson", "memory"])
def test_a_group_lists_its_commands_uncut(repo, group, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    rows = repo.gov(group, "--help").out.partition("Commands:\n")[2].splitlines()
    assert rows and [row for row in rows if row.endswith("...")] == []
