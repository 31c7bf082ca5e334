import json
import shutil

import pytest

from governance.importers.pieces import fingerprint
from governance.records.kinds import schema_of
from governance.yamlio.reading import read

ADR = "# 1. Store bookings\n\n## Status\n\nAccepted\n\n## Context\n\nRestarts lose them.\n\n## Decision\n\nIn PostgreSQL.\n"
OTHER_ADR = "# 2. Remind guests\n\n## Status\n\nAccepted\n\n## Decision\n\nBy text message.\n"
DECISION = "decisions/store-bookings.yaml"
CAPABILITY = "openspec/specs/booking/spec.md"
HOLD = """\
### Requirement: Hold a table
The system SHALL hold a table.

#### Scenario: Free
- **WHEN** a table is free
- **THEN** it is held for the guest

#### Scenario: Taken
- **WHEN** every table is taken
- **THEN** a waiting list opens
"""
CANCEL = """\
### Requirement: Cancel a booking
A guest MAY withdraw until noon.

#### Scenario: Early
- **WHEN** the guest withdraws before noon
- **THEN** nothing is charged
"""
SPEC = f"# Booking\n\n## Requirements\n\n{HOLD}\n{CANCEL}"
TEST = "# @scenario hold-table/taken\ndef test_taken():\n    assert hold()\n"


def run(repo, *arguments):
    result = repo.gov("import", *arguments, "--format", "json")
    assert result.code == 0, result.err
    return result.json


def update(repo, *arguments):
    result = run(repo, *arguments, "--update")
    return {
        name: [each["id"] for each in result[name]]
        for name in ("created", "updated", "removed", "clashes")
        if result[name]
    }


def record(repo, path, kind="decision"):
    return read((repo.root / path).read_bytes(), schema_of(kind))[0].data


def stories(repo):
    spec = record(repo, "specs/booking.yaml", "spec")
    scenarios = {f"{each['story']}/{each['id']}": each["then"] for each in spec.get("scenarios", [])}
    return {story["id"]: story["status"] for story in spec["stories"]}, scenarios


def edit(repo, path, old, new):
    assert old in repo.read(path)
    repo.write({path: repo.read(path).replace(old, new).encode()})


def warnings(repo):
    return repo.findings(command="check")


def settled(repo):
    """Return whether nothing warns, and another update has nothing to do."""
    before = repo.contents()
    return warnings(repo) == [] and update(repo) == {} and repo.contents() == before


@pytest.fixture
def adrs(repo):
    run(
        repo.write({"adr/0001-store.md": ADR, "adr/0002-remind.md": OTHER_ADR, "adr/README.md": "# All\n\nOf them."}),
        "adr",
        "adr",
    )
    return repo.commit()


@pytest.fixture
def specs(repo):
    run(repo.write({CAPABILITY: SPEC}), "openspec", ".")
    return repo.commit()


# @scenario import-update/warns
def test_a_changed_source_warns_until_it_is_brought_across(adrs):
    assert settled(adrs)
    edit(adrs, "adr/0001-store.md", "PostgreSQL", "SQLite")
    warning = f"warning source-changed {DECISION} adr/0001-store.md"
    assert adrs.findings() == [warning]
    assert adrs.findings("--staged") == []
    assert adrs.stage().findings("--staged") == [warning]
    run(adrs, "adr", "adr")
    assert update(adrs, "--dry-run") == {"updated": ["store-bookings"]}
    assert warnings(adrs) == [warning]
    assert update(adrs) == {"updated": ["store-bookings"]}
    assert record(adrs, DECISION)["recommendation"] == "In SQLite."
    assert settled(adrs)


@pytest.mark.parametrize("content", [ADR.replace("\n", "\r\n").encode("utf-8-sig"), ADR.encode("utf-16"), ADR + "\n\n"])
def test_saving_a_source_another_way_is_no_change(adrs, content):
    assert settled(adrs.write({"adr/0001-store.md": content, "adr/README.md": "# All\n\nTwo of them."}))


# @scenario import-update/warns
def test_a_new_adr_warns_and_supersedes_an_old_one(adrs):
    adrs.write(
        {"adr/0003-files.md": "# 3. Files\n\n## Status\n\nAccepted, supersedes ADR-1\n\n## Decision\n\nOn disk.\n"}
    )
    assert warnings(adrs) == ["warning source-changed adr/0003-files.md adr/0003-files.md"]
    assert update(adrs) == {"created": ["files"], "updated": ["store-bookings"]}
    assert record(adrs, DECISION).items() >= {"status": "deprecated", "superseded_by": "files"}.items()
    assert update(adrs, "adr", "adr/0001-store.md") == {}
    assert settled(adrs)


