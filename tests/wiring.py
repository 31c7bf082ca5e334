"""What the tests of `gov install` and `gov doctor` share."""

import os
import shutil

import pytest

CLAUDE = ".claude/settings.json"
MINE = "echo mine >> .git/ran"
PRE_COMMIT = f"""\
repos:
-   repo: local  # ours
    hooks:
    -   id: mine
        name: mine
        entry: sh -c '{MINE}'
        language: system
        always_run: true

# The end.
fail_fast: false
"""


def tree(repo):
    paths = (path for path in repo.root.rglob("*") if ".git" not in path.relative_to(repo.root).parts)
    return {path: (path.is_symlink(), path.is_file() and (path.read_bytes(), path.stat().st_mode)) for path in paths}


def succeeds(repo, *arguments, cwd=""):
    result = repo.gov(*arguments, cwd=cwd)
    assert result.code == 0, result.err
    return result.out


def round_trip(repo, target, path):
    """The file's content while gov was installed."""
    before = tree(repo)
    succeeds(repo, "install", target)
    during, content = tree(repo), (repo.root / path).read_bytes()
    assert succeeds(repo, "install", target).startswith("already installed")
    assert before != during == tree(repo)
    succeeds(repo, "uninstall", target)
    assert tree(repo) == before
    return content


def script(repo, path, text):
    (repo.write({path: text}).root / path).chmod(0o755)


def tool(repo, name, *arguments):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    result = repo.run(name, *arguments)
    assert result.code == 0, result.out + result.err


def pre_commit(repo):
    tool(repo.write({".pre-commit-config.yaml": PRE_COMMIT}), "pre-commit", "install")


def prek(repo):
    config = f'[[repos]]\nrepo = "local"\nhooks = [{{id = "mine", name = "mine", entry = "sh -c \'{MINE}\'", language = "system", always_run = true}}]\n'
    tool(repo.write({"prek.toml": config}), "prek", "install")


def husky(repo):
    tool(repo.write({".husky/pre-commit": f"{MINE}\n"}), "husky")


def lefthook(repo):
    repo.write({"lefthook.yml": f"pre-commit:\n  commands:\n    mine:\n      run: {MINE}\n"})
    tool(repo, "lefthook", "install")


def hide_gov(monkeypatch, tmp_path):
    """Leave everything else on PATH."""
    (tmp_path / "bin").mkdir()
    for name in ("lefthook", "pre-commit", "prek", "git"):
        if found := shutil.which(name):
            (tmp_path / "bin" / name).symlink_to(found)
    folders = [folder for folder in os.get_exec_path() if not shutil.which("gov", path=folder)]
    monkeypatch.setenv("PATH", os.pathsep.join([str(tmp_path / "bin"), *folders]))
