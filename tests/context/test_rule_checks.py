import pytest


# @scenario rules-reach-agents/twice
def test_duplicate_rules(repo):
    repo.write(
        {
            "gov.yaml": "workspaces: [apps/*]",
            "rules/a.yaml": "text: Compare with `==`.",
            "rules/b.yaml": "text: compare  with ==",
            "rules/c.yaml": "text: Compare with `!=`.",
            "apps/x/rules/d.yaml": "text: Be brief.",
            "apps/y/rules/d.yaml": "text: Be brief.",
            "apps/y/rules/e.yaml": "text: Compare with !=",
        }
    )
    assert repo.findings(command="check") == [
        "error duplicate-rule apps/y/rules/e.yaml y:e",
        "error duplicate-rule rules/b.yaml b",
    ]


# @scenario rules-reach-agents/unknown-step
def test_unknown_steps(repo):
    repo.write({"rules/a.yaml": "text: A\nsteps: Test, plan", ".gov/lessons/b.yaml": "text: B\nsteps: [testing]"})
    assert repo.findings(command="check") == ["error broken-ref .gov/lessons/b.yaml b"]


# @scenario rules-reach-agents/dead-path
@pytest.mark.parametrize("glob", ["src/", "./src/[id]/a.ts", "*.ts", "**/a.t?", "src/**/*.[tj]s", "src/[id]/**"])
def test_a_glob_dies_and_lives_with_its_files(repo, glob):
    repo.write({"rules/a.yaml": f"text: A\npaths: ['{glob}', '!none']"})
    for _ in range(2):
        assert repo.write({"src/[id]/a.ts": ""}).findings(command="check") == []
        repo.write({"src/[id]/a.ts": None})
        assert repo.findings(command="check") == ["warning dead-path rules/a.yaml a"]


def test_paths_of_the_past_and_the_future_are_not_dead(repo):
    stories = "".join(f"  - {{id: {s}, want: w, status: {s}, paths: [x/]}}\n" for s in ("planned", "active", "retired"))
    old = "question: Q\nrecommendation: R\nstatus: deprecated\nreason: Gone.\npaths: [x/]"
    repo.write({"specs/s.yaml": f"goal: G\nstories:\n{stories}", "decisions/d.yaml": old})
    assert repo.findings(command="check") == ["warning dead-path specs/s.yaml active"]