def test_the_files_beside_one_that_was_named_alone_are_not_watched(repo):
    run(repo.write({"adr/0001-store.md": ADR, "adr/0002-remind.md": OTHER_ADR}), "adr", "adr/0001-store.md")
    assert settled(repo)


# @scenario import-update/keeps-ids-and-edits
def test_edits_on_both_sides_are_merged(adrs):
    own = adrs.read(DECISION).replace("Restarts lose them.", "We lost some.") + "# ours\npaths: [adr/**]\n"
    adrs.write({DECISION: None, "decisions/storage.yaml": own})
    adrs.write({"adr/0001-store.md": None, "adr/0001-keep.md": ADR.replace("Store bookings", "Store all bookings")})
    assert update(adrs) == {"updated": ["storage"]}
    assert record(adrs, "decisions/storage.yaml") == {
        "question": "Store all bookings",
        "recommendation": "In PostgreSQL.",
        "status": "active",
        "context": "## Context\n\nWe lost some.",
        "paths": ["adr/**"],
        "source": "adr/0001-keep.md",
    }
    assert "# ours\n" in adrs.read("decisions/storage.yaml")
    assert settled(adrs)


# @scenario import-update/clash
@pytest.mark.parametrize(("side", "kept"), [("source", "In SQLite."), ("record", "In MySQL.")])
def test_a_clash_is_named_until_it_is_settled(adrs, side, kept):
    edit(adrs, DECISION, "PostgreSQL", "MySQL")
    adrs.write({"adr/0001-store.md": ADR.replace("PostgreSQL", "SQLite").replace("Accepted", "Rejected")})
    assert "clash over store-bookings" in adrs.gov("import", "--update").out
    assert record(adrs, DECISION).items() >= {"recommendation": "In MySQL.", "status": "rejected"}.items()
    assert warnings(adrs) == [f"warning source-changed {DECISION} adr/0001-store.md"]
    assert update(adrs) == {"clashes": ["store-bookings"]}
    update(adrs, "--prefer", side)
    assert record(adrs, DECISION)["recommendation"] == kept
    assert settled(adrs)


# @scenario import-update/removals
@pytest.mark.parametrize("arguments", [(), ("adr", "adr")])
def test_a_removed_adr_is_deprecated(adrs, arguments):
    shutil.rmtree(adrs.root / "adr")
    assert len(warnings(adrs)) == 2
    assert sorted(update(adrs, *arguments)["removed"]) == ["remind-guests", "store-bookings"]
    assert (
        record(adrs, DECISION).items() >= {"status": "deprecated", "reason": "removed from adr/0001-store.md"}.items()
    )
    assert settled(adrs)


def test_a_moved_folder_is_followed(adrs):
    adrs.git("mv", "adr", "records")
    edit(adrs, "records/0001-store.md", "PostgreSQL", "SQLite")
    assert update(adrs) == {"updated": ["store-bookings", "remind-guests"]}
    assert settled(adrs)


def test_a_logs_entry_is_followed_by_its_number(repo):
    log = "# Log\n\n## ADR-1: Store\n\nIn files.\n\n## ADR-2: Remind\n\nBy post.\n\n## ADR-3: Pay\n\nIn cash.\n"
    run(repo.write({"DECISIONS.md": log}), "adr", "DECISIONS.md")
    repo.write({"DECISIONS.md": log.replace("Store\n\nIn files", "Keep\n\nOn tape").partition("## ADR-3")[0]})
    assert update(repo) == {"updated": ["store"], "removed": ["pay"]}
    assert settled(repo)
    repo.write({"DECISIONS.md": log})
    assert update(repo) == {"updated": ["store", "pay"]}
    assert record(repo, "decisions/pay.yaml")["status"] == "active"


def test_a_deleted_record_stays_deleted(adrs):
    adrs.write({DECISION: None, "adr/0001-store.md": ADR.replace("PostgreSQL", "SQLite")})
    assert update(adrs) == {}
    assert settled(adrs)
    assert [made["id"] for made in run(adrs, "adr", "adr")["created"]] == ["store-bookings"]


