"""Which files a run sees."""

import pytest
from conftest import Repo

STRAY = "def stray():\n    return 2\n"


def test_nested_ignore_files_hide_only_untracked_files(repo):
    repo.commit({"a/built/tracked.py": STRAY, "a/deleted.py": STRAY})
    repo.write({"a/.gitignore": "built/\n*_pb.py\n!kept_pb.py\n", "a/deleted.py": None})
    repo.write(dict.fromkeys(("a/built/new.py", "a/x_pb.py", "a/kept_pb.py", "b/x_pb.py"), STRAY))
    expected = [f"error drift {path} stray" for path in ("a/built/tracked.py", "a/kept_pb.py", "b/x_pb.py")]
    assert repo.findings() == repo.findings(cwd="b") == expected


def test_submodules_and_nested_repositories_are_left_out(repo, tmp_path):
    library = Repo(tmp_path / "library").write({"stray.py": STRAY})
    library.git("init", "-q")
    library.commit()
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(library.root), "library.js")
    assert repo.findings() == repo.findings("--staged") == []
    repo.commit().git("clone", "-q", str(library.root), "nested")
    assert repo.write({"library.js/more.py": STRAY, "ours.py": STRAY}).findings() == ["error drift ours.py stray"]


def test_a_sparse_checkout_is_judged_whole(repo):
    repo.commit({"here/a.txt": "x", "away/stray.py": STRAY}).git("sparse-checkout", "set", "here")
    assert repo.findings() == ["error drift away/stray.py stray"]


def test_outside_git_a_walk_serves_with_a_note(tmp_path):
    plain = Repo(tmp_path).write(dict.fromkeys(("a/b.py", "node_modules/c.py", ".venv/d.py"), STRAY))
    assert plain.findings() == ["error drift a/b.py stray"]
    result = plain.gov("trace")
    assert "history was not checked" in result.out + result.err


@pytest.mark.parametrize("flags", [("--staged",), ("--since", "main")])
def test_outside_git_the_flags_that_need_it_say_so(tmp_path, flags):
    result = Repo(tmp_path).gov("trace", *flags)
    assert result.code == 2 and "needs a git repository" in result.err
