"""Sends a sample event through a hook's command, as the agent would."""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from governance.agents.dialects import read_event
from governance.agents.doctor.samples import Samples
from governance.agents.doctor.verdict import ERROR, OK, Verdict
from governance.agents.hooks.answer import answer
from governance.agents.install.clients import TIMEOUT_SECONDS, Client
from governance.session.state import Session, State
from governance.util.words import clipped, plural, some_of

_SHELL = ["powershell", "-NoProfile", "-Command"] if sys.platform == "win32" else ["/bin/sh", "-c"]
_MAX_CONCURRENT = 4


class _Fault(Exception):
    """What was wrong with an answer."""


def probe(session: Session, state: State, client: Client, events: Sequence[str]) -> Iterator[Verdict]:
    """Run the hook for each event, and yield verdicts on what came back.

    The command comes from gov's own table. A command in the repository's settings is never run.
    """
    samples = Samples(state)
    records = state.records
    payloads = {event: samples.payload(client, event) for event in events}
    expected = {event: _expected_context(session, client, event, payloads[event]) for event in events}
    ids = [record.full_id for record in (*records.rules, *records.decisions, *records.stories, *records.lessons)]
    futures = {}
    with ThreadPoolExecutor(_MAX_CONCURRENT) as pool:
        for event in events:
            futures[event] = pool.submit(_send, session.repository.root, client.command(event), payloads[event])

    events_by_fault: dict[str, list[str]] = {}
    returned_ids = []
    for event, future in futures.items():
        try:
            returned_ids += _returned_ids(ids, expected=expected[event], actual=future.result())
        except _Fault as fault:
            events_by_fault.setdefault(str(fault), []).append(event)
    for message, failed in events_by_fault.items():
        help = "check that the `gov` on PATH is this one and runs; install it again if not"
        yield Verdict(client.name, ERROR, f"{', '.join(failed)}: {message}", help)
    if events_by_fault or not events:
        return
    if returned_ids:
        distinct_ids = list(dict.fromkeys(returned_ids))
        result = f"and brought back {some_of(distinct_ids)}"
    else:
        result = "but no record applied"
    yield Verdict(client.name, OK, f"{plural(len(events), 'hook')} answered sample events, {result}")


def _returned_ids(ids: Sequence[str], *, expected: str, actual: str) -> list[str]:
    """Return the IDs that both texts hold. It is a fault if something was expected and none of it came back."""
    expected_ids = [id for id in ids if f"[{id}]" in expected]
    returned_ids = [id for id in expected_ids if f"[{id}]" in actual]
    if (expected_ids and not returned_ids) or (expected and not actual):
        raise _Fault("no record came back")
    return returned_ids


def _expected_context(session: Session, client: Client, name: str, payload: dict[str, Any]) -> str:
    """Return the context that this gov gives for the event when it is called directly."""
    event = read_event(payload, agent=client.name, client=client.name, name=name)
    return answer(session, event).context if event else ""


def _send(root: str, command: str, payload: dict[str, Any]) -> str:
    """Run a hook's command on a payload, and return the context that it gave."""
    try:
        process = subprocess.run(
            [*_SHELL, command],
            cwd=root,
            input=json.dumps(payload).encode(),
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise _Fault(f"no answer within {TIMEOUT_SECONDS} s") from None
    except OSError as error:
        raise _Fault(f"the shell did not start: {error.strerror}") from None
    out = process.stdout.decode(errors="replace").strip()
    err = process.stderr.decode(errors="replace").strip()
    if process.returncode or (err and not out):
        _, _, last_line = err.rpartition("\n")
        raise _Fault(f"the command failed: {clipped(last_line, 200)}")
    try:
        reply = json.loads(out or "{}")
        inner = reply.get("hookSpecificOutput", reply)
        return str(inner.get("additionalContext") or inner.get("additional_context") or "")
    except (ValueError, AttributeError):
        raise _Fault(f"the answer is not one JSON object: {clipped(out, 80)}") from None