# @scenario import-safely/all-or-nothing
@pytest.mark.parametrize(
    "obstacle", [{"specs/booking.yaml": f"source: {CAPABILITY}\nstories: ["}, {"decisions/third.yaml/keep": "x"}]
)
def test_an_update_is_all_or_nothing(adrs, specs, obstacle):
    edit(adrs, "adr/0001-store.md", "PostgreSQL", "SQLite")
    edit(adrs, CAPABILITY, "nothing is charged", "a fee is charged")
    before = adrs.write({"adr/0003-third.md": "# Third\n\n## Decision\n\nYes.", **obstacle}).contents()
    assert adrs.gov("import", "--update").code == 1
    assert adrs.contents() == before


# @scenario import-update/keeps-ids-and-edits
def test_a_retitled_story_keeps_its_id_status_and_markers(specs):
    edit(specs, "specs/booking.yaml", "planned", "active")
    code = "# @story hold-table, cancel-booking\ndef hold():\n    pass\n"
    specs.write({"book.py": code, "test_book.py": TEST})
    changed = (
        SPEC.replace("Hold a table", "Reserve one table").replace("Taken", "Full").replace("list opens", "list starts")
    )
    specs.write({CAPABILITY: changed + "\n#### Scenario: Late\n- **WHEN** it is past noon\n- **THEN** half is due\n"})
    assert update(specs) == {"updated": ["hold-table", "hold-table/taken", "cancel-booking/late"]}
    assert stories(specs) == (
        {"hold-table": "active", "cancel-booking": "active"},
        {
            "hold-table/free": "it is held for the guest",
            "hold-table/taken": "a waiting list starts",
            "cancel-booking/early": "nothing is charged",
            "cancel-booking/late": "half is due",
        },
    )
    assert [each for each in specs.findings() if "untested" not in each] == []
    assert run(specs, "openspec", ".")["added"] == []
    assert settled(specs)


# @scenario import-update/removals
def test_a_removed_story_is_retired_and_can_come_back(specs):
    other = "### Requirement: Print the menu\nThe kitchen SHALL get a copy.\n"
    assert update(specs.write({CAPABILITY: SPEC.replace(CANCEL, other)})) == {"removed": ["cancel-booking"]}
    assert stories(specs)[0] == {"hold-table": "planned", "cancel-booking": "retired", "print-menu": "planned"}
    assert settled(specs)
    assert update(specs.write({CAPABILITY: SPEC + other})) == {"updated": ["cancel-booking"]}
    assert stories(specs)[0]["cancel-booking"] == "planned"
    assert settled(specs)


def test_a_dropped_scenario_goes_once_no_marker_names_it(specs):
    edit(specs, "specs/booking.yaml", "id: free", "id: vacant")
    edit(
        specs, "specs/booking.yaml", "scenarios:\n", "scenarios:\n  - {story: hold-table, id: mine, then: it is ours}\n"
    )
    specs.write({"test_book.py": TEST, CAPABILITY: SPEC.replace(HOLD, HOLD.partition("####")[0])})
    assert update(specs) == {"removed": ["hold-table/vacant"], "clashes": ["hold-table/taken"]}
    assert update(specs.write({"test_book.py": None})) == {"removed": ["hold-table/taken"]}
    assert list(stories(specs)[1]) == ["hold-table/mine", "cancel-booking/early"]
    assert settled(specs)


def test_a_source_that_gives_nothing_withdraws_nothing(specs):
    edit(specs, CAPABILITY, "### Requirement:", "### Requirment:")
    assert update(specs) == {"clashes": ["hold-table", "cancel-booking"]}
    assert set(stories(specs)[0].values()) == {"planned"}
    assert update(specs.write({CAPABILITY: SPEC})) == {}
    assert settled(specs)


def test_a_moved_spec_keeps_its_goal(specs):
    moved = SPEC.replace("nothing is charged", "no fee is charged") + "\n### Requirement: Print the menu\nDaily.\n"
    specs.write({CAPABILITY: None, "openspec/specs/tables/spec.md": moved})
    assert "created" not in update(specs)
    assert stories(specs)[0] == dict.fromkeys(["hold-table", "cancel-booking", "print-menu"], "planned")
    assert settled(specs)


