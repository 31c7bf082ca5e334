import pytest

from governance.records.kinds import schema_of
from governance.yamlio.reading import read


def rules(repo, folder="rules"):
    found = [read(file.read_bytes(), schema_of("rule"))[0].data for file in (repo.root / folder).glob("*.yaml")]
    return {data["text"]: (data.get("kind"), data.get("paths")) for data in found}


# @scenario import-rules/reach
@pytest.mark.parametrize(
    ("path", "front", "kind", "paths"),
    [
        ("CLAUDE.md", "", "rule", None),
        ("web/AGENTS.md", "", "rule", ["web/**"]),
        (".claude/CLAUDE.md", "", "rule", None),
        (".claude/rules/a.md", 'paths:\n  - "src/**" # code', "rule", ["src/**"]),
        (".cursor/rules/a.mdc", "globs: *.ts,src/**/*.{js,jsx}", "rule", ["/*.ts", "src/**/*.js", "src/**/*.jsx"]),
        (".cursor/rules/a.mdc", "globs: *.ts\nalwaysApply: true", "rule", None),
        (".cursor/rules/a.mdc", "description: Tabs\nglobs:", "guideline", None),
        ("web/.cursor/rules/a.mdc", 'globs: ["*.ts"]', "rule", ["web/*.ts"]),
        (".github/copilot-instructions.md", "", "rule", None),
        (".github/instructions/a.instructions.md", 'applyTo: "**"', "rule", None),
        (".kiro/steering/a.md", "inclusion: fileMatch\nfileMatchPattern: 'api/**'", "rule", ["api/**"]),
        (".kiro/steering/a.md", "inclusion: manual", "guideline", None),
    ],
)
def test_reach(repo, path, front, kind, paths):
    repo.write({path: (f"---\n{front}\n---\n" if front else "") + "- Use tabs.\n", "README.md": "Run it now.\n"})
    assert repo.gov("import", "rules", ".").code == 0
    assert rules(repo) == {"Use tabs.": (kind, paths)}


GUIDE = """\
# CLAUDE.md

A shop for tea.

## Tests
- Never sleep.
- Prefer real files.

Wrap each query:

<!-- ours -->
```py
# not a heading
```

## Never
- Commit keys

## Release
1. Run the suite
2. Push the tag
"""


# @scenario import-rules/move
@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
def test_move_takes_only_what_was_imported(repo, newline, encoding):
    repo.write({"CLAUDE.md": GUIDE.replace("\n", newline).encode(encoding)})
    first = repo.gov("import", "rules", "CLAUDE.md").out
    assert "CLAUDE.md still holds its rules" in first
    assert "no instruction found in line 3\n" in first
    assert repo.gov("import", "rules", "CLAUDE.md", "--move").code == 0
    assert rules(repo) == {
        "Tests: Never sleep.": ("rule", None),
        "Tests: Prefer real files.": ("guideline", None),
        "Tests: Wrap each query:\n\n```py\n# not a heading\n```": ("rule", None),
        "Never: Commit keys": ("rule", None),
        "Release:\n1. Run the suite\n2. Push the tag": ("rule", None),
    }
    rest = "# CLAUDE.md\n\nA shop for tea.\n\n## Tests\n\n\n<!-- ours -->\n\n## Never\n\n## Release\n"
    assert (repo.root / "CLAUDE.md").read_bytes() == rest.replace("\n", newline).encode(encoding)
    assert repo.findings(command="check") == []


# @scenario import-rules/move
def test_a_failed_or_dry_move_changes_nothing(repo):
    repo.commit({"CLAUDE.md": GUIDE, "rules": "in the way"})
    assert repo.gov("import", "rules", ".", "--move", "--dry-run").code == 0
    assert repo.gov("import", "rules", ".", "--move").code != 0
    assert repo.git("status", "--porcelain") == ""


