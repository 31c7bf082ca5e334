"""Checks a plan's verdicts on existing code against the code itself, and then against the diff."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from governance.code import conventions
from governance.code.codebase import Codebase
from governance.code.facts import TYPE, Definition
from governance.code.nodes import node
from governance.records.documents import StateFile
from governance.tasks.changes import Change, Changes
from governance.tasks.problems import Problem
from governance.util.words import truncate

#: A path and a symbol.
SymbolKey = tuple[str, str]
#: Returns the definitions whose words closely match what a text asks for.
CloseMatches = Callable[[str], Sequence[SymbolKey]]

_SMALL_LINES = 20
_ARGUMENTS_OR_LINE_NUMBER = re.compile(r"\(.*\)$|:\d+(?=:|$)")


class _Verdict(NamedTuple):
    """One entry of a plan's `symbols`."""

    #: As PATH:LINE.
    place: str
    need: str
    use: str
    symbol: str
    why: str


def targets(codebase: Codebase, typed: str) -> list[SymbolKey]:
    """Return the definitions and variables that `PATH:NAME`, `module.name` or a bare name could mean."""
    cleaned = _ARGUMENTS_OR_LINE_NUMBER.sub("", typed.strip(" `")).replace("::", ":")
    location, _, name = cleaned.rpartition(":")
    location = location.replace("\\", "/").removeprefix("./")
    words = name.split(".")
    matches = []
    for path, linked in codebase.files.items():
        if location and not _is_at(path, location):
            continue
        for split in range(len(words)):
            module = "/".join(words[:split])
            symbol = ".".join(words[split:])
            if module and not _is_in_module(codebase, path, module):
                continue
            if location or f" {words[split]} " in f" {linked.declared} " or node(path, symbol) in linked.edges:
                for match in _symbols_named(codebase, path, symbol, or_members=bool(location)):
                    matches.append((path, match))
    return matches


def _is_at(path: str, location: str) -> bool:
    """Return whether `location`, a path or a dotted module, names this file."""
    as_module = "/" + location.replace(".", "/")
    return f"/{path}".endswith(f"/{location}") or conventions.module_path(path).endswith(as_module)


def _is_in_module(codebase: Codebase, path: str, module: str) -> bool:
    own_module = conventions.module_path(path)
    package = own_module.rpartition("/")[0]
    if own_module.endswith(f"/{module}") or package.endswith(f"/{module}"):
        return True
    return conventions.declares_package(codebase.sources.snapshot, path, module)


def _symbols_named(codebase: Codebase, path: str, symbol: str, *, or_members: bool) -> list[str]:
    """Return the symbol if the file has it. Failing that, with `or_members`, the members of that name."""
    facts = codebase.sources.facts(path)
    names = [definition.symbol for definition in facts.definitions if not definition.test]
    names += facts.variables
    if symbol in names:
        return [symbol]
    if or_members:
        return [name for name in dict.fromkeys(names) if name.endswith(f".{symbol}")]
    return []


# @story reuse-gate
def check_verdicts(plan: StateFile, changes: Changes, close: CloseMatches) -> Iterator[Problem]:
    """Yield what is wrong with the verdicts before any code is written."""
    for verdict in _verdicts(plan):
        if verdict.use == "DIVERGENT":
            if not verdict.why:
                yield Problem(f"{verdict.place}: DIVERGENT needs `why:`, the reason that what exists will not do")
        elif verdict.use == "NEW-OK":
            if existing := _older(close(verdict.need), changes):
                path, symbol = existing[0]
                yield Problem(
                    f"{verdict.place}: `{truncate(verdict.need)}` is not new: see {path}:{symbol}",
                    "CONSUME or EXTEND it, or say DIVERGENT with `why:`",
                )
        elif not verdict.symbol:
            yield Problem(f"{verdict.place}: {verdict.use} needs `symbol:`, as PATH:NAME")
        elif not _reusable(targets(changes.codebase, verdict.symbol), changes):
            yield Problem(
                f"{verdict.place}: `{truncate(verdict.symbol)}` did not exist before the task",
                "`gov inventory NEED` finds names",
            )


# @story reuse-gate
def check_verdicts_kept(
    plan: StateFile, changes: Changes, close: CloseMatches, entry_points: Collection[SymbolKey]
) -> Iterator[Problem]:
    """Yield each departure of the diff from the verdicts. `entry_points` are marked with the task's stories."""
    yield from check_verdicts(plan, changes, close)
    judged: set[SymbolKey] = set()
    # A verdict that allows new code, and names none of it, may stand for any one new definition.
    spare_verdicts = 0
    for verdict in _verdicts(plan):
        named = targets(changes.codebase, verdict.symbol) if verdict.symbol else []
        if verdict.use in ("NEW-OK", "DIVERGENT"):
            judged.update(named)
            if not any(change.is_new and change.key in named for change in changes.definitions):
                spare_verdicts += 1
            continue
        reused = _reusable(named, changes)
        if not reused:
            continue
        users = _users_of(reused, changes)
        extensions = users + _edits_of(reused, changes)
        if verdict.use == "CONSUME" and not users:
            yield Problem(
                f"{verdict.place}: CONSUME `{verdict.symbol}`, yet nothing that the task wrote uses it",
                "call it; do not rewrite it",
            )
        elif verdict.use == "EXTEND" and not extensions:
            yield Problem(f"{verdict.place}: EXTEND `{verdict.symbol}`, yet it was neither changed nor wrapped")
        elif verdict.use == "EXTEND":
            judged.update((change.path, change.definition.unit) for change in extensions if change.definition)

    unjudged = []
    for change in changes.definitions:
        if change.key in judged or not _needs_verdict(change, changes):
            continue
        similar = _older(close(change.symbol), changes)
        # The plan's action is the verdict on a story's own entry point, unless something similar exists.
        if similar or change.key not in entry_points:
            unjudged.append(_no_verdict(plan, change, similar))
    if len(unjudged) > spare_verdicts:
        yield from unjudged


