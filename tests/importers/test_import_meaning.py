"""Imports whose meaning is easy to get wrong: other languages, logs, skills, templates and changes."""

import pytest

from governance.records.kinds import schema_of
from governance.yamlio.reading import read


def run(repo, files, *arguments):
    result = repo.write(files).gov("import", *arguments, "--format", "json")
    assert result.code == 0, result.err
    return result.json


def records(repo, kind):
    files = sorted((repo.root / f"{kind}s").glob("*.yaml"))
    return [read(file.read_bytes(), schema_of(kind))[0].data for file in files]


def by_source(repo):
    return {data["source"]: data for data in records(repo, "decision")}


def messages(result):
    return [note["message"] for note in result["unmapped"]]


def approaches(decision):
    return [pattern["approach"].split("\n")[0] for pattern in decision.get("wrong_pattern", [])]


# @scenario import-adr/languages
@pytest.mark.parametrize(
    ("status", "decision", "alternatives", "accepted", "rejected", "proposed", "superseded"),
    [
        ("ステータス", "決定", "代替案", "承認済み", "不採用", "承認待ち", "ADR-0001 により置換"),
        ("ステータス (Status)", "決定 / Decision", "検討した代替案", "採用", "却下（Rejected）", "提案中", "廃止（ADR-0001 に置き換え）"),
        ("状态", "二、决策", "备选方案", "已接受", "未采纳", "待批准", "已被 ADR-0001 取代"),
        ("상태", "결정 Decision", "고려한 대안", "승인됨", "기각", "제안됨", "ADR-0001로 대체됨"),
        ("Status", "Entscheidung", "Verworfene Alternativen", "Angenommen", "Nicht angenommen", "Entwurf", "Ersetzt durch ADR-0001"),
        ("Statut", "Décision", "Alternatives écartées", "Acceptée", "Rejeté", "Proposé", "Remplacée par l'ADR-0001"),
        ("Estado", "2. Decisión", "Alternativas consideradas", "Aceptada", "No aceptada", "Propuesta", "Reemplazada por ADR-0001"),
        ("Status", "Decisão", "Alternativas descartadas", "Aceito", "Rejeitada", "Proposto", "Substituída pela ADR-0001"),
        ("Статус", "Решение", "Альтернативы", "Принято", "Не принято", "Черновик", "Заменено на ADR-0001"),
    ],
)  # fmt: skip
def test_headings_and_statuses(repo, status, decision, alternatives, accepted, rejected, proposed, superseded):
    files = {
        f"adr/000{number}-a.md": f"# T{number}\n\n## {status}\n\n{value}\n\n## {decision}\n\nPostgreSQL\n\n## {alternatives}\n\n- Redis\n"
        for number, value in enumerate([accepted, rejected, proposed, superseded], 1)
    }
    assert messages(run(repo, files, "adr", "adr")) == []
    found = records(repo, "decision")
    assert [each["status"] for each in found] == ["active", "rejected", "proposed", "deprecated"]
    assert {each["recommendation"] for each in found} == {"PostgreSQL"}
    assert (approaches(found[0]), approaches(found[1]), found[3]["superseded_by"]) == (["Redis"], [], "t1")


