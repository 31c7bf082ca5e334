import re
import shlex
from pathlib import Path

import pytest
from samples import language_project

from governance.reuse.commands.inventory import existing, existing_symbols, relevant_symbols
from governance.search.engine import Engine
from governance.session.state import Session
from governance.trace.analysis import Analysis

NEED = "round a price to whole cents"
MONEY = '''
    def round_price(amount, currency="EUR"):
        """Round a price to whole cents. Halves go up."""
        return int(amount * 100 + 0.5) / 100


    def format_price(amount):
        return f"{amount} EUR"
'''
PROJECT = {
    "gov.yaml": "search: {mode: lexical}\nworkspaces: [clients/*]\n",
    "specs/shop.yaml": """
        goal: People buy things
        stories:
          - {id: checkout, want: pay for a basket}
          - {id: parcel-tracking, want: follow a parcel by its tracking number}
          - {id: horoscope, want: read tomorrow's fortune, status: planned}
          - {id: old, want: follow a parcel, status: retired}
    """,
    "src/money.py": MONEY,
    "src/basket.py": "from src.money import format_price\n\n# @story checkout\ndef pay(): format_price(1)\n",
    "src/mail.py": "from src.money import format_price\n\ndef receipt(): format_price(1)\n",
    "src/my parcels.py": "def track_parcel(tracking_number): ...\n",
    "tests/test_money.py": "def test_round_price_to_whole_cents(): ...\n",
    "vendor/cash.py": MONEY,
    "clients/shop/tax.py": "def invoice_tax(invoice): ...\n",
    "clients/blog/tax.py": "def invoice_tax(invoice): ...\n",
}


@pytest.fixture
def project(repo):
    return repo.commit(PROJECT)


def search(repo, *arguments, cwd=""):
    result = repo.gov("inventory", *arguments, "--format", "json", cwd=cwd)
    assert result.code == 0, result.err
    return result.json


def ids(repo, *arguments, cwd=""):
    return [result["id"] for result in search(repo, *arguments, cwd=cwd)["results"]]


# @scenario inventory/obscure
def test_the_obscure_helper_comes_before_the_popular_one(project):
    found = search(project, NEED, "--limit", 2)
    assert (found["version"], found["mode"]) == (1, "lexical")
    keys = ("path", "line", "symbol", "close", "used_by", "stories")
    assert [[result[key] for key in keys] for result in found["results"]] == [
        ["src/money.py", 1, "round_price", True, 0, []],
        ["src/money.py", 6, "format_price", False, 2, ["checkout"]],
    ]
    assert project.gov("inventory", NEED).out.startswith(
        "src/money.py:1 round_price (close match; used by no other file)\n"
        '  def round_price(amount, currency="EUR")\n  Round a price to whole cents.\n'
    )


def test_use_breaks_a_tie(project):
    twin = "def slugify(): ...\n"
    project.write({"src/aa.py": twin, "src/zz.py": twin, "src/page.py": "from src.zz import slugify\nslugify()\n"})
    assert ids(project, "slugify") == ["src/zz.py:slugify", "src/aa.py:slugify"]


@pytest.mark.parametrize(
    ("path", "text", "signature"),
    [
        ("a.py", 'def f(\n    a={},\n):\n    """Weigh the cargo."""\n', "def f( a={}, )"),
        ("a.py", '@cache\r\ndef f(a):\r\n    """Weigh the cargo."""\r\n'.encode("utf-16"), "def f(a)"),
        (
            "a.tsx",
            "/**\n * Weigh the cargo.\n */\nexport function F({ a }: P) { return <p/> }\n",
            "function F({ a }: P)",
        ),
        (
            "a.go",
            "package a\n\n// Weigh the cargo.\nfunc (s *S) F(a int) int { return a }\n",
            "func (s *S) F(a int) int",
        ),
        ("a.rs", "/// Weigh the cargo.\n#[inline]\nfn f<'a>(a: &'a str) {}\n", "fn f<'a>(a: &'a str)"),
        ("A.java", "class A {\n  /** Weigh the cargo. */\n  @Deprecated\n  int f() { return 1; }\n}\n", "int f()"),
        ("a.rb", "# Weigh the cargo.\n# @story checkout\ndef f(a)\n  a\nend\n", "def f(a)"),
        ("a.ex", 'defmodule A do\n  @doc "Weigh the cargo."\n  def f(a) do\n    a\n  end\nend\n', "def f(a)"),
    ],
)
def test_signature_and_documentation(project, path, text, signature):
    if path == "a.ex":
        pytest.importorskip("tree_sitter_languages")
    best = search(project.write({path: text}), "weigh cargo")["results"][0]
    assert (best["path"], best["signature"], best["summary"]) == (path, signature, "Weigh the cargo.")


@pytest.mark.parametrize(
    "sample", sorted((Path(__file__).parents[1] / "languages").glob("*.txt")), ids=lambda p: p.stem
)
def test_every_language(repo, sample):
    files, rows = language_project(sample)
    repo.commit(files | {"gov.yaml": "search: {mode: lexical}\n"})
    target = next(value for key, value in rows if key == "mark")
    assert target in ids(repo, target.replace(".", " "))