def _needs_verdict(change: Change, changes: Changes) -> bool:
    """Return whether this is an outermost function or class that the task wrote, other than a small private one."""
    definition = change.definition
    if not change.is_new or definition is None or changes.predates(change):
        return False
    if definition.unit != definition.symbol or definition.kind == TYPE:
        return False
    is_small = definition.last_line - definition.first_line < _SMALL_LINES
    return not (is_small and conventions.is_private(change.path, definition.name, _modifiers(definition, change.text)))


def _no_verdict(plan: StateFile, change: Change, similar: Sequence[SymbolKey]) -> Problem:
    cause = f"{change.path}: `{change.symbol}` is new, and the plan has no verdict on it"
    if similar:
        path, symbol = similar[0]
        cause += f"; it looks like {path}:{symbol}"
    entry = f"- {{need: ..., use: NEW-OK, symbol: {change.path}:{change.symbol}}}"
    return Problem(cause, f"add `{entry}` to `symbols` in {plan.path}")


def promises(plan: StateFile) -> list[str]:
    """Return the symbols that the plan promises to reuse."""
    return [verdict.symbol for verdict in _verdicts(plan) if verdict.use in ("CONSUME", "EXTEND")]


# @story reuse-gate
def withdrawn(plan: StateFile, changes: Changes, promised: Sequence[str]) -> Iterator[Problem]:
    """Yield each promise of reuse that was neither kept nor explained. A plan may change, but must say so."""
    codebase = changes.codebase
    still_named = [verdict.symbol for verdict in _verdicts(plan) if verdict.symbol and verdict.use != "NEW-OK"]
    still_meant = {target for typed in still_named for target in targets(codebase, typed)}
    for typed in promised:
        if typed in still_named:
            continue
        meant = targets(codebase, typed)
        if meant and still_meant.isdisjoint(meant) and not _users_of(meant, changes):
            yield Problem(
                f"{plan.path}: the plan passed with a promise to reuse `{typed}`, and no longer names it",
                f"use it, or add `- {{need: ..., use: DIVERGENT, symbol: {typed}, why: ...}}` to `symbols`",
            )


def _users_of(symbols: Sequence[SymbolKey], changes: Changes) -> list[Change]:
    return [change for change in changes.definitions if any(_uses(changes.codebase, change, key) for key in symbols)]


def _edits_of(symbols: Sequence[SymbolKey], changes: Changes) -> list[Change]:
    return [change for change in changes.definitions if any(_is_part_of(change, key) for key in symbols)]


def _reusable(symbols: Sequence[SymbolKey], changes: Changes) -> list[SymbolKey]:
    """Return the symbols that existed when the task started, committed or not."""
    new = {change.key for change in changes.definitions if change.is_new and not changes.predates(change)}
    return [key for key in symbols if key not in new]


def _verdicts(plan: StateFile) -> Iterator[_Verdict]:
    for number, entry in enumerate(plan.data.get("symbols", ())):
        path, line, _ = plan.place(f"symbols/{number}")
        yield _Verdict(
            place=f"{path}:{line}",
            need=entry.get("need", ""),
            use=entry["use"],
            symbol=entry.get("symbol", "").strip(),
            why=entry.get("why", "").strip(),
        )


def _older(symbols: Sequence[SymbolKey], changes: Changes) -> list[SymbolKey]:
    """Return the symbols that were committed before the task."""
    new = {change.key for change in changes.definitions if change.is_new}
    return [key for key in symbols if key not in new]


def _is_part_of(change: Change, target: SymbolKey) -> bool:
    path, symbol = target
    return change.path == path and f"{change.symbol}.".startswith(f"{symbol}.")


def _uses(codebase: Codebase, change: Change, target: SymbolKey) -> bool:
    """Return whether the changed code uses the target.

    Use is tracked between outermost definitions, so a method or a constant is also looked for by name.
    """
    if _is_part_of(change, target):
        return False
    path, symbol = target
    name = symbol.rpartition(".")[2]
    definitions = codebase.sources.facts(path).definitions
    definition = next((each for each in definitions if each.symbol == symbol), None)
    if definition is None:
        return change.definition is not None and bool(re.search(rf"\b{re.escape(name)}\b", change.text))
    is_member = definition.unit != symbol or bool(definition.owner)
    if is_member and conventions.mentions_member(change.text, name):
        return True
    used = codebase.resolver.used_by(change.path, change.symbol)
    return target in used or (definition.required and (path, definition.unit) in used)


def _modifiers(definition: Definition, text: str) -> str:
    """Return what stands before a definition's name, on the line of that name."""
    lines = text.split("\n")
    number = definition.line - definition.first_line
    if number >= len(lines):
        return ""
    return lines[number].partition(definition.name)[0]