# @scenario import-adr/languages
@pytest.mark.parametrize(
    ("opening", "status"),
    [
        ("# T\n\n- ステータス：却下", "rejected"),
        ("# T\n\n> **Date:** 2026-01-02 | **Status:** Rejected", "rejected"),
        ("# T\n\n**Status**\n\nRejected", "rejected"),
        ("# T\n\n## Metadata\n\n| 항목 | 내용 |\n|---|---|\n| **상태** | 거부됨 |", "rejected"),
        ("# T\n\n| Status | Date |\n|---|---|\n| Rejected | 2026-01-02 |", "rejected"),
        ("---\nstatut: rejeté\n---\n# T", "rejected"),
        ("# T (rejected)", "rejected"),
        ("# T\n\n> **DEPRECATED**", "deprecated"),
        ("# T\n\n## Durum\n\nRejected", "rejected"),
        ("# T\n\n## Status\n\n- [ ] Accepted\n- [x] Rejected", "rejected"),
        ("# T\n\n## Status\n\nProposed | Accepted | **Rejected**", "rejected"),
        ("# T\n\n## Status\n\n![Rejected](https://example.com/badge.svg)", "rejected"),
        ("# T\n\n## Status\n\n2026-01-02 accepted\n2026-03-04 rejected", "rejected"),
        ("# T\n\n## Status\n\nProposed → Accepted", "active"),
        ("# T\n\n## Status\n\nAccepted (the old API is deprecated)", "active"),
        ("# T\n\n## Status\n\nAccepted | Rejected | Superseded", "proposed"),
        ("# T\n\n## Status\n\n~~Accepted~~", "proposed"),
        ("# T\n\n## Status\n\nReddedildi", "proposed"),
        ("# T\n\n## Status\n\nAccepted. Its file format is superseded by ADR-9.", "active"),
        ("# T\n\n- 状态：Accepted\n- Superseded by: ADR-9（仅第 4 节）", "active"),
        ("# T\n\n## Status\n\nOngoing (JSON was rejected)\n\nWe accepted the cost.", "proposed"),
        ("# Open the API\n\nRejected requests are logged.", "active"),
    ],
)
def test_where_a_status_stands(repo, opening, status):
    result = run(repo, {"adr/1.md": f"{opening}\n\n## Decision\n\nDo it.\n"}, "adr", "adr")
    assert records(repo, "decision")[0]["status"] == status
    assert len(messages(result)) == (status == "proposed")


def test_an_unknown_language_is_not_active(repo):
    result = run(repo, {"adr/1.md": "# Depo\n\n## Durum\n\nReddedildi\n\n## Karar\n\nBellekte.\n"}, "adr", "adr")
    assert records(repo, "decision")[0]["status"] == "proposed"
    assert "imported as proposed" in messages(result)[0]


# @scenario import-adr/options
@pytest.mark.parametrize(
    "text",
    [
        "## 決定\n\n案Bを採用する。\n\n## 選択肢\n\n### 案A: Redis\n\n### 案B: PostgreSQL",
        "## 决策\n\n见下。\n\n## 备选方案\n\n- PostgreSQL（采纳）\n- Redis（不采纳）",
        "## Entscheidung\n\nWir nehmen PostgreSQL.\n\n## Alternativen\n\n### PostgreSQL\n\nGut.\n\n### Redis\n\nSchnell.",
        "## Décision\n\nOption retenue : « PostgreSQL », car sûr.\n\n## Options envisagées\n\n- Redis\n- PostgreSQL",
        "## Decision\n\nThe first.\n\n## Alternatives\n\n| Name | Verdict |\n|---|---|\n| PostgreSQL | Chosen |\n| Redis | Forgets |",
    ],
)
def test_the_choice_is_no_wrong_pattern(repo, text):
    run(repo, {"adr/1.md": f"# T\n\n{text}\n"}, "adr", "adr")
    (approach,) = approaches(records(repo, "decision")[0])
    assert "Redis" in approach


def test_archgate(repo):
    text = (
        '---\nid: ARCH-001\ntitle: Store\nfiles:\n  [\n    "src/**/*.{ts,tsx}",\n    "package.json",\n  ]\n---\n# Store\n\n## Context\n\nRestarts.\n\n'
        "**Alternatives considered:**\n\n- **Memory** — A restart empties it.\n\nSo we need a database.\n\n## Decision\n\nPostgreSQL.\n"
    )
    run(repo, {".archgate/adrs/ARCH-001-store.md": text, "src/a.ts": ""}, "adr", ".archgate/adrs")
    (decision,) = records(repo, "decision")
    assert decision["wrong_pattern"] == [{"approach": "**Memory**", "why_wrong": "A restart empties it."}]
    assert decision["paths"] == ["src/**/*.ts", "src/**/*.tsx", "/package.json"]
    assert "So we need a database." in decision["context"]


