import pytest

from governance.records.kinds import schema_of
from governance.yamlio.reading import read


def lessons(repo):
    found = [read(f.read_bytes(), schema_of("lesson"))[0].data for f in (repo.root / ".gov/lessons").glob("*.yaml")]
    return sorted((data.get("date"), data.get("mistake", ""), data["text"]) for data in found)


# @scenario import-lessons/shapes
@pytest.mark.parametrize(
    "entry",
    [
        "## {0}\n**Mistake:** {1}\n**Rule:** {2}\n",
        "## {0}\n- **Mistake**: {1}\n- **Rule**: {2}\n",
        "## {0}\n### What went wrong\n{1}\n### Lesson\n{2}\n",
        "## {1} ({0})\nFix: {2}\n",
        "- {0}: Mistake: {1} Rule: {2}\n",
        "- **{0}** - {1}\n  - Rule: {2}\n",
        "- {0}\n  - Mistake: {1}\n  - Rule: {2}\n",
        "| Date | Mistake | Rule |\n|-|-|-|\n| {0} | {1} | {2} |\n",
    ],
)
def test_shapes_below_a_second_header(repo, entry):
    first, second = entry.format("2026-05-04", "Guessed.", "Look."), entry.format("June 1, 2026", "Slept.", "Wait.")
    repo.write({"log.md": f"# Lessons\n\n{first}\n# Lessons\n\n{second}"})
    result = repo.gov("import", "lessons", "log.md")
    assert result.out.endswith("2 entries in 1 file: created 2 lessons, 0 repeats, 0 counted already\n")
    assert lessons(repo) == [("2026-05-04", "Guessed.", "Look."), ("2026-06-01", "Slept.", "Wait.")]


def test_entries_without_labels(repo):
    repo.write({"log.md": "Our log.\n\n## 04/05/2026\n- Look.\n- Wait.\n\n## 13/05/2026: Ask first\n"})
    assert "no entry found in line 1\n" in repo.gov("import", "lessons", "log.md").out
    assert lessons(repo) == [("2026-05-04", "", "Look."), ("2026-05-04", "", "Wait."), ("2026-05-13", "", "Ask first")]


def test_an_ambiguous_date_is_refused(repo):
    repo.write({"log.md": "- 2026-01-01 Wait.\n- 04/05/2026 Look.\n"})
    assert "log.md:2: `04/05/2026` is no date, or could be two" in repo.gov("import", "lessons", "log.md").err
    assert lessons(repo) == []


# @scenario import-lessons/repeats
def test_repeats_count_once(repo):
    log = "- 2026-05-04 Look.\n- 2026-05-06 look\n- 2026-05-07 Never sleep!\n"
    repo.write({"log.md": log, "rules/sleep.yaml": "text: Never sleep.  # ours\n"})
    assert repo.gov("import", "lessons", "log.md").out.endswith("1 lesson, 2 repeats, 0 counted already\n")
    repo.commit()
    assert repo.gov("import", "lessons", "log.md").out.endswith("0 lessons, 0 repeats, 3 counted already\n")
    assert repo.git("status", "--porcelain") == ""
    repo.write({"log.md": f"- 2026-06-01 Look.\n{log}"})
    repeats = repo.gov("import", "lessons", "log.md", "--format", "json").json["repeats"]
    assert repeats == [{"id": "look", "path": ".gov/lessons/look.yaml", "date": "2026-06-01"}]
    assert "# ours" in repo.read("rules/sleep.yaml")
    assert "2026-05-07" in repo.read("rules/sleep.yaml")
    assert repo.findings(command="check") == []
