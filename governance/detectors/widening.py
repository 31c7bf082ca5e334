"""Tells a detector that was made to match more from one that was lost or narrowed."""

import re

from governance.detectors.examples import plan_for
from governance.detectors.model import Detector
from governance.records.model import Decision, Rule

_GROUP = re.compile(r"\((?:\?:)?(?P<choices>[^()]*\|[^()]*)\)(?![?*+{])")


def lost_detectors(old: Decision | Rule, new: Decision | Rule) -> list[Detector]:
    """Return the detectors of a record's old version that none of its new version's stands for."""
    successors = _detectors(new)
    return [item for item in _detectors(old) if not any(_covers(successor, item) for successor in successors)]


def _detectors(record: Decision | Rule) -> list[Detector]:
    return [Detector(record, position) for position in range(len(record.data.get("detect", ())))]


def _covers(new: Detector, old: Detector) -> bool:
    """Return whether a detector is the old one, or shows by its text or by its examples that it matches more."""
    if new.language and new.language != old.language:
        return False
    if (new.pattern, new.regex) == (old.pattern, old.regex):
        return True
    if new.regex and old.regex and _is_wider(new.regex, old.regex):
        return True
    return bool(old.bad) and _catches(new, old.bad) and not _catches(old, new.bad)


def _is_wider(new: str, old: str) -> bool:
    """Return whether each choice of the old regex is a choice of the new one, or ends or begins with one."""
    choices = _choices(new)
    return all(any(_is_part(choice, wanted) for choice in choices) for wanted in _choices(old))


def _is_part(part: str, whole: str) -> bool:
    # A look-ahead or a repeat changes its meaning with what stands beside it.
    is_plain = not re.search(r"\(\?|[*+?{]", whole)
    return part == whole or (is_plain and (whole.startswith(part) or whole.endswith(part)))


def _choices(regex: str) -> list[str]:
    """Return a regex's alternatives. Its first group that holds any is written out."""
    group = _GROUP.search(regex)
    if not group:
        return regex.split("|")
    return [regex[: group.start()] + choice + regex[group.end() :] for choice in group["choices"].split("|")]


def _catches(detector: Detector, examples: tuple[str, ...]) -> bool:
    return not plan_for(detector.with_examples(examples)).fault