# @scenario import-adr/logs
@pytest.mark.parametrize(
    "log",
    [
        "# Log\n\n## ADR-1: Store\n\n**Status:** Accepted\n\n### Decision\nFiles.\n\n## ADR-2: Remind\n\n**Status:** Rejected\n\n### Decision\nPost.",
        "# Log\n\n## Format\n\n- **Decision:** what we chose\n\n## Data\n\n### D-1 — Store\n\n**Decision:** Files.\n\n**Why:** Simple.\n\n### D-2 — Remind · REJECTED\n\nPost.",
        "# Log\n\n## 2026-01-02 — Store\n\nFiles.\n\n## 2026-01-03 — Remind\n\n- Статус: отклонено\n- Решение: Post.",
        "# Log\n\n**2026-01-02 · Store.**\nFiles.\n\n**2026-01-03 · Remind (rejected)**\nPost.",
        "# Store\n\n## Decision\n\nFiles.\n\n# Remind\n\n## Status\n\nRejected\n\n## Decision\n\nPost.",
    ],
)
def test_a_log_gives_a_record_for_each_decision(repo, log):
    run(repo, {"DECISIONS.md": log}, "adr", "DECISIONS.md")
    found = [(each["question"], each["recommendation"], each["status"]) for each in records(repo, "decision")]
    assert found == [("Remind", "Post.", "rejected"), ("Store", "Files.", "active")]
    assert run(repo, {}, "adr", "DECISIONS.md")["summary"]["existing"] == 2


def test_a_log_as_a_table_whose_rows_supersede_each_other(repo):
    log = "| # | Decision | Status |\n|---|---|---|\n| 1 | Use files | Superseded by 2 |\n| 2 | Use tape | Accepted |\n"
    run(repo, {"DECISIONS.md": log}, "adr", "DECISIONS.md")
    assert {source: data.get("superseded_by") for source, data in by_source(repo).items()} == {
        "DECISIONS.md#1": "use-tape",
        "DECISIONS.md#2": None,
    }


def test_numbered_parts_of_one_record_are_no_log(repo):
    text = (
        "# Store\n\n## 1. Context\n\nRestarts.\n\n## 2. Decision\n\n### ADR-1 stays\n\nYes.\n\n### ADR-2 goes\n\nYes.\n"
    )
    run(repo, {"adr/3.md": text}, "adr", "adr")
    assert list(by_source(repo)) == ["adr/3.md"]


# @scenario import-rules/prohibitions
@pytest.mark.parametrize(
    "text",
    [
        "- 電話番号をログに出力してはならない。",
        "- `any` は使わない",
        "## 禁止事項\n- main への push",
        "- 不要在日志中记录电话号码。",
        "- 전화번호를 로그에 남기지 마세요.",
        "- Telefonnummern dürfen nicht geloggt werden.",
        "Ne jamais journaliser un numéro.",
        "- No uses `any`.",
        "- Não registre números de telefone.",
        "- Не логируйте номера телефонов.",
        "- Prefer small logs. Never log a phone number.",
    ],
)
def test_a_prohibition_binds(repo, text):
    run(repo, {"CLAUDE.md": f"{text}\n"}, "rules", ".", "--move")
    assert [rule["kind"] for rule in records(repo, "rule")] == ["rule"]
    assert text.split("\n")[-1] not in repo.read("CLAUDE.md")


# @scenario import-rules/prohibitions
@pytest.mark.parametrize(
    "text",
    ["- Telefon numaralarını asla günlüğe yazmayın.", "- لا تسجل أرقام الهواتف", "- Never log numbers, if possible."],
)
def test_what_may_be_a_prohibition_is_not_moved(repo, text):
    result = run(repo, {"CLAUDE.md": f"- Use tabs.\n{text}\n"}, "rules", ".", "--move")
    assert repo.read("CLAUDE.md") == f"{text}\n"
    assert "cannot tell what binds in line 2" in messages(result)[0]


# @scenario import-rules/strength
@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("**Critical Rule**: The canvas should appear once.", ["rule"]),
        ("## Non-negotiables\n- Every input goes through the schema", ["rule"]),
        ("Use `expect` for warnings that should be resolved later.", ["rule"]),
        ("## Before each commit\n- Run the linter: `make lint`", ["rule"]),
        ("Run the server:\n```sh\nmake serve\n```", ["guideline"]),
        ("## Adding a new page\nUse the generator.", ["guideline"]),
        ("- できるだけ `any` は使わない", ["guideline"]),
        ("## Version highlights\n### 5.3\n- Use import attributes.", []),
        ("Follow these guidelines when contributing.", []),
    ],
)
def test_strength(repo, text, kinds):
    repo.write({"AGENTS.md": f"{text}\n"}).gov("import", "rules", ".")
    assert [rule["kind"] for rule in records(repo, "rule")] == kinds


