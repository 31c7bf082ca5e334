import json

import pytest
from conftest import Repo

from governance.stats.chi_square import tail

CLEAN = "month,hours,words\n2025-05,161,82391\n2025-06,117,70555\n2025-07,160,97148\n"


def log(repo, *counts):
    first, *rest = [f"2025-{month:02}-03" for month, count in enumerate(counts, 5) for _ in range(count)]
    lesson = {"date": first, "text": "Open the export.", "repeats": rest}
    return repo.write({".gov/lessons/export.yaml": json.dumps(lesson)})


def stats(repo, exposure=None):
    flags = ("--exposure", "e.csv") if exposure else ()
    result = repo.write({"e.csv": exposure} if exposure else {}).gov("stats", "--format", "json", *flags)
    assert result.code == 0, result.err
    return result.json


def trends(found):
    return {trend["exposure"]: trend for trend in found["trends"]}


def task(*events):
    rows = [
        {"event": kind, "step": step, "at": f"2025-05-03T09:{at:02}:00Z", **more} for kind, step, at, more in events
    ]
    status = "closed" if events[-1][0] == "close" else "open"
    return json.dumps(
        {"version": 1, "title": "T", "workflow": "light", "status": status, "step": "test", "events": rows}
    )


def test_an_empty_repository_has_a_short_answer(repo):
    assert repo.gov("stats") == (
        0,
        "No tasks yet. `gov task start` opens one.\nNo exemptions.\nNo corrections yet. `gov lesson add` records one.\n",
        "",
    )


# @scenario ceremony-measured/gates
def test_steps_gates_and_cost(repo):
    start = ("start", "plan", 0, {})
    one = task(
        start,
        ("agent", "plan", 1, {"seconds": 50, "cost": 0.25, "tokens": 900}),
        ("pass", "plan", 2, {"gates": ["plan"]}),
        ("agent", "test", 3, {"seconds": 10}),
        ("block", "test", 3, {"gates": ["scenarios"], "failed": ["red"]}),
        ("loop", "test", 4, {"failed": ["red"]}),
        ("unlock", "test", 4, {"reason": "typo"}),
        ("force", "test", 7, {"gates": ["scenarios"], "failed": ["red"], "reason": "late"}),
        ("close", "test", 7, {}),
    )
    two = task(start, ("pass", "plan", 4, {"gates": ["plan"]}), ("close", "test", 5, {"reason": "dropped"}))
    three = task(start, ("pass", "plan", 30, {"gates": ["plan"]}), ("block", "test", 31, {"failed": ["approval"]}))
    repo.write({f".gov/tasks/{n}/task.yaml": text for n, text in enumerate((one, two, three, "title: ["))})
    found = stats(repo)
    ceremony = found["ceremony"]
    assert [ceremony[key] for key in ("tasks", "closed", "force_closed_share", "unlocks")] == [3, 2, 0.5, 1]
    steps = [(step["step"], step["median_seconds"], step["agents"]["cost"]) for step in ceremony["steps"]]
    assert steps == [("plan", 240, 0.25), ("test", 300, None)]
    gates = [tuple(gate.values()) for gate in ceremony["gates"]]
    assert gates == [("plan", 3, 0, 0, 0, 0), ("scenarios", 2, 0, 0, 0, 0), ("red", 3, 3, 1, 1, 1)]
    assert found["notes"] == ["what is invalid in 1 file is not counted (.gov/tasks/3/task.yaml); run `gov check`"]
    text = repo.gov("stats").out
    assert "Never caught anything: plan (in 3 checks), scenarios (in 2 checks)" in text
    assert "cost at least $0.25 (1 run reported none)" in text


# @scenario ceremony-measured/exemptions
def test_exemptions(repo):
    repo.commit({"old.py": "def old():\n    return 1\n"}).gov("init")
    marked = "# @untraced a script\n# @allow duplicate-code on purpose\ndef new():\n    return 2\n"
    repo.write({"new.py": marked, "gov.yaml": "severity: {gap: warning, unparsed: warning, dead-path: error}\n"})
    expected = {"baseline": {"drift": 1}, "untraced": 1, "allow": {"duplicate-code": 1}, "lowered": {"gap": "warning"}}
    assert stats(repo)["exemptions"] == expected


# @scenario corrections-measured/constant-rate
def test_known_figures_survive_promotion(repo):
    before = stats(log(repo, 88, 72, 109), CLEAN)["trends"]
    figures = [(round(t["chi_square"], 3), round(t["p"], 2), t["outcome"]) for t in before[3:]]
    assert figures == [(2.370, 0.31, "steady"), (0.398, 0.82, "steady")]
    assert repo.gov("lesson", "promote", "export").code == 0
    assert stats(repo, CLEAN)["trends"] == before
    assert "(chi-square 2.370, p 0.31)" in repo.gov("stats", "--exposure", "e.csv").out


@pytest.mark.parametrize(("statistic", "freedom"), [(3.841, 1), (5.991, 2), (11.070, 5), (124.342, 100)])
def test_the_tail_at_the_tabled_five_percent_points(statistic, freedom):
    assert tail(statistic, freedom) == pytest.approx(0.05, abs=1e-4)


