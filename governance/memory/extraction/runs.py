"""Drafts slices for commands that worked, and for errors with their fixes."""

import os
import posixpath
import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from governance.memory.extraction import shell
from governance.memory.extraction.drafts import Drafts, DraftSlice, Scene, distinct
from governance.memory.extraction.evidence import Evidence, View
from governance.memory.secrets import scrub
from governance.memory.slices import COMMAND, FIX
from governance.memory.transcripts.events import FileEdit, ToolResult
from governance.util.words import clipped, one_line

#: With more steps between an error and the success, nothing shows which was the fix.
_MAX_STEPS = 3
#: A runner and its task, as in `make test`.
_INVOCATION_WORDS = 2
_DEFINED_IN = {"make": "Makefile", "just": "justfile", **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), "package.json")}
_SETTINGS = re.compile(
    r"(?i)(?:^|/)(?:\w*makefile|justfile|taskfile.*|package\.json|pyproject\.toml|setup\.cfg|(?:tox|pytest|alembic)\.ini"
    r"|noxfile\.py|cargo\.toml|go\.mod|pom\.xml|build\.gradle.*|gemfile|rakefile|composer\.json|\w+\.config\.\w+)$"
)
_SOURCE = re.compile(r"\.(?:py|[jt]sx?|go|rs|rb|java)$")
#: Errors that come up all the time while code is written, and are fixed on the spot.
_ROUTINE = re.compile(r"(?i)assert|expect|SyntaxError|IndentationError|\bTS\d{4}|error\[E\d|\.\w+:\d+(?::\d+)?: error")


@dataclass
class _Failure:
    command: shell.ShellCommand
    folder: str
    error: str
    steps: dict[str, str] = field(default_factory=dict)
    edited: list[View] = field(default_factory=list)


class Runs:
    def __init__(self, evidence: Evidence, drafts: Drafts) -> None:
        self._evidence, self._drafts = evidence, drafts
        self._failures: deque[_Failure] = deque(maxlen=3)
        #: This turn's shortest command for each purpose.
        self._shortest: dict[tuple[str, str, str], str] = {}

    def next_turn(self) -> None:
        self._shortest.clear()

    def edited(self, view: View, edit: FileEdit) -> None:
        step = f"editing {view.path}"
        old, new = (one_line(text) for text in (edit.old or "", edit.new))
        detail = f" (`{old}` became `{new}`)" if 0 < len(old) < 60 and 0 < len(new) < 60 else ""
        for failure in self._failures:
            failure.edited = [*distinct([*failure.edited, view])]
        self._step(step, "" if is_private(view.path) else detail)

    def ran(self, scene: Scene, command: shell.ShellCommand, result: ToolResult, read: Iterable[View]) -> None:
        worked = shell.worked(command, result) if command.text else None
        if worked:
            self._succeeded(scene, command, read)
        elif worked is False:
            self._drafts.by_key.pop((scene.folder, command.text), None)
            self._failed(_Failure(command, scene.folder, scene.checkout.shortened(shell.error_in(result.text))))
        elif not command.text:
            self._failures.clear()

    def _failed(self, failure: _Failure) -> None:
        earlier = [known for known in self._failures if _same_job(known.command, failure.command)]
        for known in earlier:
            self._failures.remove(known)
        if failure.error:
            self._failures.append(failure)

    def _succeeded(self, scene: Scene, command: shell.ShellCommand, read: Iterable[View]) -> None:
        fixed = [failure for failure in self._failures if _same_job(failure.command, command)]
        views = self._sources(scene, command, read) if fixed or command.purpose else ()
        for failure in fixed:
            self._failures.remove(failure)
            self._fix(scene, failure, command, views)
        self._step(f"running `{command.text}`")
        if not command.purpose or (scene.folder and not os.path.isdir(os.path.join(scene.checkout.root, scene.folder))):
            return
        job = (scene.folder, command.purpose, command.program)
        if rival := self._shortest.get(job):
            if len(rival.split()) < len(command.text.split()) and (scene.folder, rival) in self._drafts.by_key:
                return
            self._drafts.by_key.pop((scene.folder, rival), None)
        self._shortest[job] = command.text
        text = f"To {command.purpose}: `{command.text}`{_where(scene.folder)}"
        self._drafts.add(DraftSlice(COMMAND, text, scene, views, command.text), (scene.folder, command.text))

    def _step(self, step: str, detail: str = "") -> None:
        for failure in list(self._failures):
            failure.steps[step] = "" if step in failure.steps else detail
            if len(failure.steps) > _MAX_STEPS:
                self._failures.remove(failure)

    def _fix(self, scene: Scene, failure: _Failure, command: shell.ShellCommand, views: tuple[View, ...]) -> None:
        steps = [step + detail for step, detail in failure.steps.items()]
        if (command.text, scene.folder) != (failure.command.text, failure.folder):
            steps.append(f"running `{command.text}`{_where(scene.folder)} instead")
        if not steps or _ROUTINE.search(failure.error) or (failure.edited and command.purpose == shell.LINT):
            return
        error = clipped(scrub(failure.error), 160)
        text = f'`{failure.command.text}` failed with "{error}". Fixed by {", then ".join(steps)}.'
        paths = tuple(view.path for view in failure.edited)
        self._drafts.add(DraftSlice(FIX, text, scene, distinct([*views, *failure.edited]), command.text, paths))

    def _sources(self, scene: Scene, command: shell.ShellCommand, read: Iterable[View]) -> tuple[View, ...]:
        """Return the files that were read to learn a command, and the one that defines it."""
        if not self._evidence.views:
            return ()
        root, words = scene.checkout.root, shell.words_in(command.text)
        invocation = " ".join(words[:_INVOCATION_WORDS]) if command.program in _DEFINED_IN else command.program

        def teaches(view: View) -> bool:
            if _SETTINGS.search(view.path) or posixpath.basename(view.path) == command.program:
                return True
            return not _SOURCE.search(view.path) and self._evidence.mentions(view, invocation)

        views = [view.latest() for view in read if view.hash and teaches(view)]
        defining = posixpath.join(scene.folder, _DEFINED_IN.get(command.program, ""))
        if known := self._evidence.views.get((root, defining)):
            views.append(known)
        return distinct(views)


def is_private(path: str) -> bool:
    """Return whether any value in such a file may be a secret."""
    return bool(re.search(r"(?i)(?:^|[/.])(?:env|netrc|npmrc|pypirc|pem|key)\b|secret|credential", path))


def _same_job(failed: shell.ShellCommand, other: shell.ShellCommand) -> bool:
    if failed.purpose or other.purpose:
        return failed.purpose == other.purpose
    return failed.text in other.text


def _where(folder: str) -> str:
    return f" in {folder}/" if folder else ""