# @scenario import-rules/reach
@pytest.mark.parametrize(
    ("path", "front", "kind", "paths"),
    [
        (".windsurf/rules/a.md", "trigger: always_on\nglobs: src/**", "rule", None),
        ("web/.windsurf/rules/a.md", "trigger: glob\nglobs: src/**", "rule", ["web/src/**"]),
        (".windsurf/rules/a.md", "trigger: model_decision\nglobs: src/**", "guideline", None),
        (".windsurf/rules/a.md", "trigger: manual", "guideline", None),
        (".claude/skills/release/SKILL.md", "name: release", "guideline", None),
        (".claude/commands/release.md", "description: Release", "guideline", None),
    ],
)
def test_files_that_apply_on_request(repo, path, front, kind, paths):
    run(repo, {path: f"---\n{front}\n---\n- Always use tabs.\n"}, "rules", path)
    assert [(rule["kind"], rule.get("paths")) for rule in records(repo, "rule")] == [(kind, paths)]


def test_more_binding_rules_than_a_briefing_holds(repo):
    guide = "".join(f"- Never call service {number} {'directly ' * 40}\n" for number in range(25))
    assert "every task is bound by 25 rules" in messages(run(repo, {"AGENTS.md": guide}, "rules", ".", "--dry-run"))[0]


def test_a_prohibition_under_a_forbidding_heading_is_the_same_rule(repo):
    run(repo, {"AGENTS.md": "## Prohibited actions\n- Do not push.\n", "CLAUDE.md": "- Do not push.\n"}, "rules", ".")
    assert [rule["text"] for rule in records(repo, "rule")] == ["Do not push."]


def test_a_skill_is_not_searched_for_and_is_left_whole(repo):
    skill = ".agents/skills/release/AGENTS.md"
    assert len(run(repo, {skill: "- Always tag.\n", "AGENTS.md": "- Use tabs.\n"}, "rules", ".")["created"]) == 1
    run(repo, {}, "rules", skill, "--move")
    assert repo.read(skill) == "- Always tag.\n"


def test_a_files_dead_globs_warn_once_and_only_if_all_are_dead(repo):
    rules = "---\nglobs: src/**/*.{ts,mts}\n---\n- Use tabs.\n- Use rem.\n"
    run(
        repo,
        {
            ".cursor/rules/a.mdc": rules,
            ".cursor/rules/b.mdc": "---\nglobs: old/**\n---\n- Use px.\n- Use em.\n",
            "src/a.ts": "",
        },
        "rules",
        ".",
    )
    assert repo.findings(command="check") == ["warning dead-path rules/use-em.yaml use-em"]


@pytest.mark.parametrize(
    ("kind", "path", "text"),
    [
        ("kiro", ".kiro/specs/a/requirements.md", "### Requirement 1: {{AREA}}\n**Objective:** As a {{WHO}}, I want {{WHAT}}\n#### Acceptance Criteria\n1. Where [feature] is included, the [system] shall [act]"),
        ("kiro", ".kiro/specs/a/bugfix.md", "## Expected Behavior (Correct)\n\n2.1 WHEN [condition] THEN the system SHALL [behavior]"),
        ("openspec", "openspec/specs/a/spec.md", "### Requirement: <!-- a -->\n\n#### Scenario: <!-- b -->\n- **WHEN** <!-- c -->\n- **THEN** <!-- d -->"),
        ("openspec", "openspec/specs/a/spec.md", "### Requirement: <name>\n<description>\n\n#### Scenario: <name>\n- **WHEN** <condition>\n- **THEN** <outcome>"),
    ],
)  # fmt: skip
def test_an_unfilled_template_is_no_story(repo, kind, path, text):
    result = repo.write({path: text}).gov("import", kind, ".")
    assert result.code == 1 and "an unfilled template" in result.err


def test_kiro_bugfix(repo):
    text = (
        "## Introduction\n\nThe form freezes.\n\n## Bug Analysis\n\n### Current Behavior (Defect)\n\n1.1 WHEN it is empty THEN it freezes\n\n"
        "### Expected Behavior (Correct)\n\n**Forms:**\n\n2.1 WHEN it is empty THEN the system SHALL ask\nfor a size\n2.2 THE system SHALL log it\n\n"
        "### Comportamiento sin cambios\n\n- 3.1 WHEN it is full THEN the system SHALL CONTINUE TO book\n"
    )
    run(repo, {".kiro/specs/empty-party/bugfix.md": text}, "kiro", ".")
    (spec,) = records(repo, "spec")
    assert [story["want"] for story in spec["stories"]] == ["a fix for this bug: The form freezes."]
    assert [(each.get("when"), each["then"], each.get("tags")) for each in spec["scenarios"]] == [
        ("it is empty", "the system SHALL ask for a size", None),
        (None, "THE system SHALL log it", None),
        ("it is full", "the system SHALL CONTINUE TO book", ["regression"]),
    ]


