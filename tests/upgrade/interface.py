"""Describes what programs can rely on, as sets of lines. A later release may only add lines."""

import asyncio
import enum
import inspect
import os
import re
import shlex
import sys
import typing

import conversations
import mcp
import typer
from shop import CODE

import governance
from governance.cli.commands import application

_MAX_REQUIRED = 2

#: Command lines for the adopted shop. Those of one list run in order, in one repository.
SESSIONS = {
    "reading": [
        "trace",
        "trace --staged --all --suggest",
        "trace --since main --story totals",
        "trace --goal shop",
        "trace --results report.xml",
        "trace --since nowhere",
        "trace --results absent.xml",
        "trace --no-such-flag",
        "trace --format sarif",
        "check --all",
        "decide 'How is money held?' --limit 3",
        "context --step test --story totals --path shop --task 'Where is the tax added?' --budget 1500 --explain",
        "context --task 'Open the export' --task-id basket",
        "context --story absent",
        "inventory 'round money' --path shop --limit 3",
        "why shop/money.py:2",
        "why shop/legacy.py",
        "why absent.py",
        "dupes --limit 5 --path shop",
        "dupes --since main",
        "stats",
        "stats --exposure hours.csv",
        "report --output ../report.html --results report.xml --exposure hours.csv",
        *(f"show {id}" for id in ("shop", "totals", "cart/shown", "cents", "no-print", "absent")),
        *(f"list {kind}" for kind in ("goals", "stories", "scenarios", "decisions", "rules", "lessons")),
        "list stories --status done",
        *(f"schema {kind}" for kind in ("spec", "decision", "rule", "lesson", "settings")),
        *(f"schema {kind}" for kind in ("plan", "workflow", "verdict", "task", "lock")),
        "doctor",
    ],
    "records": [
        "init",
        "baseline",
        "baseline --add",
        "spec new stars --want 'read my stars' --as visitor --so-that 'I know' --given a --when b --then c",
        "spec new stars --want again",
        "spec link stars shop/stray.py:stray",
        "spec link absent shop/stray.py",
        "spec tests stars --framework pytest --output tests/test_stars.py",
        "spec done stars --results report.xml",
        "spec done prices",
        "decide 'Where do logs go?' --recommend 'To stderr' --wrong 'To files' --id logs --context Why --path shop",
        "decide 'How is money held?' --recommend 'As decimals' --wrong 'As cents'",
        "decide 'How is money held?' --recommend 'As decimals' --wrong 'As cents' --supersedes cents",
        "lesson add 'Close each file.' --mistake 'Left one open.' --step test --date 2026-01-02 --new",
        "lesson add 'Close each file.'",
        "lesson promote close-each-file --id close-files",
        "lesson drop open-export-before-reporting-success",
        "lesson drop absent",
        "import adr docs/adr --dry-run",
        "import gherkin wishes.feature",
        "import rules CLAUDE.md --move",
        "import lessons LESSONS.md",
        "import adr absent",
        "inventory 'round money' --write ../symbols.md",
        "install claude git --dry-run",
        "uninstall claude git",
        "install claude git",
        "install nobody",
    ],
    "tasks": [
        "task status",
        "task close",
        "task run --dry-run",
        "task next",
        "task unlock --reason wrong",
        "task next --force --reason hurry",
        "task close --force --reason done",
        "task next",
        "task start Tidy --workflow signed",
        "task next",
        "task next --force --reason hurry",
        "task return --reason untidy",
        "task next --force --reason hurry",
        "task approve",
        "task close",
        "stats",
    ],
    "memory": [
        "memory search",
        "memory search tax --limit 2",
        "memory extract ../transcripts/talk.jsonl --no-model",
        "memory verify ../transcripts --no-model",
        "memory replay --input Makefile -- cat Makefile",
        "memory forget absent",
        "memory forget --all",
    ],
}
#: What those command lines read, besides the shop.
INPUTS = {
    "shop/basket.py": CODE,
    "shop/stray.py": "def stray():\n    return 1\n",
    "report.xml": '<testsuite><testcase classname="tests.test_cart" name="test_cart"><failure/></testcase></testsuite>',
    "hours.csv": "month,hours\n2026-01,100\n2026-02,120\n",
    "wishes.feature": "Feature: Wishes\n  Scenario: Adding one\n    Then it is listed\n",
    "CLAUDE.md": "- Never commit secrets.\n",
    "LESSONS.md": "- 2026-02-03: Read the error first.\n",
}
TOOL_CALLS = {
    "context": {"task": "add up a basket", "step": "test", "stories": ["totals"], "paths": ["shop"]},
    "decide": {"question": "How is money held?"},
    "record_decision": {"question": "Where do logs go?", "recommend": "To stderr", "wrong": ["To files"]},
    "trace": {"staged": True},
    "why": {"target": "shop/money.py:2"},
    "show": {"id": "cents"},
    "inventory": {"need": "round money"},
    "lessons": {},
    "add_lesson": {"text": "Close each file.", "mistake": "Left one open."},
}


