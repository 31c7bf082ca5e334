import pytest
from samples import drift, links, spec


@pytest.fixture
def repo(repo):
    return repo.write({"specs/s.yaml": spec("faq", "v1.2_beta", "third", status="planned")})


# @scenario markers/not-in-strings
def test_strings_fences_and_mentions_are_no_markers(repo):
    source = '''
        TEXT = "# @story faq"
        MORE = """
        @story faq
        """

        def shown():
            """Write markers like this:

            ```
            @story faq
            ```
            """
            # see the @story faq for more
            # @storybook faq
            # @story("faq")
    '''
    repo.write({"a.py": source, "b.ts": "export const t = `\n// @story faq\n`;\n"})
    assert links(repo) == []
    assert drift(repo) == ["a.py shown"]


# @scenario markers/binds-to-definition
@pytest.mark.parametrize(
    ("name", "source", "line", "symbol"),
    [
        ("a.py", "import x\n# @story faq\n@x.route('/')\n@x.cached\ndef f(): ...\ndef g(): ...\n", 2, "f"),
        ("a.py", "import x\n@x.route\n# @story faq\ndef f(): ...\ndef g(): ...\n", 3, "f"),
        ("a.py", "# @story: faq\n# More words.\ndef f(): ...\ndef g(): ...\n", 1, "f"),
        ("a.py", 'def f():\n    """Doc.\n\n    @story faq\n    """\ndef g(): ...\n', 4, "f"),
        ("a.py", "def f():  # @story faq\n    pass\ndef g(): ...\n", 1, "f"),
        ("a.py", "def f():\n    pass\n    # @story faq\n\ndef g(): ...\n", 3, "f"),
        ("a.py", "def g():\n    pass\n# @story faq\n\ndef f(): ...\n", 3, "f"),
        ("a.py", "def g(): ...\nclass C:\n    # @story faq\n    def f(self): ...\n", 3, "C.f"),
        (
            "a.py",
            "def g(): ...\nclass C:\n    def e(self):\n        pass\n    # @story faq\n    def f(self): ...\n",
            5,
            "C.f",
        ),
        ("a.ts", "/**\n * Doc.\n * @story faq\n */\nexport async function f() {}\nfunction g() {}\n", 3, "f"),
        ("a.ts", "// @story faq\n@Injectable()\nexport class C {}\nfunction g() {}\n", 1, "C"),
        ("a.ts", "function g() {}\nclass C {\n  // @story faq\n  @Get()\n  @Auth()\n  f() {}\n}\n", 3, "C.f"),
        ("a.tsx", "function g() {}\nexport const F = () => <p>{/* @story faq */}</p>;\n", 2, "F"),
        ("a.js", "function g() {}\n/* @story faq */ export const f = wrap(async () => 1);\n", 2, "f"),
        ("a.go", "package a\n\n// F does it.\n// @story faq\nfunc (s *S) F() {}\nfunc g() {}\ntype S int\n", 4, "S.F"),
    ],
)
def test_a_marker_binds_to_one_definition(repo, name, source, line, symbol):
    repo.write({name: source})
    assert links(repo) == [f"faq {name}:{line} {symbol} code"]
    assert drift(repo) == [f"{name} g"]


@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        ("a.py", "#!/usr/bin/env python\n# Licensed to all.\n\n# @story faq\n\ndef f(): ...\ndef g(): ...\n", 4),
        ("a.py", '"""Doc.\n\n@story faq\n"""\ndef f(): ...\ndef g(): ...\n', 3),
        ("a.py", "# @story faq\nimport os\ndef f(): ...\ndef g(): ...\n", 1),
        ("a.js", "#!/usr/bin/env node\n/* Licence. */\n// @story faq\n\nfunction f() {}\nfunction g() {}\n", 3),
        ("a.go", "// Licence.\n\n// @story faq\npackage a\nfunc f() {}\nfunc g() {}\n", 3),
    ],
)
def test_a_marker_before_the_first_statement_covers_the_file(repo, name, source, line):
    repo.write({name: source})
    assert links(repo) == [f"faq {name}:{line} None code"]
    assert drift(repo) == []