# @scenario import-specs/unknown-requirement
@pytest.mark.parametrize(
    ("capability", "delta", "message"),
    [
        ("booking", "## MODIFIED Requirements\n### Requirement: Hold a tabel\nFor an hour.", "did you mean `Hold a table`?"),
        ("bookings", "## MODIFIED Requirements\n### Requirement: Hold a table\nFor an hour.", "no capability `bookings`"),
        ("booking", "## REMOVED Requirements\n### Requirement: Print the menu", "it removes `Print the menu`"),
        ("booking", "## RENAMED Requirements\n- FROM: `### Requirement: A b c`\n- TO: `### Requirement: D e f`", "it renames `A b c`"),
    ],
)  # fmt: skip
def test_a_change_to_what_does_not_exist(repo, capability, delta, message):
    files = {
        "openspec/specs/booking/spec.md": "### Requirement: Hold a table\nThe system SHALL hold it.\n",
        f"openspec/changes/x/specs/{capability}/spec.md": delta,
    }
    assert message in messages(run(repo, files, "openspec", "openspec/changes/x"))[-1]
    assert records(repo, "spec") == []


@pytest.mark.parametrize(
    "text",
    [
        "## Status\n\nAccepted\n\n- ~~Supersedes ADR-0001~~ (withdrawn)\n\n## Decision\n\nUse Redis.\n",
        "## Decision\n\nUse Redis.\n\n## Alternatives\n\n### Files\n\nSuperseded by ADR-0001.\n",
        "## Decision\n\nUse Redis.\n\n### Key names\n\nSuperseded by ADR-0001.\n",
    ],
)
def test_a_withdrawn_or_partial_supersession_deprecates_nothing(repo, text):
    files = {"adr/0001-a.md": "# Store\n\n## Decision\n\nUse SQL.\n", "adr/0002-b.md": f"# Cache\n\n{text}"}
    run(repo, files, "adr", "adr")
    assert [decision["status"] for decision in records(repo, "decision")] == ["active", "active"]


def test_a_part_of_the_chosen_option_is_no_wrong_pattern(repo):
    options = "".join(f"### {title}\n\nText.\n\n" for title in ("Option 1: Files", "Option 2: Redis", "Setting it up"))
    run(
        repo,
        {"adr/0001-a.md": f"# Cache\n\n## Decision\n\nOption 2.\n\n## Considered Options\n\n{options}"},
        "adr",
        "adr",
    )
    assert approaches(records(repo, "decision")[0]) == ["Option 1: Files"]


def test_a_log_names_the_sections_that_it_leaves_out(repo):
    titles = [
        "Kein ORM (2026-08-04, Sprint 3)",
        "Ein Prozess _(27.07.2026, #198)_",
        "D3 - Nur SQL {#d3}",
        "Offene Fragen",
    ]
    log = "# Entscheidungen\n\n" + "".join(f"## {title}\n\nText.\n\n" for title in titles)
    result = run(repo, {"entscheidungen.md": log}, "adr", "entscheidungen.md")
    assert {decision["question"]: decision.get("date") for decision in records(repo, "decision")} == {
        "Kein ORM (2026-08-04, Sprint 3)": "2026-08-04",
        "Ein Prozess (27.07.2026, #198)": "2026-07-27",
        "Nur SQL": None,
    }
    assert messages(result) == ["no number, date or decision under `Offene Fragen`: not imported"]


def statuses(repo):
    return {decision["question"]: decision["status"] for decision in records(repo, "decision")}


def test_a_record_that_is_filed_as_rejected_is_not_active(repo):
    text = "# Cache\n\nStatus: Resolved\n\n## Decision\n\nUse Redis.\n"
    files = {"adr/rejected/0001-a.md": text, "adr/proposed/0002-b.md": text.replace("Cache", "Queue")}
    result = run(repo, files, "adr", "adr")
    assert statuses(repo) == {"Cache": "rejected", "Queue": "active"}
    assert messages(result) == ["its status is `Resolved`, but it is filed under `rejected`: imported as such"]