# @scenario corrections-measured/too-little
@pytest.mark.parametrize(
    ("counts", "hours", "outcome", "computed"),
    [
        ((10, 30, 60), (1, 1, 1), "rising", True),
        ((30, 10, 0), (1, 1, 1), "falling", True),
        ((10, 60, 10), (1, 1, 1), "uneven", True),
        ((1, 0, 7), (1, 1, 1), "too-little-data", True),
        ((40, 40, 2), (100, 100, 0.1), "too-little-data", True),
        ((40, 40, 40), (1, 0, ""), "too-little-data", False),
    ],
)
def test_verdicts(repo, counts, hours, outcome, computed):
    rows = "".join(f"2025-0{month},{amount}\n" for month, amount in enumerate(hours, 5))
    found = trends(stats(log(repo, *counts), f"month,hours\n{rows}"))["hours"]
    assert (found["outcome"], found["p"] is not None, found["chi_square"] is not None) == (outcome, computed, computed)


def test_which_months_count(repo):
    found = stats(log(repo, 3, 2), "month,commits\n2025-04,9\n2025-05,9\n2025-07,9\n2099-01,9\n")
    own = trends(found)["commits"]
    assert [(point["month"], point["corrections"]) for point in own["points"]] == [("2025-05", 3), ("2025-07", 0)]
    assert own["left_out"] == ["2025-06"]
    assert list(trends(found)) == ["tasks", "commits (counted)", "lines changed", "commits"]
    assert found["notes"] == [
        "exposure from before the first correction, or yet to come, is left out: 2025-04, 2099-01"
    ]


def test_history_without_merges_renames_and_lock_files(repo, monkeypatch, tmp_path):
    def commit(month, files):
        monkeypatch.setenv("GIT_AUTHOR_DATE", f"2025-{month}-10T12:00:00Z")
        repo.commit(files)

    def work(found):
        return [(m["month"], m["exposures"]["commits"], m["exposures"]["lines changed"]) for m in found["months"]]

    commit("04", {"a.txt": "a\n" * 50})
    log(repo, 1, 1)
    commit("05", {"b.txt": "1\n2\n3\n", "uv.lock": "x\n", "image.bin": b"\0\1"})
    repo.git("checkout", "-qb", "side")
    commit("06", {"a.txt": None, "c.txt": "a\n" * 50})
    repo.git("checkout", "-q", "main")
    commit("06", {"b.txt": "1\n2\n4\n"})
    repo.git("merge", "-q", "--no-edit", "side")
    commit("07", {"d.txt": "d\n"})
    assert work(stats(repo)) == work(stats(repo)) == [("2025-05", 1, 3), ("2025-06", 2, 2), ("2025-07", 1, 1)]
    repo.git("clone", "-q", "--depth=2", repo.root.as_uri(), str(tmp_path / "shallow"))
    found = stats(Repo(tmp_path / "shallow"))
    assert work(found) == [("2025-05", None, None), ("2025-06", None, None), ("2025-07", 1, 1)]
    assert "shallow" in found["notes"][0]


def test_repeats_near_identical_entries_and_words(repo):
    repo.write(
        {
            ".gov/lessons/a.yaml": "date: 2025-05-01\ntext: Run the migrations before seeding.\nrepeats: [2025-05-02]",
            ".gov/lessons/b.yaml": "date: 2025-05-01\ntext: Always run migrations before seeding.",
            ".gov/lessons/c.yaml": "date: 2025-05-01\ntext: Name each migration for its table.",
            "rules/plain.yaml": "text: Review every migration.",
        }
    )
    found = stats(repo)["corrections"]
    assert (found["total"], [entry["id"] for entry in found["repeated"]]) == (4, ["a"])
    assert [(pair["a"]["id"], pair["b"]["id"], pair["same"]) for pair in found["near_identical"]] == [("a", "b", True)]
    assert found["words"] == [{"word": "migrations", "entries": 3}, {"word": "seeding", "entries": 2}]


# @scenario corrections-measured/spreadsheets
@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "\ufeffsep=;\nMonth;hours;words\n;;\nMai 25;161,0;82.391\nJun 25;117,0;70.555\nJul 25;160;97.148\n".encode(),
        'Our work\n\nmonth,hours,words,\n5/1/2025,161,"82,391",\n6/1/2025,117,"70,555"\n7/1/25,160,"97,148"\nTotal,438,1',
        "month;hours;words;who\n01.05.2025;161;82 391;us\n01.06.2025;117;70'555;\n45839;160;9,7148E+04;us\n",
    ],
)
def test_a_spreadsheet_gives_the_same_result(repo, saved):
    assert stats(log(repo, 8, 7, 9), saved)["trends"] == stats(repo, CLEAN)["trends"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("when,hours\n2025-05,1\n", "e.csv:1: no line names a `month` column"),
        ("month,hours\n\n2025-13,1\n", "e.csv:3: `2025-13` is not a month"),
        ("month,hours\n2025-05,1\nMay-25,2\n", "e.csv:3: 2025-05 is on line 2 too"),
        ("month,hours\n04/05/2025,1\n", "e.csv:2: it is not clear which part"),
        ("month,hours\n2025-05,1\n2025-06,-2\n", "e.csv:3: `-2` is not an amount of `hours`"),
        ("month,hours\n2025-05,1\n2025-06,inf\n", "e.csv:3: `inf` is not an amount"),
        ("month,hours\n2025-05,1,200\n", "e.csv:2: `200` is in a column that has no name"),
        (b"PK\3\4\0\0\0\0\1", "e.csv is not text"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(repo, content, message):
    result = repo.write({"e.csv": content}).gov("stats", "--exposure", "e.csv")
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_a_column_without_numbers_is_named(repo):
    found = stats(log(repo, 1), "month,hours,who,words\n2025-05,1,us\n")
    assert found["notes"] == [
        f"e.csv: the column `{name}` holds no number, and is left out" for name in ("who", "words")
    ]
