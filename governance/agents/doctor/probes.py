"""Sends a sample event through a hook's command, as the agent would."""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from governance.agents.dialects import read_event
from governance.agents.doctor.samples import Samples
from governance.agents.doctor.verdict import ERROR, OK, Verdict, some
from governance.agents.hooks.answer import answer
from governance.agents.install.clients import TIMEOUT_SECONDS, Client
from governance.session.state import Session, State
from governance.util.words import clipped, plural

_SHELL = ["powershell", "-NoProfile", "-Command"] if sys.platform == "win32" else ["/bin/sh", "-c"]
_AT_ONCE = 4


class _Fault(Exception):
    """What was wrong with an answer."""


def probe(session: Session, state: State, client: Client, events: Sequence[str]) -> Iterator[Verdict]:
    """The command comes from gov's own table. A command in the repository's settings is never run."""
    samples, records, root = Samples(state), state.records, session.repository.root
    payloads = {event: samples.payload(client, event) for event in events}
    due = {event: _due(session, client, event, payload) for event, payload in payloads.items()}
    ids = [record.full_id for record in (*records.rules, *records.decisions, *records.stories, *records.lessons)]
    faults: dict[str, list[str]] = {}
    returned: dict[str, None] = {}
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        sent = {event: pool.submit(_send, root, client.command(event), payloads[event]) for event in events}
    for event, future in sent.items():
        try:
            text = future.result()
            wanted = [id for id in ids if f"[{id}]" in due[event]]
            came = [id for id in wanted if f"[{id}]" in text]
            if (wanted and not came) or (due[event] and not text):
                raise _Fault("no record came back")
            returned |= dict.fromkeys(came)
        except _Fault as fault:
            faults.setdefault(str(fault), []).append(event)
    for message, failed in faults.items():
        help = "check that the `gov` on PATH is this one and runs; install it again if not"
        yield Verdict(client.name, ERROR, f"{', '.join(failed)}: {message}", help)
    if events and not faults:
        result = f"and brought back {some(list(returned))}" if returned else "but no record applied to the samples"
        yield Verdict(client.name, OK, f"{plural(len(events), 'hook')} ran, {result}")


def _due(session: Session, client: Client, name: str, payload: dict[str, Any]) -> str:
    """What this gov says to the event when nothing stands in between."""
    event = read_event(client.name, client.name, name, payload)
    return answer(session, event).context if event else ""


def _send(root: str, command: str, payload: dict[str, Any]) -> str:
    """The context that came back."""
    try:
        done = subprocess.run(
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
    out, err = (stream.decode(errors="replace").strip() for stream in (done.stdout, done.stderr))
    if done.returncode or (err and not out):
        last_line = err.rpartition("\n")[2]
        raise _Fault(f"the command failed: {clipped(last_line, 200)}")
    try:
        reply = json.loads(out or "{}")
        inner = reply.get("hookSpecificOutput", reply)
        return str(inner.get("additionalContext") or inner.get("additional_context") or "")
    except (ValueError, AttributeError):
        raise _Fault(f"the answer is not one JSON object: {clipped(out, 80)}") from None