def test_any_other_marker_covers_the_next_statement(repo):
    repo.write({"a.py": "def used(): ...\ndef idle(): ...\n\n# @story faq\nROUTES = [used]\n"})
    assert links(repo) == ["faq a.py:4 ROUTES code"]
    assert drift(repo) == ["a.py idle"]


@pytest.mark.parametrize(
    ("comment", "stories"),
    [
        ("@story faq,\n#    v1.2_beta,\n#    third", ["faq", "third", "v1.2_beta"]),
        ("@story v1.2_beta.", ["v1.2_beta"]),
        ("@story FAQ , third. Renders the page.", ["faq", "third"]),
        ("@story faq, which lists the answers", ["faq"]),
        ("@story faq,\n# and then some prose", ["faq"]),
    ],
)
def test_lists_of_ids(repo, comment, stories):
    repo.write({"a.py": f"# {comment}\ndef f(): ...\n"})
    assert links(repo) == [f"{story} a.py:1 f code" for story in stories]
    assert repo.findings() == []


@pytest.mark.parametrize(
    ("marker", "finding"),
    [
        ("@story", "bad-marker a.py @story"),
        ("@story <id>", "bad-marker a.py <id>"),
        ("@untraced", "bad-marker a.py @untraced"),
        ("@story Faqq", "unknown-id a.py Faqq"),
        ("@decision nothing", "unknown-id a.py nothing"),
        ("@scenario faq", "bad-marker a.py faq"),
        ("@scenario faq/nothing", "unknown-id a.py faq/nothing"),
    ],
)
def test_a_wrong_marker_gets_one_report(repo, marker, finding):
    repo.write({"a.py": f"# {marker}\ndef f(): ...\n"})
    assert repo.findings() == [f"error {finding}"]


def test_an_unknown_id_names_the_nearest_story(repo):
    repo.write({"a.py": b"\n\n# @story fqa\n# @story thrid\ndef f(): ...\n"})
    assert (
        "a.py:4:3: error[unknown-id]: no story is named `thrid`\n  help: did you mean `third`?" in repo.gov("trace").out
    )


def test_namesakes_are_told_apart(repo):
    source = """
        def first():
            # @story faq
            def helper(): ...

        def second():
            def helper(): ...

        class Page:
            @property
            def title(self): ...
            # @story faq
            @title.setter
            def title(self, value): ...

        if DEBUG:
            def log(): ...
        else:
            def log(): ...
    """
    repo.write({"a.py": source})
    assert links(repo) == ["faq a.py:11 Page.title code", "faq a.py:2 first.helper code"]
    assert drift(repo) == ["a.py log", "a.py second"]
    summary = repo.gov("trace", "--format", "json").json["summary"]
    assert summary == {
        "stories": 3,
        "definitions": 7,
        "direct": 2,
        "inherited": 2,
        "baselined": 0,
        "drift": 3,
        "unclaimed": 0,
        "support": 0,
        "unsupported": 0,
    }


def test_markers_of_another_tool(repo):
    source = "# Implements: REQ-faq\ndef f(): ...\n\nX = 'REQ-third'\ndef g(): ...\n"
    repo.write({"a.py": source})
    assert drift(repo) == ["a.py f", "a.py g"]
    repo.write({"gov.yaml": "markers: ['REQ-(?P<id>\\w+)']\n"})
    assert links(repo) == ["faq a.py:1 f code"]
    assert drift(repo) == ["a.py g"]


def test_a_markers_regex_that_backtracks_is_stopped_and_the_other_markers_still_count(repo):
    slow = "# REQ " + "a" * 60 + "\n"
    files = {
        "gov.yaml": "markers: ['REQ (?P<id>(a|aa)+):']\n",
        "app.py": f"# @story faq\ndef page():\n    {slow}    {slow}    return 1\n\n\ndef stray():\n    return 2\n",
    }
    assert repo.commit(files).findings() == ["error drift app.py stray", "warning bad-marker app.py markers"]
