import os

import pytest
from samples import drift, links, spec

import governance

SCENARIOS = """\
scenarios:
  - {story: faq, id: lists, then: it lists}
  - {story: faq, then: it sorts}
"""


# @scenario gap/no-code
@pytest.mark.parametrize(("status", "gap"), [("active", True), ("planned", False), ("retired", False)])
def test_only_a_promised_story_needs_code(repo, status, gap):
    repo.write({"specs/s.yaml": spec("faq", status=status)})
    assert repo.findings() == ["error gap specs/s.yaml faq"] * gap


def test_tests_decisions_and_untraced_close_no_gap(repo):
    repo.write(
        {
            "specs/s.yaml": spec("faq"),
            "decisions/d.yaml": "question: Why?\nrecommendation: So.\nwrong_pattern: Not so.\n",
            "tests/test_a.py": "from a import helper\n# @story faq\ndef test_it(): helper()\ndef idle(): ...\n",
            "a.py": "def helper(): ...\n# @decision d\ndef f(): ...\n# @untraced a script\ndef g(): ...\n",
        }
    )
    assert repo.findings() == ["error drift a.py helper", "error gap specs/s.yaml faq"]
    assert links(repo) == ["faq tests/test_a.py:2 test_it test"]


def test_paths_cover_files_and_close_gaps(repo):
    repo.write(
        {
            "specs/s.yaml": """
                goal: G
                stories:
                  - {id: page, want: w, paths: ["app/[id]/**"]}
                  - {id: look, want: w, paths: [templates/]}
            """,
            "app/[id]/page.tsx": "import {used} from '../util';\nexport default function Page() { used(); }\n",
            "app/util.ts": "export function used() {}\nexport function idle() {}\n",
            "templates/faq.txt": "text",
        }
    )
    assert drift(repo) == ["app/util.ts idle"]
    assert links(repo) == ["look templates/faq.txt:1 None code", "page app/[id]/page.tsx:1 None code"]


# @scenario drift/retired
def test_code_of_a_retired_story_is_drift(repo):
    repo.write({"specs/s.yaml": spec("old", status="retired"), "a.py": "# @story old\ndef f(): g()\ndef g(): ...\n"})
    assert drift(repo) == ["a.py f", "a.py g"]
    assert "serves only the retired story `old`" in repo.gov("trace").out


# @scenario drift/outermost
def test_drift_is_reported_once_at_the_outermost_level(repo):
    repo.write({"a.py": "class C:\n    def m(self):\n        def inner(): ...\n    class Meta: ...\nLIMIT = 3\n"})
    assert drift(repo) == ["a.py C"]


# @scenario gap/untested
@pytest.mark.parametrize(("status", "severity"), [("active", "warning"), ("done", "error")])
def test_a_scenario_needs_a_test(repo, status, severity):
    repo.write({"specs/s.yaml": spec("faq", status=status) + SCENARIOS, "a.py": "# @story faq\ndef f(): ...\n"})
    assert repo.findings() == [f"{severity} untested specs/s.yaml faq/{name}" for name in ("#2", "lists")]
    repo.write({"a.test.ts": "describe('x', () => {\n  // @scenario faq/lists\n  it('lists', () => f());\n});\n"})
    assert repo.findings() == [f"{severity} untested specs/s.yaml faq/#2"]
    story = repo.gov("trace", "--format", "json").json["stories"][0]
    assert story["links"][1] == {"path": "a.test.ts", "line": 2, "symbol": None, "kind": "test", "scenario": "lists"}


def test_the_tests_and_exclude_settings(repo):
    repo.write(dict.fromkeys(("checks/a.py", "tests/b.py", "old/c.py", "vendor/d.py"), "def f(): ...\n"))
    assert drift(repo) == ["checks/a.py f", "old/c.py f"]
    repo.write({"gov.yaml": "tests: [checks/]\nexclude: [old/]\n"})
    assert drift(repo) == ["tests/b.py f"]