def test_an_openspec_change_is_applied_and_then_archived(specs):
    change = "openspec/changes/expiry/specs/booking/spec.md"
    hold = HOLD.replace("Hold a table", "Keep a table").replace("for the guest", "for an hour")
    added = "### Requirement: Print the menu\nThe kitchen SHALL get a copy.\n"
    delta = (
        "## RENAMED Requirements\n- FROM: `### Requirement: Hold a table`\n- TO: `### Requirement: Keep a table`\n\n"
        f"## MODIFIED Requirements\n{hold}\n## ADDED Requirements\n{added}\n"
        "## REMOVED Requirements\n### Requirement: Cancel a booking\n"
    )
    result = update(specs.write({change: delta}), "openspec", "openspec/changes/expiry")
    assert result == {"updated": ["hold-table", "hold-table/free"], "removed": ["cancel-booking"]}
    applied = stories(specs)
    assert applied[0] == {"hold-table": "planned", "cancel-booking": "retired", "print-menu": "planned"}
    assert settled(specs)
    specs.write(
        {change: None, change.replace("expiry", "archive/expiry"): delta, CAPABILITY: f"# Booking\n\n{hold}\n{added}"}
    )
    assert update(specs).keys() == {"updated"}
    assert stories(specs) == applied
    assert settled(specs)


def test_rules_are_reworded_and_deleted(repo):
    guide = "- Never log a guest's phone number.\n- Use tabs.\n- Never sleep in a test.\n"
    run(repo.write({"AGENTS.md": guide}), "rules", ".")
    edit(repo, "rules/never-sleep-in-a-test.yaml", "source:", "why: It is slow.\nsource:")
    repo.write({"AGENTS.md": "- Never log a guest's phone number or address.\n- Always pin versions.\n"})
    assert update(repo) == {
        "created": ["always-pin-versions"],
        "updated": ["never-log-a-guests-phone-number"],
        "removed": ["use-tabs"],
        "clashes": ["never-sleep-in-a-test"],
    }
    assert "or address" in repo.read("rules/never-log-a-guests-phone-number.yaml")
    assert update(repo, "--prefer", "record") == {}
    assert len(list((repo.root / "rules").iterdir())) == 3
    assert settled(repo)


def test_a_rule_stays_while_any_file_says_it(repo):
    run(repo.write({"a/AGENTS.md": "- Use tabs.\n- Use rem.\n", "b/AGENTS.md": "- Use tabs.\n"}), "rules", ".")
    assert update(repo.write({"a/AGENTS.md": "- Use rem.\n"}), "rules", "a") == {"updated": ["use-tabs"]}
    assert record(repo, "rules/use-tabs.yaml", "rule")["paths"] == ["b/**"]
    assert settled(repo)


@pytest.mark.parametrize("imports_first", [False, True])
def test_moved_rules_are_not_removals(repo, imports_first):
    repo.write({"AGENTS.md": "# Shop\n\nIt sells tea.\n\n- Use tabs.\n"})
    if imports_first:
        run(repo, "rules", ".")
    run(repo.commit(), "rules", ".", "--move")
    assert settled(repo)
    repo.commit({"AGENTS.md": "# Shop\n\n- Use rem.\n"})
    assert update(repo, "rules", ".") == {"created": ["use-rem"]}
    assert (repo.root / "rules/use-tabs.yaml").exists()


def test_the_installers_section_is_neither_a_rule_nor_a_change(repo):
    run(repo.write({"AGENTS.md": "- Use tabs.\n"}), "rules", ".")
    assert settled(
        repo.write({"AGENTS.md": "- Use tabs.\n\n<!-- gov: begin -->\n- Always run gov.\n<!-- gov: end -->\n"})
    )


# @scenario import-update/earlier-release
@pytest.mark.parametrize("has_history", [True, False])
def test_records_without_a_receipt(repo, has_history):
    run(repo.write({"adr/0001-store.md": ADR, CAPABILITY: SPEC}), "adr", "adr")
    run(repo, "openspec", ".")
    shutil.rmtree(repo.root / ".gov/imports")
    if has_history:
        repo.commit()
    edit(repo, DECISION, "Restarts lose them.", "We lost some.")
    edit(repo, "adr/0001-store.md", "PostgreSQL", "SQLite")
    repo.write({CAPABILITY: SPEC.replace(CANCEL, "").replace("list opens", "list starts")})
    before = repo.contents()
    run(repo, "adr", "adr")
    assert warnings(repo) == [] and repo.contents() == before
    result = update(repo)
    assert result["removed"] == ["cancel-booking"]
    assert "We lost some." in repo.read(DECISION)
    if has_history:
        assert (result["updated"], result["clashes"]) == (["store-bookings", "hold-table/taken"], ["store-bookings"])
    else:
        assert "updated" not in result and result["clashes"] == ["store-bookings", "hold-table/taken"]
    update(repo, "--prefer", "record")
    assert settled(repo)


