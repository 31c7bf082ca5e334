"""Reads an ADR's status, and which records it supersedes or is superseded by."""

import posixpath
import re
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import unquote

from governance.importers.markdown import blocks, plain
from governance.util.words import one_line, words_of

_REPLACED = r"super[sc]ee?ded|replaced|overridden|obsoleted"
_REPLACES = r"super[sc]ee?des|replaces|overrides|obsoletes"
_LINK = r"\[[^\]]*\]\([^)]*\)"
_SUPERSEDE = re.compile("super[sc]", re.I)
_PARTLY = re.compile(r"\b(?:partly|partially|in part|parts? of|mostly|largely)\b", re.I)
_NOT_YET = re.compile(r"\b(?:not|never|be)\s+(?:yet\s+)?\W*$", re.I)
_CLAIM = re.compile(rf"\b(?:(?P<passive>(?:{_REPLACED}|deprecated)[\s*_-]+by)|{_REPLACES})\b", re.I)
_ABOUT_ITSELF = re.compile(r"\W*(?:!\w+\W+)?(?:this (?:adr|decision|record)(?: is| was| has been| now)*\W*)?", re.I)
_TARGET = re.compile(
    r"(?:[\s:*_,&\"'\[]|and\b|the\b)*?"
    r"(?:\[(?P<label>[^\]]*)\]\(<?(?P<link>[^)#>]*)[^)]*\)"
    r"|(?P<file>[\w./-]+\.md)\b|\[?(?:adr|decision)?[ #_-]*(?P<number>\d+)\b\]?)",
    re.I,
)
_DEPRECATED = rf"{_REPLACED}|deprecated|obsolete|retired|reverted|outdated"
_STATUSES = (
    ("rejected", r"rejected|declined|refused|withdrawn|abandoned|not accepted|not approved"),
    ("proposed", r"not yet (?:accepted|approved)"),
    ("active", r"accepted|approved|adopted|active|decided|agreed|final|done|amended|(?<!not )implemented"),
    (
        "proposed",
        r"proposed|proposal|draft|pending|open|review|discussion|wip|not implemented|in progress|on hold|deferred",
    ),
)


class StatusClaim(NamedTuple):
    #: True for "superseded by", and False for "supersedes".
    passive: bool
    #: The source of the other record, if it is known.
    target: str | None
    text: str


def status_of(text: str) -> str | None:
    """Return the status that a text names, or None if its words are unknown. The first line that names one decides."""
    lines = [words_of(plain(re.sub(rf"{_LINK}|~~.*?~~", "", line))) for line in text.split("\n")]
    lines = [line for line in lines if line]
    if any(re.fullmatch(_DEPRECATED, line) for line in lines):
        return "deprecated"
    for line in lines:
        if status := _status_in(line):
            return status
    if not lines or re.match(rf"{_REPLACES}|amends", lines[0]):
        return "active"
    return None


def _status_in(line: str) -> str | None:
    """Return the first status in a line. Deprecation overrides `active`, wherever it stands."""
    # What follows a verb such as "supersedes" is about another record.
    line = re.split(rf"\b(?:{_REPLACES}|amends)\b", line)[0]
    mentions = []
    for status, words in _STATUSES:
        if match := re.search(rf"\b(?:{words})\b", line):
            mentions.append((match.start(), status))
    _position, first = min(mentions, default=(0, None))
    deprecation = re.search(rf"\b(?:{_DEPRECATED})\b", line)
    is_deprecated = deprecation and not _NOT_YET.search(line[: deprecation.start()])
    if is_deprecated and first in (None, "active"):
        return "active" if _PARTLY.search(line) else "deprecated"
    return first


def claims(status: str, body: str, source: str, others: Collection[str]) -> list[StatusClaim]:
    """Return the claims that a whole record supersedes another, or is superseded.

    Outside the status, only a sentence about this record that names another counts.
    """
    found = []
    for text, in_status in ((status, True), (body, False)):
        for block in blocks(text):
            if block.kind in ("fence", "code_block", "html_block"):
                continue
            for sentence in re.split(r"(?<=[a-z)*][.;])\s+|\n(?=\W*[A-Z][a-z])", block.bare):
                found += _claims_in(one_line(sentence), in_status, source, others)
    return found


def _claims_in(sentence: str, in_status: bool, source: str, others: Collection[str]) -> list[StatusClaim]:
    """Return the claims in one sentence. A partial supersession is not a claim."""
    found = []
    if _PARTLY.search(re.sub(_LINK, "", sentence)):
        return []
    for verb in _CLAIM.finditer(sentence):
        before, position = sentence[: verb.start()], verb.end()
        if _NOT_YET.search(before) or not (in_status or _ABOUT_ITSELF.fullmatch(before)):
            continue
        targets = []
        while named := _TARGET.match(sentence, position):
            targets.append(_resolve(named, source, others))
            position = named.end()
        if not in_status and re.match(r"[\s*_]*\d", sentence[verb.end() :]) and not _SUPERSEDE.match(verb[0]):
            continue  # "replaces 2 servers"
        known: list[str | None] = [target for target in targets if target]
        if in_status or (targets and _SUPERSEDE.match(verb[0])):
            known = known or [None]
        found += [StatusClaim(passive=bool(verb["passive"]), target=target, text=sentence) for target in known]
    return found


def _resolve(named: re.Match[str], source: str, others: Collection[str]) -> str | None:
    """Return the file that a link names or, failing that, the only record of the same folder with that number."""
    folder = posixpath.dirname(source)
    link = unquote(named["link"] or named["file"] or "").strip()
    if "://" in link:
        return None
    if link:
        for path in (link, f"{link}.md", posixpath.basename(link)):
            full = posixpath.normpath(posixpath.join(folder, path))
            if full in others:
                return full if full != source else None
    number = number_of(named["number"] or link or named["label"] or "")
    same = [other for other in others if posixpath.dirname(other) == folder and number_of(other) == number]
    return same[0] if number and len(same) == 1 and same[0] != source else None


def number_of(path: str) -> str:
    found = re.match(r"(?:adr)?[ _-]*0*(\d+)", posixpath.basename(path), re.I)
    return found[1] if found else ""