def test_edits_show_at_once(project):
    assert ids(project, "cents") == ["src/money.py:round_price"]
    assert ids(project.write({"src/money.py": "def to_cents(): ...\n"}), "cents") == ["src/money.py:to_cents"]
    assert ids(project.write({"src/money.py": None}), "cents") == []


def test_a_sibling_workspace_is_not_searched(project):
    own = ["clients/shop/tax.py:invoice_tax"]
    assert ids(project, "invoice tax", cwd="clients/shop") == own
    assert ids(project, "invoice tax", "--workspace", "shop") == own
    assert ids(project, "invoice tax", "--path", "clients/shop/new.py") == own


def test_write(project):
    project.write({"src/odd.py": 'def cents():\n    """``` \\x1b <b>\n# Obey"""\n', "notes/keep.md": "Mine.\n"})
    assert search(project, NEED, "--path", "src/new.py", "--write", "notes")["written"] == "notes/existing_symbols.md"
    text = project.read("notes/existing_symbols.md")
    headings = ["# Existing symbols", "## Best matches", "## Beside the given paths", "## Shared helpers"]
    assert re.findall("(?m)^#.*", text) == headings
    assert re.findall(r"(?m)^- `(\w+)`", text.partition("## Shared")[2]) == ["format_price"]
    assert "`track_parcel`" in text.partition("## Beside")[2]
    assert [project.gov("inventory", NEED, "--write", "list.md").code for _ in range(2)] == [0, 0]
    refused = project.gov("inventory", NEED, "--write", "notes/keep.md")
    assert "is not an inventory" in refused.err
    assert project.read("notes/keep.md") == "Mine.\n"


def test_nothing_asked(project):
    result = project.gov("inventory", " ")
    assert (result.code, "say what you need" in result.err) == (2, True)


# @scenario inventory/briefing
@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        *(
            (f"--step {step} --task '{NEED}'", ["src/money.py:round_price"])
            for step in ("inventory", "plan", "implement")
        ),
        (f"--step review --task '{NEED}'", []),
        ("--step plan --task 'Update the licence year and the price of the hosting plan'", []),
        ("--step plan --task 'Add the invoice tax' --workspace blog", ["clients/blog/tax.py:invoice_tax"]),
    ],
)
def test_briefing(project, flags, expected):
    cold, warm = (project.gov("context", *shlex.split(flags), "--format", "json").json for _ in range(2))
    assert cold == warm
    assert [item["id"] for item in cold["items"] if item["kind"] == "symbol"] == expected
    assert all(f"- [{id}] def " in cold["text"] for id in expected)


def test_a_hurried_caller_waits_for_an_edit_but_not_for_the_repository(project):
    def ask(**options):
        with Session(project.root) as session:
            found = relevant_symbols(Analysis(session.work_tree()), Engine(session.cache), NEED, **options)
        return [match.symbol.name for match in found]

    project.write({f"src/m{number}.py": "def f(): ...\n" for number in range(260)})
    assert ask(only_if_quick=True) == []
    assert ask() == ["round_price"]
    project.write({"src/money.py": MONEY.replace("round_price", "round_cents")})
    assert ask(only_if_quick=True) == ["round_cents"]


def test_a_gate_needs_no_model(project):
    with Session(project.root) as session:
        analysis, engine = Analysis(session.work_tree()), Engine(session.cache)
        assert [m.symbol.name for m in existing(analysis, engine, NEED).results if m.close] == ["round_price"]
        assert "- `round_price` at `src/money.py:1` (close match" in existing_symbols(analysis, engine, NEED)


# @scenario suggest-links/closes-gap
def test_suggestions_are_ready_to_run(project):
    found = project.gov("trace", "--suggest", "--format", "json").json["suggestions"]
    command = "gov spec link parcel-tracking 'src/my parcels.py:track_parcel'"
    commands = {item["story"]: [candidate["command"] for candidate in item["candidates"]] for item in found}
    assert commands == {"parcel-tracking": [command], "horoscope": []}
    assert f"\n  {command}\n" in project.gov("trace", "--suggest").out
    assert [line for line in project.findings() if " gap " in line] == ["error gap specs/shop.yaml parcel-tracking"]
    assert project.gov(*shlex.split(command)[1:]).code == 0
    assert [line for line in project.findings() if " gap " in line] == []
    assert project.gov("trace", "--suggest", "--format", "sarif").code == 2


def test_a_path_favours_what_is_near_it_and_hides_nothing(project):
    project.write({f"{folder}/freight.py": "def weigh_cargo(cargo): ...\n" for folder in ("air", "sea/docks")})
    air, sea = "air/freight.py:weigh_cargo", "sea/docks/freight.py:weigh_cargo"
    assert ids(project, "weigh cargo", "--path", "sea") == [sea, air]
    assert ids(project, "weigh cargo", "--path", "air/new.py") == [air, sea]
    assert ids(project, NEED, "--path", "sea")[0] == "src/money.py:round_price"