def test_one_rule_for_the_same_words(repo):
    repo.write({"a/AGENTS.md": "- Use tabs.\n", "b/CLAUDE.md": "* use **tabs**\n", "CLAUDE.local.md": "Use vim."})
    repo.gov("import", "rules", ".")
    repo.write({"c/AGENTS.md": "- Use tabs!\n"})
    assert "add c/** to its `paths`" in repo.gov("import", "rules", "c", "--move").out
    assert "add c/** to its `paths`" in repo.gov("import", "rules", ".", "--move").out
    assert repo.read("c/AGENTS.md") == "- Use tabs!\n"
    assert rules(repo) == {"Use tabs.": ("rule", ["a/**", "b/**"])}


def test_a_heading_counts_as_part_of_the_words(repo):
    repo.write({"AGENTS.md": "## Go\n- Use tabs.\n", "CLAUDE.md": "- Go: use\u00a0tabs\n"})
    repo.gov("import", "rules", ".")
    assert rules(repo) == {"Go: Use tabs.": ("rule", None)}
    assert repo.findings(command="check") == []


def test_globs_start_at_the_workspace(repo):
    repo.write(
        {"gov.yaml": "workspaces: [apps/*]\n", "apps/a/AGENTS.md": "Use tabs.", "apps/a/ui/AGENTS.md": "Use rem."}
    )
    repo.gov("import", "rules", "apps/a")
    assert rules(repo, "apps/a/rules") == {"Use tabs.": ("rule", None), "Use rem.": ("rule", ["ui/**"])}


def imported(repo, text):
    """Return the kind of each rule that a text gives, by the rule's text."""
    repo.write({"AGENTS.md": text, "web/AGENTS.md": "- Use rem.\n"})
    assert repo.gov("import", "rules", ".", "--move").code == 0
    return {text: kind for text, (kind, paths) in rules(repo).items() if not paths}


