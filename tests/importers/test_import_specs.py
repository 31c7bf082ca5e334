import random

import pytest
from conftest import Repo

from governance.yamlio.reading import parse

SPEC_KIT = """\
# Feature Specification: Seed Swap

**Feature Branch**: `004-seed-swap`
**Created**: 2025-03-09

## User Scenarios & Testing *(mandatory)*

<!--
### User Story 9 - Only a comment (Priority: P3)
-->

### User Story 1 - Offer seeds (Priority: P1)

As a gardener, I want to offer spare seeds, so that none go to waste.

**Independent Test**: Offer one packet.

**Acceptance Scenarios**:

1. **Given** a packet, **When** I offer it,
   **Then** it is listed, **And** `**When** x` is its label
2. Given no packet, when I offer, then nothing is listed

---

### User Story 2 — Claim an offer (Priority: P2)

A neighbour picks a packet.

**Why this priority**: Offers need takers.

**Acceptance Scenarios**:

- **Given** an offer
- **When** I claim it
- **Then** it is held for [NEEDS CLARIFICATION: how long?]
- Claims are private

### User Story 3 - [Brief Title] (Priority: P3)

[Describe this user journey in plain language]

**Acceptance Scenarios**:

1. **Given** [initial state], **When** [action], **Then** [expected outcome]

## Requirements *(mandatory)*

- **FR-001**: System MUST list offers
"""
RESEARCH = """\
# Research

## R1 — Where offers are kept

- **Decision**: In SQLite.
- **Rationale**: One file.
- **Alternatives considered**: CSV (no locks, no types), Postgres (needs a server).

## 2. Photos

### Decision

Keep them on disk.

### Alternatives Considered

| Alternative | Pros | Cons |
|---|---|---|
| Blobs | One backup | Slow |

## Decision 3: Sending mail

**Decision**: Queue it.

**Alternatives Considered**:
- **Send inline**: Rejected because pages would wait

## Fonts

**Decision**: The system's.

**Alternatives considered**: None.

## Smaller matters

| # | Decision | Alternatives rejected |
|---|---|---|
| 1 | Count in grams | (a) ounces: few know them; (b) packets: they vary |
"""
OPENSPEC = """\
# loans Specification

## Purpose

Members borrow tools.

## Requirements

### Requirement: Lend a tool out
The system SHALL record each loan.

```md
### Requirement: Only an example
```

#### Scenario: Tool is free
- **GIVEN** a free drill
- **WHEN** a member asks
- **THEN** the loan shows:
  - the member
  - the day
- **BUT WHEN** the member owes a fee
- **THEN** it is refused

### requirement: Errors
Errors MUST name the tool.

#### Unknown tool
- **WHEN** the tool is unknown
- **THEN** its name is shown
"""
KIRO = """\
# Requirements Document

## Introduction

Cooks plan their week.

## Glossary

- **Planner**: the application

## Requirements

### Requirement 1

**User Story:** As a cook, I want to plan a meal, so that I shop once.

#### Acceptance Criteria

1. WHEN a meal is added THEN the Planner SHALL list its ingredients
2. WHILE offline, WHEN a meal is added, THE Planner SHALL queue it
3. THE Planner SHALL show seven days
4. If the day is full, the Planner shall say so
5. WHEN [event] THEN [system] SHALL [response]

### 要件2: データの共有

**ユーザーストーリー:** 献立を共有したい。

#### 受け入れ基準

1. WHEN 共有を押すTHEN リンクを作る
"""
GHERKIN = '''\
@shop
Feature: Basket
  In order to pay once
  As a shopper
  I want to collect goods

  Background:
    Given an open shop

  Scenario: Add a note
    When I write:
      """text
      Scenario: not one
      """
    Then the basket holds:
      | item | note |
      | tea  | a\\|b |
    When I empty it
    Then it is empty

  Rule: Bulk is cheaper
    Background:
      Given a discount

    @slow
    Scenario Outline: Buy many
      When I buy <count>
      Then I pay <price>

      Examples:
        | count | price |
        | 10    | 9     |
'''
#: Each kind's file, its text, its record, and a story to add to it.
SAMPLES = {
    "spec-kit": ("specs/004-seed-swap/spec.md", SPEC_KIT, "specs/seed-swap.yaml", "\n### User Story 4 - {}\n\n1. **Given** a, **Then** it is new\n"),
    "openspec": ("openspec/specs/loans/spec.md", OPENSPEC, "specs/loans.yaml", "\n### Requirement: {}\n#### Scenario: New\n- **THEN** it is new\n"),
    "kiro": (".kiro/specs/meals/requirements.md", KIRO, "specs/meals.yaml", "\n### Requirement 3: {}\n#### Acceptance Criteria\n1. It SHALL be new\n"),
    "gherkin": ("features/shop/basket.feature", GHERKIN, "specs/basket.yaml", "\n  Rule: {}\n    Example: New\n      Then it is new\n"),
}  # fmt: skip
each_kind = pytest.mark.parametrize("kind", SAMPLES)


