"""Checks that every record can reach an agent, and that no rule reaches it twice."""

import re
import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property

from governance.findings import Finding, did_you_mean, finding
from governance.records.imported import file_of
from governance.records.model import ROOT, Decision, Record, Rule
from governance.records.records import Records
from governance.repo.cache import Cache
from governance.repo.globs import Globs
from governance.repo.snapshot import Snapshot
from governance.util.words import normalised


# @story rules-reach-agents
def duplicate_rules(records: Records) -> Iterator[Finding]:
    earlier: dict[str, list[Rule]] = {}
    for rule in sorted(records.rules, key=lambda rule: rule.workspace != ROOT):
        same_text = earlier.setdefault(normalised(rule.text("text")), [])
        for first in same_text:
            if first.workspace in (ROOT, rule.workspace):
                message = f"rule `{rule.full_id}` has the same text as `{first.full_id}` in {first.path}"
                help = "keep one, and give it the steps and paths of both"
                yield finding("duplicate-rule", rule.place("text"), rule.full_id, message, help)
                break
        same_text.append(rule)


# @story rules-reach-agents
def unknown_steps(records: Records, steps: Sequence[str]) -> Iterator[Finding]:
    known = {step.casefold() for step in steps}
    for record in (*records.rules, *records.lessons):
        for number, step in enumerate(record.data.get("steps", ())):
            if step.casefold() not in known:
                message = f"{record.kind} `{record.full_id}` names the step `{step}`, which does not exist"
                help = did_you_mean(step, steps) or f"the steps are {', '.join(steps)}"
                place = _place(record, "steps", number)
                yield finding("broken-ref", place, record.full_id, message, help, detail=step)


# @story rules-reach-agents
def dead_paths(records: Records, snapshot: Snapshot, cache: Cache) -> Iterator[Finding]:
    current: list[Record] = [
        *(story for story in records.stories if story.status not in ("planned", "retired")),
        *(decision for decision in records.decisions if "paths" in decision.data and decision.living),
        *records.rules,
        *records.lessons,
    ]
    uses = []
    for record in current:
        for number, glob in enumerate(record.data.get("paths", ())):
            if not glob.startswith("!"):
                uses.append((record, number, glob))
    if not uses:
        return
    # Each glob is cached with a proof: a file that it matches, or the fingerprint of a listing where it matched none.
    saved = cache.get("hygiene", "globs") or {}
    listing = _Listing(snapshot)
    proofs: dict[tuple[str, str], str | int] = {}
    dead = []
    for record, number, glob in uses:
        folder = record.workspace.folder
        key = (folder, glob)
        proof = proofs.get(key, saved.get(key))
        still_matches = proof in snapshot.files
        still_dead = isinstance(proof, int) and proof == listing.fingerprint
        if proof is None or not (still_matches or still_dead):
            proof = listing.first_match(folder, glob) or listing.fingerprint
        proofs[key] = proof
        if isinstance(proof, int):
            dead.append((record, number, glob))
    if proofs != saved:
        cache.put("hygiene", "globs", proofs)
    alive = {record for record, _, glob in uses if isinstance(proofs[record.workspace.folder, glob], str)}
    yield from _dead_path_findings(dead, alive)


def _dead_path_findings(dead: list[tuple[Record, int, str]], alive: set[Record]) -> Iterator[Finding]:
    """Yield a finding for each dead glob, and one for all the rules that were imported from a file with it.

    Other tools' files list every ending that might occur, so an imported record needs only one glob that matches.
    """
    groups: dict[tuple[object, str], list[tuple[Record, int]]] = {}
    for record, number, glob in dead:
        source = file_of(record.text("source")) if isinstance(record, Rule | Decision) else ""
        if not (source and record in alive):
            groups.setdefault((source or (record, number), glob), []).append((record, number))
    for (_owner, glob), ((record, number), *others) in groups.items():
        message = f"`{glob}` in {record.kind} `{record.full_id}` matches no file"
        if others:
            message += f", as in {len(others):,} more from {file_of(record.text('source'))}"
        help = f"correct it or remove it; it is relative to {record.workspace.folder or 'the root'}"
        yield finding("dead-path", _place(record, "paths", number), record.full_id, message, help, detail=glob)


class _Listing:
    """Every path in one string, in which a glob's literal part is found far faster than by matching each."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    @cached_property
    def _text(self) -> str:
        return "\0".join(self._snapshot.files) + "\0"

    @cached_property
    def fingerprint(self) -> int:
        return len(self._text) << 32 | zlib.crc32(self._text.encode(errors="surrogatepass"))

    def first_match(self, folder: str, glob: str) -> str | None:
        matcher = Globs([glob], folder)
        literals = [part.strip("./") for part in re.split(r"\[.*\]|\\.|[*?]", glob.strip())]
        if len(literals) == 1 and "/" in literals[0]:
            return next(matcher.select(self._snapshot.sorted_paths), None)
        text = self._text
        if literals[0] not in text:
            return None
        # The last literal part, such as a file's ending, is the one that a dead glob most often lacks.
        literal = next((part for part in reversed(literals) if part), "")
        position = text.find(literal)
        while 0 <= position < len(text):
            start = text.rfind("\0", 0, position) + 1
            end = text.index("\0", position)
            path = text[start:end]
            if matcher.matches(path):
                return path
            position = text.find(literal, end + 1)
        return None


def _place(record: Record, field: str, number: int) -> tuple[str, int, int]:
    item = f"{field}/{number}"
    return record.place(item if item in record.places else field)
