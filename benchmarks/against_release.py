"""How long a one-file commit and a cold run take, beside an earlier commit of gov, in one run.

The workload is Django's source, and any real applications that are named, each with the file that its commits change.
"""

import argparse
import compileall
import shutil
import sys
from pathlib import Path

import django_workload as workload
from speed import Timed, in_turn
from support import commit, compile_bytecode, git, run, seconds, temporary_folder

PROJECT = Path(__file__).resolve().parent.parent
WARM_TURNS, COLD_TURNS = 21, 5
COMMIT_TARGET, COLD_TARGET = 1.1, 1.2


def export(release: str, folder: Path) -> Path:
    """Return a folder that holds the package as it was at a commit, with its bytecode."""
    folder.mkdir()
    git(PROJECT, "archive", "-o", str(folder / "gov.tar"), release, "governance")
    shutil.unpack_archive(folder / "gov.tar", folder)
    compileall.compile_dir(folder, quiet=1)
    return folder


class Adopted:
    """A copy of a repository, adopted by one version of gov."""

    def __init__(self, source: Path, root: Path, package: Path, file: str) -> None:
        shutil.copytree(source, root, symlinks=True, ignore=shutil.ignore_patterns(".gov", "gov.yaml"))
        self._root = root
        self._package = package
        self._file = root / file
        self._gov("init")
        commit(root)

    def _gov(self, *arguments: str) -> float:
        command = (sys.executable, "-m", "governance", *arguments)
        return seconds(lambda: run(*command, cwd=self._root, env={"PYTHONPATH": str(self._package)}))

    def one_file_commit(self) -> Timed:
        original = self._file.read_text(encoding="utf-8")

        def turn(number: int) -> float:
            self._file.write_text(original + "\n" * (number + 1), encoding="utf-8")
            git(self._root, "add", str(self._file))
            return self._gov("trace", "--staged")

        return turn

    def cold(self, _: int) -> float:
        shutil.rmtree(self._root / ".git/gov")
        return self._gov("trace")


def compare(source: Path, file: str, release: Path, folder: Path) -> bool:
    """Print both ratios for one repository. Return whether they meet their targets."""
    print(f"{source.name}, changing {file}")
    now = Adopted(source, folder / f"{source.name}-now", PROJECT, file)
    then = Adopted(source, folder / f"{source.name}-then", release, file)
    warm = in_turn(WARM_TURNS, now=now.one_file_commit(), release=then.one_file_commit())
    cold = in_turn(COLD_TURNS, now=now.cold, release=then.cold)
    commit_ratio, cold_ratio = warm["now"] / warm["release"], cold["now"] / cold["release"]
    print(f"  commit {commit_ratio:.2f} (at most {COMMIT_TARGET}), cold {cold_ratio:.2f} (at most {COLD_TARGET})")
    return commit_ratio <= COMMIT_TARGET and cold_ratio <= COLD_TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", help="a commit of this repository")
    parser.add_argument("applications", nargs="*", metavar="REPOSITORY:FILE", help="a work tree, and a file in it")
    options = parser.parse_args()
    compile_bytecode()
    with temporary_folder() as folder:
        release = export(options.release, folder / "release")
        django = workload.for_gov(workload.download(folder / "download"), folder / "django")
        met = [compare(django, "django/db/models/query.py", release, folder)]
        for application in options.applications:
            repository, _, file = application.rpartition(":")
            met.append(compare(Path(repository).resolve(), file, release, folder))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