def imported(repo, kind, files=None, *flags, path="."):
    result = repo.write(files or {}).gov("import", kind, path, "--format", "json", *flags)
    assert result.code == 0, result.err
    return result.json


def first(repo, kind):
    return imported(repo, kind, {SAMPLES[kind][0]: SAMPLES[kind][1]})


def record(repo, path):
    return parse((repo.root / path).read_bytes())[0]


def told(repo, path):
    """The stories and the scenarios' steps, by ID."""
    data = record(repo, path)
    assert {story.pop("status") for story in data["stories"]} == {"planned"}
    assert all(story.pop("source").startswith(f"{data['source']}#") for story in data["stories"])
    steps = {f"{each.pop('story')}/{each.pop('id')}": each for each in data.get("scenarios", [])}
    return {story.pop("id"): story for story in data["stories"]}, steps


def messages(result, key="unmapped"):
    return [note["message"] for note in result[key]]


def everything(repo):
    """The files beside the repository too."""
    return Repo(repo.root.parent).contents()


# @scenario import-specs/stories
def test_spec_kit(repo):
    result = first(repo.write({"specs/004-seed-swap/tasks.md": "- [ ] T001"}), "spec-kit")
    stories, scenarios = told(repo, "specs/seed-swap.yaml")
    assert stories == {
        "offer-seeds": {"as": "gardener", "want": "offer spare seeds", "so_that": "none go to waste", "tags": ["P1"]},
        "claim-offer": {"want": "Claim an offer\n\nA neighbour picks a packet.", "so_that": "Offers need takers.", "tags": ["P2"]},
    }  # fmt: skip
    assert list(scenarios.values()) == [
        {"given": "a packet", "when": "I offer it", "then": ["it is listed", "`**When** x` is its label"]},
        {"given": "no packet", "when": "I offer", "then": "nothing is listed"},
        {"given": "an offer", "when": "I claim it", "then": "it is held for [NEEDS CLARIFICATION: how long?]"},
        {"then": "Claims are private"},
    ]
    assert result["summary"]["stories"] == {"read": 3, "created": 2, "existing": 0, "left_out": 1}
    assert result["summary"]["scenarios"] == {"read": 5, "created": 4, "existing": 0, "left_out": 1}
    assert messages(result) == [
        "Independent Test; Requirements (1); tasks.md",
        "1 story and 1 scenario are unfilled or withdrawn",
        "1 open question kept as written: search for NEEDS CLARIFICATION",
    ]


def test_spec_kit_without_numbered_stories(repo):
    old = "# Feature Specification: Old\n### Primary User Story\nA user logs in.\n### Acceptance Scenarios\n1. **Given** a, **Then** b\n"
    bare = "# Feature Specification: Bare\n## Requirements\n- **FR-001a**: It MUST start\n"
    blank = "# Feature Specification: [FEATURE NAME]\n### Primary User Story\n[Describe it]\n"
    files = {"specs/001-old/spec.md": old, "specs/001-bare/spec.md": bare, "specs/002-blank/spec.md": blank}
    assert messages(imported(repo, "spec-kit", files), "skipped") == ["an unfilled template"]
    assert told(repo, "specs/old.yaml") == (
        {"old": {"want": "A user logs in."}},
        {"old/b": {"given": "a", "then": "b"}},
    )
    assert told(repo, "specs/bare.yaml") == ({"bare": {"want": "Bare"}}, {"bare/fr-001a": {"then": "It MUST start"}})


