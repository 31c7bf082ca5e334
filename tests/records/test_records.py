"""Loading records, and `gov check`."""

import sys

import pytest

from governance.records.model import Decision, Scenario, Story
from governance.repo import listings
from governance.session.state import Session, State

FAQ = """
    goal: Visitors find answers
    stories:
      - {id: faq, want: browse answers}
    scenarios:
      - {story: FAQ, id: lists, then: they are listed}
      - {story: faq, then: they are sorted}
"""
DECISION = "question: q\nrecommendation: r\nwrong_pattern: w\n"


def story(id):
    return f"stories: [{{id: {id}, want: w}}]\n"


def deprecated(successor):
    return f"{DECISION}status: deprecated\nsuperseded_by: {successor}\n"


def records_of(repo):
    with Session(repo.root) as session:
        return session.work_tree().records


def check(repo):
    cold = repo.findings(command="check")
    assert repo.findings(command="check") == cold
    return cold


def test_every_kind_loads(repo):
    repo.write(
        {
            "specs/help/faq.yml": FAQ,
            "decisions/faq.yaml": DECISION + "stories: faq\nsearched: [long-gone]\n",
            "rules/two.yaml": "text: a\n---\nid: other\ntext: b\n",
            ".gov/lessons/look.yaml": "date: 2026-05-04\nmistake: m\ntext: t\nrepeats: [2026-06-11]\n",
            "specs/README.md": "not a record",
            "src/specs/other.yaml": "not: a record",
            "gov.yaml": "exclude: [specs/**]\n",
        }
    )
    result = repo.gov("check")
    assert result == (0, "1 goal, 1 story, 2 scenarios, 1 decision, 2 rules, 1 lesson: no findings\n", "")
    records = records_of(repo)
    assert [(s.id, s.story) for s in records.scenarios] == [
        ("faq/lists", records.stories[0]),
        ("faq/#2", records.stories[0]),
    ]
    assert records.stories[0].goal == "Visitors find answers"
    assert records.stories[0].place("want") == ("specs/help/faq.yml", 3, 21)


def test_a_finding_has_a_place_and_a_remedy(repo):
    repo.write({"specs/a.yaml": story("faq-public") + "scenarios:\n- story: faq-pubic\n  then: t\n"})
    assert repo.gov("check").out.splitlines()[:2] == [
        "specs/a.yaml:3:10: error[broken-ref]: no story is named `faq-pubic`",
        "  help: did you mean `faq-public`?",
    ]


def test_ids_are_unique_by_kind_without_case(repo):
    repo.write(
        {
            "specs/a.yaml": story("faq") + "scenarios: [{story: faq, id: s, then: t}, {story: faq, id: S, then: u}]",
            "specs/b.yaml": story("FAQ"),
            "decisions/faq.yaml": DECISION,
            "decisions/old/faq.yml": DECISION,
        }
    )
    assert check(repo) == [
        "error duplicate-id decisions/old/faq.yml faq",
        "error duplicate-id specs/a.yaml faq/S",
        "error duplicate-id specs/b.yaml FAQ",
    ]


def test_successors_neither_dangle_nor_loop(repo):
    chains = {"a": "b", "b": "c", "c": "b", "self": "self", "lost": "nowhere", "old": "new"}
    repo.write({f"decisions/{id}.yaml": deprecated(successor) for id, successor in chains.items()})
    repo.write(
        {
            "decisions/new.yaml": DECISION + "stories: [ghost]\n",
            "decisions/bare.yaml": DECISION + "status: deprecated\n",
            "decisions/moot.yaml": DECISION + "status: deprecated\nreason: the feature is gone\n",
        }
    )
    assert check(repo) == [
        "error broken-ref decisions/b.yaml b",
        "error broken-ref decisions/lost.yaml lost",
        "error broken-ref decisions/new.yaml new",
        "error broken-ref decisions/self.yaml self",
        "error invalid decisions/bare.yaml bare",
    ]


def test_a_broken_story_costs_only_itself(repo):
    text = "stories:\n- {id: bad}\n- {id: good, want: w}\nscenarios:\n- {story: bad, then: t}\n"
    assert check(repo.write({"specs/a.yaml": text})) == ["error invalid specs/a.yaml bad"]
    records = records_of(repo)
    assert [each.id for each in records.stories] == ["good"]
    assert records.maybe_broken(Story, "BAD")
    assert not records.maybe_broken(Story, "want")