@pytest.mark.parametrize(
    ("group", "status"),
    [
        ("Rejected ideas", "rejected"),
        ("Decisões rejeitadas", "rejected"),
        ("Verworfene Entscheidungen", "rejected"),
        ("Отклонённые решения", "rejected"),
        ("却下した決定", "rejected"),
        ("Decisioni pendenti", "proposed"),
        ("Open source", "active"),
    ],
)
def test_a_log_of_bold_bullets_takes_a_status_from_its_groups(repo, group, status):
    log = (
        f"# Log\n\n## Data\n\n- **Money is an integer.** Floats round.\n\n## {group}\n\n- **We shard by user:** soon.\n"
    )
    run(repo, {"DECISIONS.md": log}, "adr", "DECISIONS.md")
    assert statuses(repo) == {"Money is an integer": "active", "We shard by user": status}


def test_a_record_does_not_supersede_a_later_one(repo):
    files = {
        "adr/0001-a.md": "# Store\n\nDate: 2026-01-01\n\n## Decision\n\nUse SQL.\n\n## Links\n\nSupersedes: ADR-0002\n",
        "adr/0002-b.md": "# Cache\n\nDate: 2026-02-01\n\n## Decision\n\nUse Redis.\n",
    }
    result = run(repo, files, "adr", "adr")
    assert statuses(repo) == {"Store": "active", "Cache": "active"}
    assert messages(result) == ["`Supersedes: ADR-0002`: adr/0002-b.md is the later record, so it stays"]


def test_a_choice_in_other_words_is_found_in_a_script_without_spaces(repo):
    options = "- 修改接口以支持发送函数\n- 支持发送函数而无需修改接口\n- 实现规划器\n"
    text = f"# 函数\n\n## 考虑的选项\n\n{options}\n## 决策结果\n\n已选择选项：“支持发送功能而无需修改接口”\n"
    run(repo, {"adr/0001-a.md": text}, "adr", "adr")
    assert approaches(records(repo, "decision")[0]) == ["修改接口以支持发送函数", "实现规划器"]


def test_an_archgate_record_supersedes_one_of_its_own_series(repo):
    files = {
        "adrs/BE-001-a.md": "# Drizzle\n\n## Decision\n\nUse it.\n",
        "adrs/FE-001-b.md": "# React\n\n## Decision\n\nUse it.\n",
        "adrs/BE-002-c.md": "# Kysely\n\n## Status\n\nSupersedes BE-001.\n\nSupersedes GEN-001.\n\n## Decision\n\nUse it.\n",
    }
    result = run(repo, files, "adr", "adrs")
    assert statuses(repo) == {"Drizzle": "deprecated", "React": "active", "Kysely": "active"}
    assert messages(result) == ["`Supersedes GEN-001.`: that record is not among those imported"]


def test_a_change_names_a_short_requirement_as_it_is_written(repo):
    files = {
        "openspec/specs/auth/spec.md": "## Requirements\n### Requirement: Sign out\nIt SHALL end sessions.\n",
        "openspec/changes/x/specs/auth/spec.md": "## MODIFIED Requirements\n### Requirement: Sign oot\nIt SHALL.\n",
    }
    message = "it modifies `Sign oot`, which is not a requirement of `auth`: left out; did you mean `Sign out`?"
    assert messages(run(repo, files, "openspec", "openspec/changes/x"))[-1] == message


def test_a_prohibition_that_applies_on_request_stays_in_its_file(repo):
    kept = "---\ntrigger: manual\n---\n- Never release on Friday.\n"
    result = run(repo, {".windsurf/rules/a.md": f"{kept}- Use tags.\n"}, "rules", ".", "--move")
    assert (len(result["created"]), messages(result)) == (2, [])
    assert repo.read(".windsurf/rules/a.md") == kept


def test_an_update_with_nothing_to_follow_says_so(repo):
    assert repo.gov("import", "--update").out.startswith("No source is followed.")


def test_a_no_break_space_after_a_hash_still_makes_a_heading(repo):
    text = "# Cache\n\n## Status\n\nRejected\n\n## Decision\n\nUse Redis.\n"
    run(repo, {"adr/0001-a.md": text.replace("# ", "#\u00a0")}, "adr", "adr")
    assert statuses(repo) == {"Cache": "rejected"}
