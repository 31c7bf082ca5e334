"""What the tasks' events say of their steps and gates."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from governance.records.task import EventKind, Task, TaskEvent


class Spending(NamedTuple):
    runs: int
    seconds: int
    #: The runs that reported a cost. That of the others is unknown.
    priced_runs: int
    #: In US dollars.
    cost: float | None
    tokens: int | None


class StepStats(NamedTuple):
    step: str
    #: The tasks that have left it.
    tasks: int
    median_seconds: float | None
    agents: Spending


class Gate(NamedTuple):
    gate: str
    checked: int
    #: The times that it failed: the sum of the next three.
    caught: int
    blocks: int
    loops: int
    overrides: int


class Ceremony(NamedTuple):
    tasks: int
    closed: int
    force_closed: int
    forced_steps: int
    unlocks: int
    steps: Sequence[StepStats]
    gates: Sequence[Gate]
    agents: Spending

    @property
    def force_closed_share(self) -> float | None:
        return self.force_closed / self.closed if self.closed else None

    @property
    def never_caught(self) -> list[Gate]:
        return [gate for gate in self.gates if not gate.caught]


def ceremony(tasks: Sequence[Task], timings: Iterable[Mapping[str, int]]) -> Ceremony:
    """Summarise the tasks' events. `timings` holds each task's seconds at each step."""

    def events(*kinds: EventKind) -> list[TaskEvent]:
        return [event for task in tasks for event in task.all(*kinds)]

    closed, runs = [task for task in tasks if not task.is_open], events("agent")
    return Ceremony(
        tasks=len(tasks),
        closed=len(closed),
        force_closed=sum(bool(task.all("close")[-1].get("reason")) for task in closed),
        forced_steps=len(events("force")),
        unlocks=len(events("unlock")),
        steps=_steps(timings, runs),
        gates=_gates(events("pass", "force", "block", "loop")),
        agents=_spending(runs),
    )


def _steps(timings: Iterable[Mapping[str, int]], runs: Sequence[TaskEvent]) -> list[StepStats]:
    times: dict[str, list[int]] = defaultdict(list)
    for timing in timings:
        for step, seconds in timing.items():
            times[step].append(seconds)
    steps = []
    for step in dict.fromkeys([*times, *(run["step"] for run in runs)]):
        own = [run for run in runs if run["step"] == step]
        median_seconds = median(times[step]) if times[step] else None
        steps.append(StepStats(step, tasks=len(times[step]), median_seconds=median_seconds, agents=_spending(own)))
    return steps


def _gates(events: Iterable[TaskEvent]) -> list[Gate]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for event in events:
        for gate in event.get("gates", ()):
            counts[gate]["held"] += 1
        for gate in event.get("failed", ()):
            # Waiting for a person catches nothing. Their returning the work does, and is a loop.
            if (gate, event["event"]) != ("approval", "block"):
                counts[gate][event["event"]] += 1
    return [
        Gate(
            gate=gate,
            checked=outcomes.total(),
            caught=outcomes.total() - outcomes["held"],
            blocks=outcomes["block"],
            loops=outcomes["loop"],
            overrides=outcomes["force"],
        )
        for gate, outcomes in counts.items()
    ]


def _spending(runs: Sequence[TaskEvent]) -> Spending:
    costs = [run["cost"] for run in runs if "cost" in run]
    tokens = [run["tokens"] for run in runs if "tokens" in run]
    return Spending(
        runs=len(runs),
        seconds=sum(run.get("seconds", 0) for run in runs),
        priced_runs=len(costs),
        cost=round(sum(costs), 6) if costs else None,
        tokens=sum(tokens) if tokens else None,
    )
