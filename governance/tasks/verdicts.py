"""Holds a plan's verdicts on existing code against the code itself, and then against the diff."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from governance.code.codebase import Codebase
from governance.code.facts import TYPE
from governance.code.languages import language_of
from governance.code.nodes import node
from governance.records.documents import StateFile
from governance.tasks.changes import Change, Changes
from governance.util.words import truncate

#: A path and a symbol.
SymbolKey = tuple[str, str]
#: The definitions that are, by their words, the very thing that a text asks for.
CloseMatches = Callable[[str], Sequence[SymbolKey]]

_SMALL_LINES = 20
_EXPORTED = re.compile(r"\b(?:export|pub|public|open)\b")
_HIDDEN = re.compile(r"\b(?:private|fileprivate|static|defp|local)\b")


def targets(codebase: Codebase, typed: str) -> list[SymbolKey]:
    """What `PATH:NAME`, `module.name` or a bare name could mean."""
    where, _, name = re.sub(r"\(.*\)$|:\d+(?=:|$)", "", typed.strip(" `")).replace("::", ":").rpartition(":")
    where, words = where.replace("\\", "/").removeprefix("./"), name.split(".")
    found = []
    for path, linked in codebase.files.items():
        module = "/" + re.sub(r"(?:/__init__|/index)?\.\w+$", "", path)
        here = f"/{path}".endswith(f"/{where}") or module.endswith("/" + where.replace(".", "/"))
        if where and not here:
            continue
        for split in range(len(words)):
            prefix, symbol = "/".join(words[:split]), ".".join(words[split:])
            in_module = module.endswith(f"/{prefix}") or module.rpartition("/")[0].endswith(f"/{prefix}")
            if prefix and not (in_module or _is_go_package(codebase, path, prefix)):
                continue
            if where or f" {words[split]} " in f" {linked.declared} " or node(path, symbol) in linked.edges:
                facts = codebase.sources.facts(path)
                names = [d.symbol for d in facts.definitions if not d.test] + list(facts.variables)
                same = [n for n in names if n == symbol] or [n for n in names if where and n.endswith(f".{symbol}")]
                found += [(path, each) for each in dict.fromkeys(same)]
    return found


# @story reuse-gate
def check_verdicts(plan: StateFile, changes: Changes, close: CloseMatches) -> Iterator[str]:
    """What is wrong with the verdicts before any code is written."""
    for where, verdict in _verdicts(plan):
        use, typed = verdict["use"], verdict.get("symbol", "").strip()
        if use == "DIVERGENT" and not verdict.get("why", "").strip():
            yield f"{where}: DIVERGENT needs `why:`, the reason that what exists will not do"
        elif use == "NEW-OK":
            for path, symbol in _older(close(verdict["need"]), changes)[:1]:
                yield (
                    f"{where}: `{truncate(verdict['need'])}` is not new: see {path}:{symbol}\n"
                    "CONSUME or EXTEND it, or say DIVERGENT with `why:`"
                )
        elif use != "DIVERGENT" and not typed:
            yield f"{where}: {use} needs `symbol:`, as PATH:NAME"
        elif use != "DIVERGENT" and not _reusable(targets(changes.codebase, typed), changes):
            yield f"{where}: `{truncate(typed)}` did not exist before the task\n`gov inventory NEED` finds names"


# @story reuse-gate
def check_verdicts_kept(
    plan: StateFile, changes: Changes, close: CloseMatches, entry_points: Collection[SymbolKey]
) -> Iterator[str]:
    """Where the diff departs from the verdicts. `entry_points` are marked with the task's stories."""
    yield from check_verdicts(plan, changes, close)
    changed = changes.definitions
    fresh = [c for c in changed if c.is_new and (d := c.definition) and d.unit == d.symbol and d.kind != TYPE]
    fresh = [change for change in fresh if not _is_small_and_private(change) and not changes.predates(change)]
    spare = 0
    for where, verdict in _verdicts(plan):
        use, typed = verdict["use"], verdict.get("symbol", "").strip()
        named = targets(changes.codebase, typed) if typed else []
        if use in ("NEW-OK", "DIVERGENT"):
            spare += not any((change.path, change.symbol) in named and change.is_new for change in changed)
            fresh = [change for change in fresh if (change.path, change.symbol) not in named]
        elif old := _reusable(named, changes):
            users = [change for change in changed if any(_uses(changes.codebase, change, target) for target in old)]
            edits = [c for c in changed for path, name in old if _is_part_of(c, path, name)]
            if use == "CONSUME" and not users:
                yield f"{where}: CONSUME `{typed}`, yet nothing that the task wrote uses it\ncall it; do not rewrite it"
            elif use == "EXTEND" and not users + edits:
                yield f"{where}: EXTEND `{typed}`, yet it was neither changed nor wrapped"
            elif use == "EXTEND":
                wrappers = {(change.path, change.definition.unit) for change in users + edits if change.definition}
                fresh = [change for change in fresh if (change.path, change.symbol) not in wrappers]
    unjudged = []
    for change in fresh:
        # The plan's action is the verdict on a story's own entry point, unless its like exists.
        twins = _older(close(change.symbol), changes)
        if twins or (change.path, change.symbol) not in entry_points:
            unjudged.append((change, f"; it looks like {twins[0][0]}:{twins[0][1]}" if twins else ""))
    for change, likeness in unjudged if len(unjudged) > spare else ():
        yield (
            f"{change.path}: `{change.symbol}` is new, and the plan has no verdict on it{likeness}\n"
            f"add `- {{need: ..., use: NEW-OK, symbol: {change.path}:{change.symbol}}}` to `symbols` in {plan.path}"
        )


