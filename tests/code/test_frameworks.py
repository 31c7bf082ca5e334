"""The built-in descriptions of frameworks, and a repository's own."""

from pathlib import Path

import pytest

from governance.code.surfaces.catalog import BUILT_IN_FOLDER

BUILT_IN = sorted(Path(BUILT_IN_FOLDER).glob("*/*.yaml"))


@pytest.mark.parametrize("file", BUILT_IN, ids=lambda file: file.stem)
def test_a_built_in_framework_is_valid_and_its_examples_hold(repo, file):
    repo.write({f".gov/frameworks/{file.name}": file.read_bytes()})
    findings = repo.gov("check", "--format", "json").json["findings"]
    assert [f"{item['line']}: {item['message']}" for item in findings] == []


TABLE = """
    language: python
    program: shop
    surfaces:
      - {kind: command, table: COMMANDS, path: 0, handler: 1}
    examples:
      - files:
          cli.py: |
            def pay(): ...
            COMMANDS = {"pay": pay}
        surfaces: [command shop pay -> pay]
    """
CLI = '# @story shop\ndef main(name): COMMANDS[name]()\ndef pay(): ...\n%sCOMMANDS = {\n    "pay": pay,\n%s}\n'
SHOP = {"specs/shop.yaml": "goal: Sell\nstories: [{id: shop, want: to buy}]\n", "cli.py": CLI % ("", "")}


# @scenario own-frameworks/table
def test_a_repository_describes_its_own_table_of_commands(repo):
    repo.commit({**SHOP, "gov.yaml": "severity: {unclaimed: error}\n"})
    assert repo.stage({".gov/frameworks/table.yaml": TABLE}).findings("--staged") == []
    repo.commit().stage({"cli.py": CLI % ("def horoscope(): ...\n", '    "horoscope": horoscope,\n')})
    assert repo.findings("--staged") == ["error unclaimed cli.py shop horoscope"]
    repo.stage({".gov/frameworks/table.yaml": None})
    assert repo.findings("--staged") == ["warning exemption-added .gov/frameworks/table.yaml table"]


@pytest.mark.parametrize(
    ("old", "new", "line", "code", "cause"),
    [
        ("COMMANDS, path", "ORDERS, path", 6, "dead-detector", "this example lists: `command shop pay -> pay`"),
        ("[command shop pay -> pay]", "[]", 6, "dead-detector", "does not list: `command shop pay -> pay`"),
        ("kind: command", "kind: comand", 4, "invalid", "`kind` cannot be `comand`"),
        ("table: COMMANDS, ", "", 4, "invalid", "matches nothing"),
        ("table: COMMANDS", "definition: '(x'", 4, "invalid", "not a regular expression"),
        ("handler: 1", "handler: 1, rename: [{from: a, to: '\\7'}]", 4, "invalid", "replacement"),
    ],
)
def test_a_fault_in_a_framework_s_file_is_reported_with_its_line(repo, old, new, line, code, cause):
    repo.write({**SHOP, ".gov/frameworks/table.yaml": TABLE.replace(old, new)})
    for command in ("check", "trace"):
        (found,) = repo.gov(command, "--format", "json").json["findings"]
        assert (found["code"], found["line"]) == (code, line)
        assert cause in found["message"]


def test_the_gov_command_table_refuses_a_command_without_a_story(repo):
    root = Path(__file__).parents[2]
    names = ["gov.yaml", ".gov/frameworks/command-table.yaml", "governance/cli/commands.py"]
    repo.write({name: (root / name).read_bytes() for name in names}).gov("init")
    table = repo.commit().read("governance/cli/commands.py")
    table = table.replace("    return app\n", '    app.command("horoscope")(horoscope)\n    return app\n')
    repo.stage({"governance/cli/commands.py": table + "def horoscope(): ...\n"})
    assert repo.findings("--staged") == ["error unclaimed governance/cli/commands.py gov horoscope"]
