import pytest
from samples import links, spec


@pytest.fixture
def repo(repo):
    return repo.write({"specs/s.yaml": spec("faq", status="planned")})


# @scenario why/chain
def test_why_gives_the_chain_and_what_binds_the_code(repo):
    repo.write(
        {
            "src/page.py": "from util import Table\nclass Page:\n    # @story faq\n    def render(self):\n        Table()\n",
            "src/util.py": "class Table:\n    def row(self):\n        escape()\n\ndef escape():\n    pass\ndef idle(): ...\n",
            "decisions/here.yaml": "question: Q1?\nrecommendation: Escape once.\npaths: [src/]\n",
            "decisions/story.yaml": "question: Q2?\nrecommendation: Use frames.\nstories: [faq]\nstatus: rejected\n",
            "decisions/old.yaml": "question: Q3?\nrecommendation: R\npaths: [src/]\nstatus: deprecated\nreason: Gone.\n",
            "decisions/there.yaml": "question: Q4?\nrecommendation: R\npaths: [web/]\n",
            "rules/all.yaml": "text: Be brief.\n",
            "rules/tests.yaml": "text: No sleeps.\npaths: [tests/]\n",
        }
    )
    assert repo.gov("why", "util.py:6", cwd="src").out.splitlines() == [
        "src/util.py:5: `escape` is used by covered code",
        "  story faq: something",
        "    src/page.py:3 Page.render",
        "    -> src/util.py:2 Table.row",
        "    -> src/util.py:5 escape",
        "",
        "Decisions that bind it",
        "  here: Q1? Escape once.",
        "  story: Q2? refused: Use frames.",
        "",
        "Rules that bind it",
        "  all: Be brief.",
    ]
    answer = repo.gov("why", "src/util.py", "--format", "json").json
    states = [(item["symbol"], item["state"]) for item in answer["definitions"]]
    assert states == [("Table", "inherited"), ("escape", "inherited"), ("idle", "drift")]


def test_why_names_the_nearest_file(repo):
    result = repo.write({"src/util.py": ""}).gov("why", "lib/util.py:3")
    assert (result.code, result.err) == (
        2,
        "error: the repository has no file `lib/util.py`\n  help: did you mean `src/util.py`?\n",
    )


# @scenario markers/written-by-command
@pytest.mark.parametrize(
    ("target", "before", "after"),
    [
        ("a.py:m", "class C:\n\t@x\n\tdef m(s): ...\n", "class C:\n\t# @story faq\n\t@x\n\tdef m(s): ...\n"),
        ("a.py", "#!/bin/python\ndef f(): ...\n", "#!/bin/python\n# @story faq\n\ndef f(): ...\n"),
        ("a.ts:f", "// @ts-ignore\nexport const f = () => 1", "// @story faq\n// @ts-ignore\nexport const f = () => 1"),
        ("a.go:S.F", "package a\n// F.\nfunc (s S) F() {}\n", "package a\n// F.\n// @story faq\nfunc (s S) F() {}\n"),
    ],
)
@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
def test_link_writes_the_marker_once_and_changes_nothing_else(repo, target, before, after, newline, encoding):
    name = target.partition(":")[0]
    repo.write({name: before.replace("\n", newline).encode(encoding)})
    for _ in range(2):
        assert repo.gov("spec", "link", "faq", target).code == 0
        assert (repo.root / name).read_bytes() == after.replace("\n", newline).encode(encoding)
    assert len(links(repo)) == 1


@pytest.mark.parametrize(
    ("story", "target", "complaint"),
    [
        ("faqs", "a.js:f", "did you mean `faq`?"),
        ("faq", "a.js:run", "choose from A.run, B.run"),
        ("faq", "a.js:nothing", "defines nothing at `nothing`"),
        ("faq", "a.js:g", "would cover something else"),
        ("faq", "notes.txt", "add the file to the story's `paths`"),
    ],
)
def test_link_refuses_and_writes_nothing(repo, story, target, complaint):
    source = "let n;\nfunction f() {} function g() {}\nclass A {\n run() {}\n}\nclass B {\n run() {}\n}\n"
    result = repo.write({"a.js": source, "notes.txt": ""}).gov("spec", "link", story, "a.js:A", target)
    assert (result.code, complaint in result.err, repo.read("a.js")) == (1, True, source)