def test_a_translated_story_is_one_and_a_phase_is_not(repo):
    text = "### Historia 1 - Pagar (Prioridad: P1)\n**Escenarios**:\n1. Se cobra\n### Phase 1: Build (Priority: P1)\nSoon.\n"
    assert messages(imported(repo, "spec-kit", {"specs/001-caja/spec.md": text})) == ["Phase 1: Build (Priority: P1)"]
    assert told(repo, "specs/caja.yaml") == (
        {"pagar": {"want": "Pagar", "tags": ["P1"]}},
        {"pagar/se-cobra": {"then": "Se cobra"}},
    )


# @scenario import-specs/alternatives
def test_alternatives_become_wrong_patterns(repo):
    result = first(repo.write({"specs/004-seed-swap/research.md": RESEARCH}), "spec-kit")
    found = {made["id"]: record(repo, made["path"]) for made in result["created"][:-1]}
    assert {id: (each["question"], each["recommendation"], each["wrong_pattern"]) for id, each in found.items()} == {
        "where-offers-are-kept": (
            "Where offers are kept (seed-swap)",
            "In SQLite.",
            [{"approach": "CSV", "why_wrong": "no locks, no types"}, {"approach": "Postgres", "why_wrong": "needs a server"}],
        ),
        "seed-swap-photos": ("Photos (seed-swap)", "Keep them on disk.", [{"approach": "Blobs", "seemed_right": "One backup", "why_wrong": "Slow"}]),
        "seed-swap-sending-mail": ("Sending mail (seed-swap)", "Queue it.", [{"approach": "Send inline", "why_wrong": "Rejected because pages would wait"}]),
        "count-in-grams": (
            "Count in grams (seed-swap)",
            "Count in grams",
            [{"approach": "ounces", "why_wrong": "few know them"}, {"approach": "packets", "why_wrong": "they vary"}],
        ),
    }  # fmt: skip
    assert messages(result)[0] == "1 section without both a decision and alternatives: Fonts"
    assert imported(repo, "spec-kit")["created"] == []
    assert repo.stage().findings("--staged") == []


def test_spec_kits_contracts_are_not_records(repo):
    api = "openapi: 3.1.0\n"
    first(repo.write({"specs/004-seed-swap/contracts/api.yaml": api}), "spec-kit")
    assert repo.findings(command="check") == []
    result = imported(repo, "spec-kit", {"specs/004-seed-swap/load.yaml": api, "specs/contracts/own.yaml": api})
    assert [note["source"] for note in result["unmapped"]] == ["specs/004-seed-swap/load.yaml"]
    assert repo.findings(command="check") == [
        "error invalid specs/004-seed-swap/load.yaml load",
        "error invalid specs/contracts/own.yaml own",
    ]


# @scenario import-specs/stories
def test_openspec(repo):
    first(repo, "openspec")
    assert record(repo, "specs/loans.yaml")["goal"] == "Members borrow tools."
    assert told(repo, "specs/loans.yaml")[1] == {
        "lend-tool-out/tool-is-free": {
            "given": "a free drill",
            "when": "a member asks",
            "then": ["the loan shows:\n  - the member\n  - the day", "But when the member owes a fee", "it is refused"],
        },
        "loans-errors/unknown-tool": {"when": "the tool is unknown", "then": "its name is shown"},
    }


def test_an_openspec_change_arrives_only_when_named_and_not_again_once_archived(repo):
    path, text, home, more = SAMPLES["openspec"]
    new = more.format("Renew a loan")
    delta = f"## ADDED Requirements\n{new}\n## REMOVED Requirements\n### Requirement: Fines\n"
    repo.write(
        {"openspec/changes/renew/specs/loans/spec.md": delta, "openspec/changes/archive/x/specs/a/spec.md": delta}
    )
    assert [note["source"] for note in first(repo, "openspec")["skipped"]] == [
        "openspec/changes/archive",
        "openspec/changes/renew",
    ]
    result = imported(repo, "openspec", path="openspec/changes/renew")
    assert [(made["id"], made["path"]) for made in result["added"]] == [("renew-loan", home)]
    assert messages(result)[0] == "the removal of Fines"
    assert imported(repo, "openspec", {path: text + new})["summary"]["stories"]["created"] == 0


