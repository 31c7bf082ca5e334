"""Workflows: the steps of a task, built in or the repository's own."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from governance.errors import UsageError
from governance.findings import Finding, finding, located, nearest_or_all
from governance.records.documents import StateFile, document_of, read_documents
from governance.records.kinds import ENDINGS, stem_of
from governance.repo.cache import Cache
from governance.repo.snapshot import Snapshot
from governance.settings import STATE_FOLDER

DEFAULT_WORKFLOW = "light"
#: The steps that rules and lessons may name whatever the workflows.
COMMON_STEPS = ("inventory", "plan", "test", "implement", "review", "release")

AGENT, REVIEWER, GOV, PERSON = "agent", "reviewer", "gov", "person"

_DOERS = {"approval": PERSON, "verdict": REVIEWER}
_FOLDER = f"{STATE_FOLDER}/workflows/"
_BUILT_IN = os.path.join(os.path.dirname(__file__), "workflows")


class Step(NamedTuple):
    name: str
    like: str
    prompt: str
    gates: tuple[str, ...]
    #: Empty for the last step.
    next: str
    loop_to: str
    max_loops: int
    by: str
    #: What gov does before it checks the gates, and once the task has closed.
    before: tuple[str, ...]
    after: tuple[str, ...]


class Workflow(NamedTuple):
    name: str
    steps: dict[str, Step]

    @property
    def first(self) -> Step:
        return next(iter(self.steps.values()))

    def has_gate(self, gate: str) -> bool:
        return any(gate in step.gates for step in self.steps.values())


class Workflows:
    """One of the repository's replaces the built-in one of its name."""

    def __init__(self, snapshot: Snapshot, cache: Cache) -> None:
        self._cache = cache
        paths = [path for path in snapshot.state_files if path.startswith(_FOLDER) and path.endswith(ENDINGS)]
        self._own = {stem_of(each.path).casefold(): each for each in read_documents(snapshot, cache, "workflow", paths)}

    @cached_property
    def _all(self) -> dict[str, StateFile]:
        built_in = self._cache.get("workflows", "built in")
        if built_in is None:
            built_in = {stem_of(name): tuple(_read_built_in(name)) for name in sorted(os.listdir(_BUILT_IN))}
            self._cache.put("workflows", "built in", built_in)
        return {name: StateFile._make(row) for name, row in built_in.items()} | self._own

    @property
    def names(self) -> list[str]:
        return list(self._all)

    @cached_property
    def steps(self) -> tuple[str, ...]:
        named = (step["name"].casefold() for each in self._all.values() for step in each.data.get("steps", ()))
        return tuple(dict.fromkeys((*COMMON_STEPS, *named)))

    def like(self, step: str) -> str:
        named = (s for each in self._all.values() for s in each.data.get("steps", ()) if s["name"].casefold() == step)
        return step if step in COMMON_STEPS else next((s["like"].casefold() for s in named if "like" in s), step)

    def get(self, name: str) -> Workflow:
        name = name.casefold()
        if name not in self._all:
            help = nearest_or_all(name, self._all)
            raise UsageError(f"no workflow is named `{name}`", help)
        for fault in self._faults(name, self._all[name]):
            raise UsageError(located(fault), fault.help)
        return Workflow(name, _steps(self._all[name].data))

    def findings(self) -> list[Finding]:
        return [fault for name, document in self._own.items() for fault in self._faults(name, document)]

    def _faults(self, name: str, document: StateFile) -> Iterator[Finding]:
        yield from document.findings(name)
        if document.faults:
            return
        names = [step["name"].casefold() for step in document.data["steps"]]
        steps, sound = _steps(document.data), True
        for number, step in enumerate(document.data["steps"]):
            if names.index(names[number]) != number:
                place, message = document.place(f"steps/{number}/name"), f"two steps are named `{names[number]}`"
                yield finding("duplicate-id", place, name, message, "rename one, and give it `like:` the other")
            targets = {"next": step.get("next"), "loop/to": step.get("loop", {}).get("to"), "like": step.get("like")}
            for field, target in targets.items():
                known = self.steps if field == "like" else names
                if target and target.casefold() not in known:
                    sound, place = False, document.place(f"steps/{number}/{field}")
                    help = nearest_or_all(target, known)
                    yield finding("broken-ref", place, name, f"no step is named `{target}`", help, detail=target)
        if sound and (endless := next((start for start in steps if not _ends(steps, start)), None)):
            place, message = document.place(f"steps/{names.index(endless)}"), f"from `{endless}`, `next` never ends"
            yield finding("broken-ref", place, name, message, "go back with `loop: {to: STEP, max: N}` instead")


def _read_built_in(name: str) -> StateFile:
    with open(os.path.join(_BUILT_IN, name), "rb") as file:
        return document_of(file.read(), "workflow", name)


def _steps(data: Mapping[str, Any]) -> dict[str, Step]:
    names = [step["name"].casefold() for step in data["steps"]]
    return {
        name: Step(
            name,
            step.get("like", name).casefold(),
            step.get("prompt", ""),
            tuple(dict.fromkeys(step.get("gates", ()))),
            step.get("next", below).casefold(),
            step.get("loop", {}).get("to", "").casefold(),
            step.get("loop", {}).get("max", 0),
            step.get("by") or next((by for gate, by in _DOERS.items() if gate in step.get("gates", ())), AGENT),
            tuple(step.get("before", ())),
            tuple(step.get("after", ())),
        )
        for step, name, below in zip(data["steps"], names, [*names[1:], ""], strict=True)
    }


def _ends(steps: Mapping[str, Step], name: str) -> bool:
    for _ in steps:
        name = name and steps[name].next
    return not name
