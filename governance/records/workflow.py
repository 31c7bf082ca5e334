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

#: Who does a step that has one of these gates, unless it says otherwise.
_ACTOR_BY_GATE = {"approval": PERSON, "verdict": REVIEWER}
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
    """All workflows by name. One of the repository's replaces the built-in one of the same name."""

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
        """The name of every step of every workflow."""
        names = [step["name"].casefold() for step in self._declared_steps()]
        return tuple(dict.fromkeys((*COMMON_STEPS, *names)))

    def like(self, step: str) -> str:
        """Return the step that this one is declared to be `like`, or else its own name."""
        if step in COMMON_STEPS:
            return step
        for declared in self._declared_steps():
            if declared["name"].casefold() == step and "like" in declared:
                return str(declared["like"]).casefold()
        return step

    def _declared_steps(self) -> Iterator[Mapping[str, Any]]:
        for document in self._all.values():
            yield from document.data.get("steps", ())

    def get(self, name: str) -> Workflow:
        name = name.casefold()
        if name not in self._all:
            help = nearest_or_all(name, self._all)
            raise UsageError(f"no workflow is named `{name}`", help)
        fault = next(self._faults(name, self._all[name]), None)
        if fault:
            raise UsageError(located(fault), fault.help)
        return Workflow(name, _steps(self._all[name].data))

    def findings(self) -> list[Finding]:
        return [fault for name, document in self._own.items() for fault in self._faults(name, document)]

    def _faults(self, name: str, document: StateFile) -> Iterator[Finding]:
        if document.faults:
            yield from document.findings(name)
            return
        names = [step["name"].casefold() for step in document.data["steps"]]
        has_broken_reference = False
        for number, step in enumerate(document.data["steps"]):
            if names[number] in names[:number]:
                place = document.place(f"steps/{number}/name")
                message = f"two steps are named `{names[number]}`"
                yield finding("duplicate-id", place, name, message, "rename one, and give it `like:` the other")
            targets = {"next": step.get("next"), "loop/to": step.get("loop", {}).get("to"), "like": step.get("like")}
            for field, target in targets.items():
                known = self.steps if field == "like" else names
                if target and target.casefold() not in known:
                    has_broken_reference = True
                    place = document.place(f"steps/{number}/{field}")
                    help = nearest_or_all(target, known)
                    yield finding("broken-ref", place, name, f"no step is named `{target}`", help, detail=target)
        if has_broken_reference:
            return
        steps = _steps(document.data)
        endless = next((start for start in steps if not _ends(steps, start)), None)
        if endless:
            place = document.place(f"steps/{names.index(endless)}")
            message = f"from `{endless}`, `next` never ends"
            yield finding("broken-ref", place, name, message, "go back with `loop: {to: STEP, max: N}` instead")


def _read_built_in(name: str) -> StateFile:
    with open(os.path.join(_BUILT_IN, name), "rb") as file:
        return document_of(file.read(), "workflow", name)


def _steps(data: Mapping[str, Any]) -> dict[str, Step]:
    names = [step["name"].casefold() for step in data["steps"]]
    next_names = [*names[1:], ""]
    steps = {}
    for step, name, next_name in zip(data["steps"], names, next_names, strict=True):
        gates = tuple(dict.fromkeys(step.get("gates", ())))
        loop = step.get("loop", {})
        steps[name] = Step(
            name=name,
            like=step.get("like", name).casefold(),
            prompt=step.get("prompt", ""),
            gates=gates,
            next=step.get("next", next_name).casefold(),
            loop_to=loop.get("to", "").casefold(),
            max_loops=loop.get("max", 0),
            by=step.get("by") or _default_actor(gates),
            before=tuple(step.get("before", ())),
            after=tuple(step.get("after", ())),
        )
    return steps


def _default_actor(gates: tuple[str, ...]) -> str:
    for gate, actor in _ACTOR_BY_GATE.items():
        if gate in gates:
            return actor
    return AGENT


def _ends(steps: Mapping[str, Step], name: str) -> bool:
    """Return whether following `next` from this step reaches a last step."""
    for _ in steps:
        name = steps[name].next
        if not name:
            return True
    return False