# @scenario import-specs/stories
def test_kiro(repo):
    result = first(repo.write({".gitignore": ".kiro\n"}), "kiro")
    assert told(repo, "specs/meals.yaml") == (
        {
            "plan-meal": {"as": "cook", "want": "plan a meal", "so_that": "I shop once"},
            "データの共有": {"want": "データの共有\n\n献立を共有したい。"},
        },
        {
            "plan-meal/list-its-ingredients": {"when": "a meal is added", "then": "the Planner SHALL list its ingredients"},
            "plan-meal/queue-it": {"given": "offline", "when": "a meal is added", "then": "THE Planner SHALL queue it"},
            "plan-meal/show-seven-days": {"then": "THE Planner SHALL show seven days"},
            "plan-meal/say-so": {"when": "the day is full", "then": "the Planner shall say so"},
            "データの共有/リンクを作る": {"when": "共有を押す", "then": "リンクを作る"},
        },
    )  # fmt: skip
    assert messages(result) == ["Glossary", "0 stories and 1 scenario are unfilled or withdrawn"]


# @scenario import-specs/stories
def test_gherkin(repo):
    french = (
        "# language: fr\nFonctionnalité: Café\n Scénario: Payer\n  Soit un café\n  Alors je paie\n  Mais pas trop\n"
    )
    result = first(repo.write({"fr.feature": french, "bad.feature": "Feature: x\n @a b\n Scenario: y\n"}), "gherkin")
    assert told(repo, "specs/basket.yaml") == (
        {
            "basket": {"as": "shopper", "want": "collect goods", "so_that": "pay once", "tags": ["shop"]},
            "bulk-is-cheaper": {"want": "Bulk is cheaper", "tags": ["shop"]},
        },
        {
            "basket/add-note": {
                "given": "an open shop",
                "when": 'I write:\n"""text\nScenario: not one\n"""',
                "then": ["the basket holds:\n| item | note |\n| tea | a\\|b |", "When I empty it", "Then it is empty"],
            },
            "bulk-is-cheaper/buy-many": {
                "given": ["an open shop", "a discount", "Examples:\n| count | price |\n| 10 | 9 |"],
                "when": "I buy <count>",
                "then": "I pay <price>",
                "tags": ["slow"],
            },
        },
    )
    assert told(repo, "specs/cafe.yaml")[1] == {
        "cafe/payer": {"given": "un café", "then": ["je paie", "Mais pas trop"]}
    }
    assert [(note["source"], note["message"][:7]) for note in result["skipped"]] == [("bad.feature", "line 2:")]


@each_kind
def test_any_path_and_any_encoding_give_the_same_record(repo, kind):
    path, text, home, _ = SAMPLES[kind]
    first(repo.write({"README.md": "# Hello"}), kind)
    wanted = repo.read(home)
    encodings = ("utf-8", "utf-8-sig", "utf-16")
    for given, encoding in zip((path, path.rpartition("/")[0], path.partition("/")[0]), encodings, strict=True):
        imported(repo, kind, {home: None, path: text.replace("\n", "\r\n").encode(encoding)}, path=given)
        assert repo.read(home) == wanted
    assert repo.stage().findings("--staged") == []


def test_a_pasted_space_and_a_decomposed_accent_change_nothing(repo):
    path, text, home, _ = SAMPLES["kiro"]
    imported(repo, "kiro", {path: text.replace("seven", "séven")})
    pasted = text.replace("seven", "se\u0301ven").replace("1. WHEN a", "1.\u00a0WHEN\u00a0a")
    result = imported(repo, "kiro", {path: pasted})
    assert (result["summary"]["scenarios"]["existing"], result["unmapped"]) == (5, [])
    assert [made["path"] for made in result["existing"]] == [home]