def promises(plan: StateFile) -> list[str]:
    return [verdict["symbol"].strip() for _, verdict in _verdicts(plan) if verdict["use"] in ("CONSUME", "EXTEND")]


# @story reuse-gate
def withdrawn(plan: StateFile, changes: Changes, promised: Sequence[str]) -> Iterator[str]:
    """A plan may change its mind about reusing something, but not in silence."""
    codebase = changes.codebase
    kept = [verdict.get("symbol", "").strip() for _, verdict in _verdicts(plan) if verdict["use"] != "NEW-OK"]
    named = {target for typed in kept if typed for target in targets(codebase, typed)}
    for typed in promised:
        found = [] if typed in kept else targets(codebase, typed)
        used = any(_uses(codebase, change, target) for change in changes.definitions for target in found)
        if found and not used and named.isdisjoint(found):
            yield (
                f"{plan.path}: the plan passed with a promise to reuse `{typed}`, and no longer names it\n"
                f"use it, or add `- {{need: ..., use: DIVERGENT, symbol: {typed}, why: ...}}` to `symbols`"
            )


def _is_go_package(codebase: Codebase, path: str, name: str) -> bool:
    clause = rf"(?m)^package {re.escape(name)}\b".encode()
    return path.endswith(".go") and bool(re.search(clause, codebase.sources.snapshot.read(path)))


def _reusable(found: Sequence[SymbolKey], changes: Changes) -> list[SymbolKey]:
    new = {(c.path, c.symbol) for c in changes.definitions if c.is_new and not changes.predates(c)}
    return [target for target in found if target not in new]


def _verdicts(plan: StateFile) -> Iterator[tuple[str, Mapping[str, str]]]:
    for number, verdict in enumerate(plan.data.get("symbols", ())):
        yield "{}:{}".format(*plan.place(f"symbols/{number}")), verdict


def _older(found: Sequence[SymbolKey], changes: Changes) -> list[SymbolKey]:
    new = {(change.path, change.symbol) for change in changes.definitions if change.is_new}
    return [target for target in found if target not in new]


def _is_part_of(change: Change, path: str, symbol: str) -> bool:
    return change.path == path and f"{change.symbol}.".startswith(f"{symbol}.")


def _uses(codebase: Codebase, change: Change, target: SymbolKey) -> bool:
    """Use is tracked between outermost definitions, so a method or a constant must also be named."""
    path, symbol = target
    if _is_part_of(change, path, symbol):
        return False
    facts = codebase.sources.facts(path)
    definition = next((d for d in facts.definitions if d.symbol == symbol), None)
    name = re.escape(symbol.rpartition(".")[2])
    if (
        definition
        and (definition.unit != symbol or definition.owner)
        and re.search(rf"(?:[.:>]|\b(?=\w+\()){name}\b", change.text)
    ):
        return True
    used = codebase.resolver.used_by(change.path, change.symbol)
    if definition:
        return (path, symbol) in used or (definition.required and (path, definition.unit) in used)
    return change.definition is not None and bool(re.search(rf"\b{name}\b", change.text))


def _is_small_and_private(change: Change) -> bool:
    definition, language = change.definition, language_of(change.path)
    assert definition and language
    head = change.text.split("\n")[definition.line - definition.first_line :][:1]
    declaration = "".join(head).partition(definition.name)[0]
    if definition.name.startswith("_") or _HIDDEN.search(declaration):
        private = not _EXPORTED.search(declaration)
    elif language.family == "go":
        private = definition.name[0].islower()
    else:
        private = language.family in ("javascript", "rust") and not _EXPORTED.search(declaration)
    return private and definition.last_line - definition.first_line < _SMALL_LINES
