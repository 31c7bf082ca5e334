# @story import-update

"""Finds the rules whose lines an earlier import divided in another way, so that none is imported twice."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from governance.importers.commands.jobs import Job
from governance.importers.commands.plan import Plan
from governance.importers.model import DraftRecord
from governance.importers.rule_headings import turns_meaning
from governance.records.headings import split_heading
from governance.records.imported import file_of
from governance.records.model import ROOT, Rule
from governance.util.words import words_of

_LIST_MARKER = re.compile(r"^\s*\d+[.)] ")


class Overlap(NamedTuple):
    """The records that hold lines of one draft."""

    rules: list[Rule]
    #: Whether they hold all of its lines, and mean the same by them.
    is_whole: bool


class Recut:
    """The rules that a job's files gave before, and that no draft is named after."""

    def __init__(self, plan: Plan, job: Job, drafts: Sequence[DraftRecord]) -> None:
        self._plan = plan
        self._drafts = [draft for draft in drafts if draft.kind == "rule"]
        lines_by_file = {source.name: set(_lines(source.text)) for source in job.sources if job.kind == "rules"}
        fingerprints = {draft.source.rpartition("#")[2] for draft in self._drafts}
        rules = [rule for rule in plan.state.records.rules if rule.workspace in (job.workspace, ROOT)]
        self._rules = [rule for rule in rules if _file(rule) in lines_by_file]
        self._named = {rule for rule in self._rules if rule.text("source").rpartition("#")[2] in fingerprints}
        #: The lines of each other rule that its file still has in full.
        self._standing = {
            rule: lines
            for rule in self._rules
            if rule not in self._named and (lines := _lines_within(rule, lines_by_file[_file(rule)]))
        }

    def overlaps(self) -> dict[str, Overlap]:
        """Return the records without a receipt that each draft shares its lines with, by the draft's source."""
        found = {}
        for draft in self._drafts:
            rules = [rule for rule in self._sharing(draft) if not self._plan.has_receipt(rule)]
            if rules:
                held = {line for rule in rules for line in self._standing[rule]}
                is_whole = _body(draft) <= held and all(_has_same_condition(rule, draft) for rule in rules)
                found[draft.source] = Overlap(rules, is_whole)
        return found

    def passed_over(self) -> set[Rule]:
        """Return the rules whose file still has them, in lines that no longer count as an instruction."""
        return set(self._standing) - {rule for draft in self._drafts for rule in self._sharing(draft)}

    def rewritten(self) -> list[Rule]:
        """Return the rules without a receipt that their file no longer has, unless `--move` seems to be the cause.

        It takes every binding rule out of a file, so a file that still has half of them was not moved.
        """
        unlisted = [rule for rule in self._rules if not self._plan.has_receipt(rule)]
        found = []
        for name in sorted({_file(rule) for rule in unlisted}):
            own = [rule for rule in unlisted if _file(rule) == name]
            missing = [rule for rule in own if rule not in self._named and rule not in self._standing]
            binding = [rule for rule in own if rule.strength == "rule"] or own
            if 2 * len(set(binding) & set(missing)) <= len(binding):
                found += missing
        return found

    def _sharing(self, draft: DraftRecord) -> list[Rule]:
        files = {origin.source for origin in draft.origins}
        body = _body(draft)
        nested = [rule for rule, lines in self._standing.items() if lines <= body or body <= lines]
        return [rule for rule in nested if _file(rule) in files]


def _file(rule: Rule) -> str:
    return file_of(rule.text("source"))


def _lines(text: str) -> list[str]:
    """Return the words of each line that has any."""
    return [words for line in text.split("\n") if (words := words_of(_LIST_MARKER.sub("", line)))]


def _body(draft: DraftRecord) -> set[str]:
    return set(_lines(draft.data["text"].removeprefix(draft.heading)))


def _lines_within(rule: Rule, written: set[str]) -> set[str]:
    """Return a rule's lines without its heading, or nothing unless all of them are among the written ones."""
    text = rule.text("text")
    colons = re.finditer(":", text.partition("\n")[0])
    for start in (0, *(colon.end() for colon in colons)):
        lines = set(_lines(text[start:]))
        if lines <= written:
            return lines
    return set()


def _has_same_condition(rule: Rule, draft: DraftRecord) -> bool:
    """Return whether each says all the headings with which the other negates its lines, or sets a condition on them."""
    for heading, text in ((draft.heading, rule.text("text")), (split_heading(rule)[0], draft.data["text"])):
        turning = [title for title in re.split(" [>/] |, ", heading) if turns_meaning(title)]
        if not all(words_of(title) in words_of(text) for title in turning):
            return False
    return True