def test_a_source_that_git_ignores_is_not_missed(repo):
    requirement = "### Requirement 1: Plan\n#### Acceptance Criteria\n1. THE Planner SHALL show seven days\n"
    run(repo.write({".gitignore": "/.kiro\n", ".kiro/specs/meals/requirements.md": requirement}), "kiro", ".")
    edit(repo, ".kiro/specs/meals/requirements.md", "seven", "ten")
    assert update(repo) == {"updated": ["plan/show-seven-days"]}
    shutil.rmtree(repo.root / ".kiro")
    assert settled(repo)


@pytest.mark.parametrize("content", ["<<<<<<< ours", "[]", '{"version": 1, "kind": 2}'])
def test_a_damaged_receipt_is_reported_and_replaced(adrs, content):
    adrs.write({".gov/imports/adr/0001-store.md.json": content})
    assert warnings(adrs) == [f"warning source-changed {DECISION} adr/0001-store.md"]
    assert update(adrs) == {}
    assert settled(adrs)


@pytest.mark.parametrize(
    "arguments", [(), ("adr",), ("adr", ".", "--prefer", "source"), ("rules", ".", "--move", "--update")]
)
def test_bad_requests(repo, arguments):
    assert repo.gov("import", *arguments).code == 2


def earlier_rules(repo, guide, *texts):
    """Commit an instruction file with the rules that a release without receipts made of it."""
    files = {"AGENTS.md": guide}
    for number, text in enumerate(texts):
        source = f"AGENTS.md#{fingerprint(text.partition(':')[2])}"
        files[f"rules/old-{number}.yaml"] = json.dumps({"kind": "rule", "text": text, "source": source})
    return repo.commit(files)


# @scenario import-update/earlier-release
@pytest.mark.parametrize(
    ("guide", "texts"),
    [
        ("## Style\n- Strict mode\n- Two spaces\n", ["Style: Strict mode", "Style: Two spaces"]),
        ("## Git\nHabits:\n- Use rebase.\n- Sign tags.\n", ["Git: Habits:\n- Use rebase.\n- Sign tags."]),
        ("## 4.2 Git\n- Use rebase.\n", ["4.2 Git: Use rebase."]),
    ],
)
def test_lines_that_an_earlier_release_divided_differently_are_not_imported_again(repo, guide, texts):
    earlier_rules(repo, guide, *texts)
    assert run(repo, "rules", ".")["created"] == []
    assert update(repo, "rules", ".") == {}
    assert settled(repo)


def test_move_leaves_the_lines_that_an_earlier_release_divided_differently(repo):
    guide = "## Style\n- Strict mode\n- Two spaces\n"
    result = run(earlier_rules(repo, guide, "Style: Strict mode", "Style: Two spaces"), "rules", ".", "--move")
    assert repo.read("AGENTS.md") == guide
    assert result["unmapped"][0]["message"].endswith("delete rules/old-0.yaml, rules/old-1.yaml")


@pytest.mark.parametrize(
    "line", ["- Never log a guest's phone number or address.", "## Never\n- Log a guest's number."]
)
def test_a_rule_of_an_earlier_release_is_reworded_and_not_doubled(repo, line):
    guide = "## Logs\n- Use JSON.\n- Log a guest's number.\n"
    earlier_rules(repo, guide, "Logs: Use JSON.", "Logs: Log a guest's number.")
    repo.write({"AGENTS.md": f"## Logs\n- Use JSON.\n{line}\n"})
    assert update(repo, "rules", ".", "--prefer", "source") == {"updated": ["old-1"]}
    assert "Never" in repo.read("rules/old-1.yaml")
    assert settled(repo)


def test_a_new_line_does_not_reword_a_rule_that_was_moved_out(repo):
    earlier_rules(repo, "## Logs\n", "Logs: Never log a guest's phone number.")
    repo.write({"AGENTS.md": "## Logs\n- Never log a guest's address.\n"})
    assert update(repo, "rules", ".") == {"created": ["never-log-a-guests-address"]}


def test_a_rule_stays_while_its_file_has_its_words(repo):
    run(repo.write({"AGENTS.md": "- Use tabs.\n\n## Style\n- Two spaces\n"}), "rules", ".")
    edit(repo, "AGENTS.md", "## Style", "## Overview")
    assert update(repo) == {}
    assert settled(repo)
