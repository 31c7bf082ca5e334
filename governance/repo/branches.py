"""The branches of this clone and its remotes, and which of them is the main one."""

from typing import NamedTuple

from governance.repo import git
from governance.repo.repository import Repository

_MAIN_NAMES = ("main", "master", "trunk")
_LOCAL = "refs/heads/"
_REMOTE = "refs/remotes/"


class Branch(NamedTuple):
    #: Without its remote's name.
    name: str
    commit: str
    is_local: bool


class Branches:
    def __init__(self, repository: Repository) -> None:
        self.all: list[Branch] = []
        default = None
        for commit, ref, *target in _refs(repository):
            if not target:
                self.all.append(Branch(_name_of(ref), commit, is_local=ref.startswith(_LOCAL)))
            elif ref == f"{_REMOTE}origin/HEAD":
                default = _name_of(target[0])
        self.names = {branch.name for branch in self.all}
        #: The name of the remote's default branch, or else the first usual name that exists.
        self.main_name = default or next((name for name in _MAIN_NAMES if name in self.names), None)

    @property
    def main(self) -> list[Branch]:
        """The main branch, here and on each remote."""
        return [branch for branch in self.all if branch.name == self.main_name]


def _refs(repository: Repository) -> list[list[str]]:
    """Return each branch's commit and full name, and for a symbolic one its target too."""
    if not repository.git_folder:
        return []
    listing = git.run(repository.root, "for-each-ref", "--format=%(objectname) %(refname) %(symref)", _LOCAL, _REMOTE)
    return [line.rstrip(" ").split(" ") for line in listing.split("\n") if line]


def _name_of(ref: str) -> str:
    if ref.startswith(_LOCAL):
        return ref.removeprefix(_LOCAL)
    _remote, _, name = ref.removeprefix(_REMOTE).partition("/")
    return name