@pytest.mark.parametrize(
    "text",
    [
        "## Testing\n\nTest Commands\n",
        "## Status\n- [x] Add the login page\n",
        "## Roadmap\n- Add dark mode\n",
        "## v2.1.0\n- Fix the crash on saving\n",
        "## Notes\n- Added a cache, so pages always load fast\n",
        "## Commands\n- `make test`: Run the suite\n",
        "## Stack\n- **Push notifications**: Expo\n",
        "As our assistant, you are an expert who should know Go.\n",
        "Follow the guidelines below.\n",
        "1. [Schemas](#schemas)\n   - [Never trust input](#trust)\n   - [Use enums](#enums)\n",
        "## Estado atual\n- Fase 1 concluída, com o módulo de tarefas.\n",
        "## Cache\n- **Use case:** sessions and assets\n",
        "## Login\nThe reset form answers at once, never reveals whether a user exists.\n",
        "Isolation rests on the five mandatory checks of the gateway.\n",
        'import { Note } from "docs";\n',
        "## Модули\n\n**Назначение:** хранилище токенов.\n",
        "## Модуль auth.py\n- Проверка пароля и выдача токена\n",
        "## Stack\n- **Search:** Document + code ingestion\n",
        "## API\n- **GET `/health`** answers 200\n",
        "## 近期补强\n- 调整了限流顺序，避免误伤。\n",
        "## 概览\n- 这是一个网上商店\n",
        "## 開発スケジュール\n- 6月: デモ作成\n",
    ],
)
def test_what_instructs_nobody_stays_in_its_file(repo, text):
    assert imported(repo, text) == {}
    assert repo.read("AGENTS.md") == text


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Never do any of the following.\n\n- Commit keys\n- Push to main", None),
        ("You are not allowed to\n\n- commit keys\n- push to main", None),
        ("以下は禁止です。\n\n- main に push する\n- any を使う", None),
        ("## Things not to do\n### Git\n- Force pushes", "Things not to do > Git: Force pushes"),
        ("# Never do\n## Git\n- Commit keys", "Never do > Git: Commit keys"),
        ("<never>\n- Commit keys\n</never>", "never: Commit keys"),
        ("## ❌\n- Use jQuery", "❌: Use jQuery"),
        ("## Never commit keys\nThey leak.", "Never commit keys: They leak."),
        ("Skipping a test is NEVER a solution.", None),
        ("O web **não** deve importar `db`.", None),
        ("Os dois são distintos — não substitua um pelo outro.", None),
        ("Migração antiga não se reescreve.", None),
        ("フックは作成せず、直接実装します。", None),
        ("## Style\n- Small diffs. No new dependencies.", "Style: Small diffs. No new dependencies."),
        ("建议先写测试，不要提交密钥。", None),
    ],
)
def test_a_prohibition_keeps_the_words_that_make_it_one(repo, text, rule):
    assert imported(repo, text) == {rule or text: "rule"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<git>\n- Use rebase.\n</git>\n- Use tabs.\n", {"git: Use rebase.": "rule", "Use tabs.": "rule"}),
        ("## Focus (MUST)\n- The ring is visible.\n", {"Focus (MUST): The ring is visible.": "rule"}),
        ("## Titles (SHOULD)\n- Set a title.\n", {"Titles (SHOULD): Set a title.": "guideline"}),
        ("## 🎨 4.2 Forms\n- Use labels.\n", {"Forms: Use labels.": "rule"}),
        ("## Style\n- Strict mode\n- Two spaces\n", {"Style:\n- Strict mode\n- Two spaces": "guideline"}),
        ("## Review\n- [ ] Run lint\n- [ ] Add tests\n", {"Review:\n- [ ] Run lint\n- [ ] Add tests": "guideline"}),
        ("- DO run the suite\n", {"DO run the suite": "rule"}),
        ("## Стиль\n- **Отступ:** табуляция\n", {"Стиль: **Отступ:** табуляция": "guideline"}),
        ("- 値は再作成されない\n", {"値は再作成されない": "guideline"}),
        ("- 使用する基準は件数\n", {"使用する基準は件数": "guideline"}),
        ("- 更新の報告は不要\n", {"更新の報告は不要": "guideline"}),
    ],
)
def test_headings_and_neighbours(repo, text, expected):
    assert imported(repo, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Never use `any`.\n\nHowever, tests are free of this.",
        "Never use `any`.\n\n**Exception 1:** generated files.",
        "`any` は禁止です。\n\n**例外1:** 生成されたファイル。",
        "Nunca use `any`.\n\nPorém, os testes ficam de fora.",
    ],
)
def test_an_exception_stays_with_its_rule(repo, text):
    assert imported(repo, text) == {text: "rule"}


@pytest.mark.parametrize("first_indent", ["", "    "])
def test_a_file_that_was_pasted_with_an_indent_is_not_code(repo, first_indent):
    kept = f"---\ntitle: Style\n---\n{first_indent}You are an expert.\n\n    Key Principles\n"
    text = f"{kept}    - Never use classes.\n    - Use tabs.\n"
    assert imported(repo, text) == {"Key Principles: Never use classes.": "rule", "Key Principles: Use tabs.": "rule"}
    assert repo.read("AGENTS.md") == kept


# @scenario import-rules/ignored
def test_a_rule_whose_record_git_ignores_is_named_and_not_moved(repo):
    repo.write({".gitignore": "*secret*\n", "AGENTS.md": "- Never log secrets.\n- Use tabs.\n"})
    result = repo.gov("import", "rules", ".", "--move", "--format", "json")
    message = "git ignores it, so gov will not read it: run `git add -f rules/never-log-secrets.yaml`"
    assert result.json["unmapped"] == [{"source": "rules/never-log-secrets.yaml", "message": message}]
    assert repo.read("AGENTS.md") == "- Never log secrets.\n"
    repo.git("add", "-f", "rules/never-log-secrets.yaml")
    assert repo.gov("import", "rules", ".", "--move", "--format", "json").json["unmapped"] == []
    assert "secrets" not in repo.read("AGENTS.md")
