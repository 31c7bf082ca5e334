"""A small product with a done story, a rule and a decision, and helpers that change it."""

import textwrap

SPEC = "specs/notes.yaml"
CODE = "app/notes.py"
TESTS = "tests/test_notes.py"
RULE = "rules/no-sleep.yaml"
DECISION = "decisions/secrets.yaml"

FILES = {
    "gov.yaml": "version: 1\n",
    SPEC: """
        goal: Keep notes
        stories:
          - id: private
            want: only I can read my notes
          - id: export
            want: download my notes
            paths: [app/export/]
          - id: search
            want: find a note
            status: planned
        scenarios:
          - {story: private, id: owner, when: I read my note, then: I get it}
          - {story: private, id: stranger, when: a stranger reads my note, then: they are refused}
        """,
    RULE: """
        text: Never sleep in a request.
        steps: [implement, review]
        paths: [app/]
        detect:
          - {regex: 'sleep\\(', bad: sleep(1)}
        """,
    DECISION: """
        question: Where do secrets live?
        recommendation: In the environment
        wrong_pattern: In a table
        searched: []
        detect:
          - {regex: SECRET_STORE, bad: SECRET_STORE}
        """,
    CODE: """
        from app.status import status_of


        # @story private
        def read_note(user, note):
            if note["owner"] != user:
                return status_of("forbidden")
            return status_of("ok")
        """,
    "app/status.py": """
        def status_of(name):
            return {"ok": 200, "forbidden": 403}[name]
        """,
    "app/export/csv.py": """
        from app.status import status_of


        def export(notes):
            return status_of("ok"), ",".join(notes)
        """,
    "tools/seed.py": """
        # @untraced fills a database for developers

        def seed():
            return ["a note"]
        """,
    TESTS: """
        import pytest
        from app.notes import read_note


        def note_of(owner):
            return {"owner": owner}


        # @scenario private/owner
        @pytest.mark.parametrize("user", ["ann", "bob"])
        def test_owner(user):
            assert read_note(user, note_of(user)) == 200


        # @scenario private/stranger
        def test_stranger():
            note = note_of("ann")
            assert read_note("bob", note) == 403
        """,
}
UNASKED = "\n\ndef share(note):\n    return f'https://example.com/{note}'\n"


def text_of(path):
    return textwrap.dedent(FILES[path]).removeprefix("\n")


def start(repo, files=None):
    """Commit the product on the main branch with its first story done, and begin a branch."""
    repo.write(FILES | (files or {}))
    assert repo.gov("spec", "done", "private").code == 0
    repo.commit().git("switch", "-qc", "work")
    return repo


def edit(path, old, new):
    def step(repo):
        assert old in repo.read(path)
        repo.write({path: repo.read(path).replace(old, new).encode()})

    return step


def append(path, text):
    return lambda repo: repo.write({path: (repo.read(path) + text).encode()})


def write(path, text):
    return lambda repo: repo.write({path: text})


def move(path, target):
    return lambda repo: repo.write({target: repo.read(path).encode(), path: None})


def gov(*arguments):
    def step(repo):
        result = repo.gov(*arguments)
        assert result.code == 0, result.err

    return step


def apply(repo, steps):
    for step in steps:
        step(repo)
    return repo