@pytest.mark.parametrize(
    "broken",
    ["goal: 'open\n" + story("faq"), "storys: [{id: faq, want: w}]\n", "stories: [{idd: faq, want: w}]\n"],
)
def test_a_broken_file_does_not_cascade(repo, broken):
    repo.write({"specs/a.yaml": broken, "decisions/d.yaml": DECISION + "stories: [faq, ghost]\n"})
    assert check(repo) == ["error broken-ref decisions/d.yaml d", "error invalid specs/a.yaml a"]
    records = records_of(repo)
    assert records.maybe_broken(Scenario, "faq/w")
    assert not records.maybe_broken(Decision, "faq")


def test_odd_files_are_named(repo):
    repo.write({"rules/empty.yaml": "", "rules/logo.yaml": bytes(range(256)), "rules/my rule.yaml": "text: t"})
    repo.write({"rules/._litter.yaml": b"\0\5\26\7", "rules/symbol.yaml": "id: a€\ntext: t\n"})
    assert check(repo) == [
        "error invalid rules/logo.yaml logo",
        "error invalid rules/my rule.yaml my rule",
        "error invalid rules/symbol.yaml a€",
        "warning invalid rules/empty.yaml empty",
    ]
    assert check(repo.write({"gov.yaml": "severity: {invalid: off}\n"})) == []


def test_symlinks_are_followed_only_inside_the_repository(repo, tmp_path):
    (tmp_path / "outside.yaml").write_text("text: outside\n")
    repo.write({"shared/rule.txt": "text: inside\n", "rules/real.yaml": "text: real\n"})
    links = {
        "in": "../shared/rule.txt",
        "out": "../../outside.yaml",
        "loop": "loop.yaml",
        "twin": "real.yaml",
    }
    for name, target in links.items():
        (repo.root / f"rules/{name}.yaml").symlink_to(target)
    (repo.root / "specs").symlink_to(tmp_path)
    assert check(repo) == [
        "error invalid rules/loop.yaml loop",
        "error invalid rules/out.yaml out",
        "warning invalid specs specs",
    ]
    assert [rule.text("text") for rule in records_of(repo).rules] == ["inside", "real"]


def test_workspaces_see_themselves_and_the_root(repo):
    repo.write(
        {
            "gov.yaml": "records: gov\nworkspaces: [clients/*/, libs/*, '!clients/old']\n",
            "gov/specs/a.yaml": story("login"),
            "clients/shop/gov/specs/a.yaml": story("faq"),
            "clients/shop/gov/decisions/d.yaml": DECISION + "stories: [faq, login]\n",
            "clients/shop/.gov/lessons/l.yaml": "text: t\n",
            "clients/web/gov/specs/a.yaml": story("login"),
            "clients/web/gov/decisions/d.yaml": DECISION + "stories: [faq, shop:faq]\n",
            "clients/old/gov/specs/a.yaml": "not read",
            "clients/notes.txt": "",
            "libs/web/src/a.py": "",
        }
    )
    assert check(repo) == ["error broken-ref clients/web/gov/decisions/d.yaml clients-web:d"]
    records = records_of(repo)
    assert sorted(each.name for each in records.workspaces) == ["clients-web", "libs-web", "shop"]
    assert [each.full_id for each in records.stories] == ["shop:faq", "clients-web:login", "login"]
    assert [each.full_id for each in records.lessons] == ["shop:l"]


def test_each_snapshot_has_its_own_records(repo):
    repo.commit({"specs/a.yaml": story("committed")}).stage({"specs/a.yaml": story("staged")})
    repo.write({"specs/a.yaml": story("typed")})
    with Session(repo.root) as session:
        stored = (listings.commit(session.repository, "HEAD"), listings.index(session.repository))
        states = [*(State(each, session.cache) for each in stored), session.work_tree()]
        assert [state.records.stories[0].id for state in states] == ["committed", "staged", "typed"]


def test_a_warm_load_imports_no_parser(repo):
    repo.write({"gov.yaml": "inherit: false\n", "specs/a.yaml": FAQ}).gov("check")
    script = """if True:
        import sys
        before = set(sys.modules)
        from governance.session.state import Session
        assert Session().work_tree().records.stories
        slow = {"ruamel", "jsonschema", "json", "pathlib", "dataclasses", "difflib"}
        print(sorted(slow & set(sys.modules) - before))
    """
    assert repo.run(sys.executable, "-c", script) == (0, "[]\n", "")