def command_line(group=None, prefix="gov"):
    """Yield a line for each command, for each of its flags and arguments, and for each value that one may take."""
    for name, command in (group or typer.main.get_command(application())).commands.items():
        words = f"{prefix} {name}"
        if hasattr(command, "commands"):
            yield from command_line(command, words)
            continue
        required = sum(parameter.required for parameter in command.params)
        yield from (f"{words} needs at most {count}" for count in range(required, _MAX_REQUIRED + 1))
        for parameter in command.params:
            is_option = parameter.param_type_name == "option"
            for flag in parameter.opts if is_option else ["ARGUMENT"]:
                yield f"{words} {flag}" + ("" if is_option and parameter.is_flag else " VALUE")
                if parameter.multiple or parameter.nargs == -1:
                    yield f"{words} {flag} VALUE..."
                yield from (f"{words} {flag} {choice}" for choice in choices_of(parameter.type_descriptor.annotation))


def choices_of(annotation):
    """Yield the values of each `Literal` or enum in a type."""
    if isinstance(annotation, str):
        yield annotation
    elif isinstance(annotation, enum.EnumType):
        yield from (member.value for member in annotation)
    for argument in typing.get_args(annotation):
        yield from choices_of(argument)


def python_names():
    """Yield a line for each public name, each parameter of a function, and each field of a finding."""
    for name in governance.__all__:
        yield name
        value = getattr(governance, name)
        if inspect.isfunction(value):
            for number, each in enumerate(inspect.signature(value).parameters.values()):
                place = "keyword" if each.kind is each.KEYWORD_ONLY else number
                yield f"{name}({place}: {each.name}={each.default!r})"
    yield from (f"Finding[{number}] {field}" for number, field in enumerate(governance.Finding._fields))


def json_keys(value, path=""):
    """Yield the path of each value in some JSON that holds no other, with its type unless it is null or empty."""
    if value in (None, [], {}):
        yield path
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from json_keys(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from json_keys(item, f"{path}[]")
    else:
        yield f"{path}:{'number' if type(value) in (int, float) else type(value).__name__}"


def lost_keys(before, now):
    """Return the keys that are gone or have another type. One that was null or empty may now hold anything."""
    kept = set(now.split())
    kept.update(key[: step.start()] for key in now.split() for step in re.finditer(r"[.:\[]", key))
    return sorted(set(before.split()) - kept)


def answers(repo, session):
    """Run a session's command lines, and return the exit code and the JSON keys of each."""
    repo.write(INPUTS | {"gov.yaml": repo.read("gov.yaml") + "agent: [cat]\n"})
    conversations.write(repo, conversations.FIRST)
    described = set(command_line())
    found = {}
    for number, line in enumerate(SESSIONS[session]):
        words = shlex.split(line)
        takes_json = any(f"gov {' '.join(words[:count])} --format VALUE" in described for count in (1, 2))
        if takes_json and "--format" not in words:
            words += ["--format", "json"]
        result = repo.gov_process(*words) if "--" in words else repo.gov(*words)
        has_keys = result.out.startswith("{") and words[0] != "schema"
        keys = set(json_keys(result.json)) if has_keys else set()
        found[f"{number} {line}"] = {"exit": result.code, "keys": " ".join(sorted(keys))}
    return found


def mcp_tools(repo):
    """Start the MCP server, and return a line for each tool, each of its parameters, and each call that succeeds."""

    async def describe():
        arguments = ["-m", "governance", "mcp"]
        server = mcp.StdioServerParameters(command=sys.executable, args=arguments, cwd=repo.root, env=dict(os.environ))
        lines = []
        async with mcp.Client(server, read_timeout_seconds=120) as client:
            for tool in (await client.list_tools()).tools:
                lines.append(f"{tool.name} needs {sorted(tool.input_schema.get('required', ()))}")
                for name, field in tool.input_schema["properties"].items():
                    lines += [f"{tool.name}({name}: {each.get('type')})" for each in field.get("anyOf", [field])]
            for name, given in TOOL_CALLS.items():
                if not (await client.call_tool(name, given)).is_error:
                    lines.append(f"{name} answers")
        return lines

    return asyncio.run(describe())