def test_ids_resolve_in_the_nearest_workspace_and_then_the_root(repo):
    repo.write(
        {
            "gov.yaml": "workspaces: ['clients/*']\n",
            "specs/s.yaml": spec("faq", "login"),
            "clients/shop/specs/s.yaml": spec("faq", "cart"),
            "clients/shop/a.py": "# @story faq, login, cart\ndef f(): ...\n",
            "clients/blog/b.py": "# @story cart, faq\ndef f(): ...\n",
        }
    )
    assert repo.findings(cwd="clients/shop") == ["error unknown-id clients/blog/b.py cart"]
    assert [line.split(":1")[0] for line in links(repo)] == [
        "faq clients/blog/b.py",
        "login clients/shop/a.py",
        "shop:cart clients/shop/a.py",
        "shop:faq clients/shop/a.py",
    ]


SOURCE = "# café\n# @story faq\ndef f(): ...\n\ndef g(): ...\n"


# @scenario any-file/encodings
@pytest.mark.parametrize(
    "content",
    [
        SOURCE.encode("utf-8-sig"),
        SOURCE.replace("\n", "\r\n").encode(),
        SOURCE.replace("\n", "\r").encode(),
        SOURCE.encode("latin-1"),
        SOURCE.encode("utf-16"),
        SOURCE.encode("utf-16-be"),
    ],
)
@pytest.mark.parametrize("flags", [(), ("--staged",)])
def test_a_file_reads_the_same_however_it_was_saved(repo, content, flags):
    name = "my src/[é]t*e.py"
    repo.stage({"specs/s.yaml": spec("faq"), name: content})
    assert links(repo, *flags) == [f"faq {name}:2 f code"]
    assert repo.findings(*flags) == [f"error drift {name} g"]


# @scenario any-file/unreadable
@pytest.mark.parametrize("flags", [(), ("--staged",)])
def test_what_cannot_be_parsed_is_named_and_the_run_goes_on(repo, flags):
    os.symlink("nowhere.py", repo.root / "dangling.py")
    os.symlink("fine.py", repo.root / "alias.py")
    repo.stage(
        {
            "specs/s.yaml": spec("faq"),
            "broken.py": "from fine import used\ndef a(:\n    pass\n# @story faq\ndef b(): used()\ndef c(): ...\n",
            "binary.py": bytes(range(256)) * 4,
            "bundle.js": "function a(){return 1};" * 500,
            "fine.py": "def used(): ...\ndef idle(): ...\n",
        }
    )
    named = [f"warning unparsed {name} {name}" for name in ("binary.py", "broken.py", "bundle.js", "dangling.py")]
    assert repo.findings(*flags) == ["error drift fine.py idle", *named]


def test_the_text_is_a_summary_by_goal_and_then_the_findings(repo):
    repo.write({"specs/s.yaml": spec("faq", "admin"), "a.py": "# @story faq\ndef f(): ...\ndef g(): ...\n"})
    result = repo.gov_process("trace")
    assert result.code == 1
    assert result.out.splitlines()[:5] == [
        "Visitors find answers  1/2 stories have code",
        "2 definitions: 1 direct, 1 drift",
        "",
        "a.py:3:1: error[drift]: function `g` serves no story, and no covered code uses it",
        "  help: name the story that it serves: `gov spec link STORY a.py:g`",
    ]
    assert result.out.endswith("2 errors, 0 warnings\n")


def test_a_flood_is_grouped_by_folder(repo):
    repo.write({f"{folder}/m{n}.py": f"def f{n}(): ...\n" for folder in ("api", "web") for n in range(40)})
    out = repo.gov_process("trace").out
    assert "75 more, by folder (`--all` lists them)\n      40  web/\n      35  api/\n" in out
    assert repo.gov("trace", "--all").out.count("error[drift]") == 80


def test_the_python_api(repo):
    repo.write({"specs/s.yaml": spec("faq"), "rules/r.yaml": "why: No text.\n"})
    assert [(f.code, f.subject) for f in governance.trace_findings(repo.root)] == [("invalid", "r"), ("gap", "faq")]
    assert [f.code for f in governance.check_records(repo.root)] == ["invalid"]
    with pytest.raises(governance.GovError):
        governance.trace_findings(repo.root, since="nowhere")