# @scenario import-specs/only-new
@each_kind
def test_a_later_import_adds_only_what_is_new(repo, kind):
    path, text, home, more = SAMPLES[kind]
    first(repo, kind)
    old = record(repo, home)["stories"][0]["id"]
    edited = "# Ours now.\n" + repo.read(home).replace(f": {old}\n", ": mine\n").replace("planned", "retired")
    repo.write({home: None, "specs/deep/ours.yml": edited})
    before = everything(repo)
    assert imported(repo, kind)["summary"]["stories"]["existing"] == 2
    assert everything(repo) == before

    before = everything(repo.write({path: text + more.format("Brand new thing")}))
    preview = imported(repo, kind, None, "--dry-run")
    assert everything(repo) == before
    assert imported(repo, kind) == {**preview, "dry_run": False}
    assert [(made["id"], made["path"]) for made in preview["added"]] == [("brand-new-thing", "specs/deep/ours.yml")]
    lines = iter(repo.read("specs/deep/ours.yml").splitlines())
    assert all(line in lines for line in edited.splitlines())
    assert imported(repo, kind)["added"] == []
    assert repo.findings(command="check") == []


# @scenario import-specs/only-new
@pytest.mark.parametrize("change", ["deleted", "moved", "broken", "retitled", "source moved", "source changed"])
def test_a_story_never_arrives_twice(repo, change):
    path, text, home, _ = SAMPLES["openspec"]
    first(repo, "openspec")
    head, _, rest = repo.read(home).partition("stories:")
    body, _, tail = rest.partition("imported:")
    changes = {
        "deleted": {home: f"{head}imported:{tail}"},
        "moved": {home: None, "specs/other.yaml": f"stories:{body}"},
        "broken": {home: repo.read(home) + "}{ ["},
        "retitled": {path: text.replace("Lend a tool out", "Hand tools over")},
        "source moved": {path: None, "openspec/specs/lending/spec.md": text},
        "source changed": {path: text.replace("is refused", "is allowed")},
    }
    before = everything(repo.write(changes[change]))
    result = imported(repo, "openspec")
    assert everything(repo) == before
    assert messages(result) == {
        "broken": ["specs/loans.yaml holds this but cannot be read: see `gov check`"],
        "source changed": ["`lend-a-tool-out` has changed since it was imported: its record is left as it is"],
    }.get(change, [])


def test_ids_are_unique_beside_the_projects_own(repo):
    more = SAMPLES["kiro"][3]
    repo.write({"specs/a.yaml": "stories: [{id: Export, want: x, status: planned}]"})
    imported(repo, "kiro", {".kiro/specs/a/requirements.md": more.format("Export") + more.format("Log in") * 2})
    assert list(told(repo, "specs/a-2.yaml")[0]) == ["a-export", "a-log-in", "a-log-in-2"]


# @scenario import-specs/any-title
@each_kind
def test_any_titles_give_valid_records_inside_their_folder(repo, kind):
    pieces = [
        "../../x",
        "/etc/y",
        "C:\\z",
        "..",
        "nul",
        "é",
        "İß",
        "日本",
        "🙂",
        "a: b",
        "'",
        '"',
        "{x}",
        "null",
        "1e3",
    ]
    pieces += [
        "\x1b[2J",
        "\u2028",
        "\u202e",
        "w" * 300,
        "語" * 90,
        "*",
        "&a",
        "<b>",
        "`",
        "Same",
        "same",
        "²",
        "½",
        "x #y",
    ]
    chance, (path, _, _, more) = random.Random(kind), SAMPLES[kind]
    files, count = {}, 0
    for number in range(12):
        titles = [" ".join(chance.choices(pieces, k=chance.randint(1, 3))) for _ in range(chance.randint(2, 5))]
        opening = f"Feature: {titles[0]}\n" if kind == "gherkin" else f"# {titles[0]}\n"
        stories = [more.format(title).replace("new", f"{title} new") for title in titles[1:]]
        folder, _, name = path.rpartition("/")
        files[f"{folder}{number}/{name}"] = (opening + "".join(stories)).encode()
        count += len(stories)
    before = everything(repo.write(files))
    summary = imported(repo, kind)["summary"]
    assert summary["stories"] == summary["scenarios"] == {"read": count, "created": count, "existing": 0, "left_out": 0}
    after = everything(repo)
    receipts = {repo.root / f".gov/imports/{source}.json" for source in files}
    folders = {file.parent for file in after.keys() - before.keys() - receipts}
    assert folders == {repo.root / "specs", repo.root / ".gov/schemas"}
    assert repo.stage().findings("--staged") == []
    assert imported(repo, kind)["summary"]["stories"]["existing"] == count
    assert everything(repo) == after
