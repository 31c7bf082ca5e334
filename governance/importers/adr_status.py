"""Reads an ADR's status, and which records it supersedes or is superseded by."""

import posixpath
import re
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import unquote

from governance.importers.adr_translation import relations_in_english, status_in_english
from governance.importers.markdown import blocks, plain
from governance.records.imported import file_of
from governance.util.words import one_line, words_of

_REPLACED = r"super[sc]ee?ded|replaced|overridden|obsoleted"
_REPLACES = r"super[sc]ee?des|replaces|overrides|obsoletes"
_LINK = r"\[[^\]]*\]\([^)]*\)"
_SUPERSEDE = re.compile("super[sc]", re.I)
_PARTLY = re.compile(
    r"\b(?:partly|partially|in part|parts? of|mostly|largely|portions?|sections?)\b|§|第[\d 、,]+[节節章条項]|仅|のみ",
    re.I,
)
#: Words of a status that may stand before a deprecation of the record itself.
_LEAD_IN = r"(?:(?:accepted|approved|deprecated|status|and|but|now|then|later|since|on|partly|partially|\d+) )*"
_NOT_YET = re.compile(r"\b(?:not|never|be)\s+(?:yet\s+)?\W*$", re.I)
_CLAIM = re.compile(rf"\b(?:(?P<passive>(?:{_REPLACED}|deprecated)[\s*_-]+by)|{_REPLACES})\b", re.I)
_ABOUT_ITSELF = re.compile(r"\W*(?:!\w+\W+)?(?:this (?:adr|decision|record)(?: is| was| has been| now)*\W*)?", re.I)
_TARGET = re.compile(
    r"(?:[\s:*_,&\"'\[]|(?:and|the|l|la|el|a|o|die|das|den)\b)*?"
    r"(?:\[(?P<label>[^\]]*)\]\(<?(?P<link>[^)#>]*)[^)]*\)"
    r"|(?P<file>[\w./-]+\.md)\b|\[?(?:decision|[a-z]{1,4}(?=-\d)|adr)?[ #_-]*(?P<number>\d+)(?![\da-z]|-\d)\]?)",
    re.I,
)
_DEPRECATED = rf"{_REPLACED}|deprecated|obsolete|retired|reverted|reversed|revoked|outdated"
_STATUSES = (
    ("rejected", r"rejected|declined|refused|withdrawn|abandoned|cancell?ed|dropped|not (?:accepted|approved|adopted)"),
    ("proposed", r"(?:not yet|to be|awaiting|never) (?:accepted|approved|decided|adopted)|not decided"),
    (
        "active",
        r"accepted|approved|adopted|active|decided|agreed|final|done|locked"
        r"|resolved|trial(?:ing)?|amended|(?<!not )implemented",
    ),
    (
        "proposed",
        r"proposed|proposal|draft|pending|open|review|discussion|wip|not implemented|in progress|on hold|deferred",
    ),
)
_KNOWN = "|".join([_DEPRECATED, *(words for _status, words in _STATUSES)])
_STATUS_WORD = rf"(?:[已本] ?)?(?:{_KNOWN})(?: ?(?:済み?|中|됨|함))?"
_SERIES = re.compile(r"^(?!ADR)[A-Z]{2,5}-(?=\d{3})")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_REMARK = re.compile(r"\([^()]*\)")
_TICKED = re.compile(r"\[[xX]\]|☑")
_STRUCK = re.compile(r"~~.*?~~")
#: An item that is struck out, with a remark about it in brackets.
_STRUCK_ITEM = re.compile(r"(?m)^\s*[-*+] ~~.*~~\s*[(（].*[)）]\s*$")
_NOTHING = re.compile(r"[\s*_]*:[\s*_(]*(?:none|n/a|[-\u2013\u2014]|)[\s*_.)]*$", re.I)
_CLAUSE_END = re.compile(r"[(;,:。、\u2013\u2014]|\. | - ")


class StatusClaim(NamedTuple):
    #: True for "superseded by", and False for "supersedes".
    passive: bool
    #: The source of the other record, if it is known.
    target: str | None
    text: str


def status_of(text: str) -> str | None:
    """Return the status that a text names, or None if its words are unknown or it offers a choice.

    The first line that names one decides, unless each has a date. Then the latest does.
    """
    first, _, rest = _ticked(text).partition("\n")
    lines = [_current(line) for line in (first, *_STRUCK_ITEM.sub("", rest).split("\n"))]
    lines = [line for line in lines if words_of(line)]
    if any(re.fullmatch(_DEPRECATED, words_of(line)) for line in lines):
        return "deprecated"
    # Below the first line, a status word in the middle of a remark is about something else.
    stating = [line for line in lines if _status_in(line) and (line is lines[0] or _opens_with_status(line))]
    if stating and all(_DAY.search(line) for line in stating):
        stating = sorted(stating, key=lambda line: _DAY.findall(line)[0])[-1:]
    if stating:
        return None if _offers_choice(stating[0]) else _status_in(stating[0])
    if not text.strip() or (lines and re.match(rf"{_REPLACES}|amends", words_of(lines[0]))):
        return "active"
    return None


def is_only_status(text: str) -> bool:
    """Return whether a text names a status, and says nothing else."""
    return bool(re.fullmatch(_STATUS_WORD, words_of(_current(text))))


def _opens_with_status(line: str) -> bool:
    return bool(re.match(rf"{_LEAD_IN}{_STATUS_WORD}\b", words_of(line)))


def _ticked(text: str) -> str:
    """Return the ticked lines of a list of boxes, or any other text whole."""
    ticked = [line for line in text.split("\n") if _TICKED.search(line)]
    return "\n".join(ticked) or re.sub(r"(?m)^\W*\[ \].*", "?", text)


def _current(line: str) -> str:
    """Return one line of a status in plain English, without what is struck out, passed over or past."""
    line = _STRUCK.sub("", line)
    if "|" in line and (picked := re.search(r"\*\*([^*|]+)\*\*", line)):
        line = picked[1]
    # A link's text names another record, unless it is all that the line says, as in a badge.
    if words_of(re.sub(_LINK, "", line)) or not re.fullmatch(r"\W*\[\W*(?:status\W+)?[^\W\d]+\].*", line, re.I):
        line = re.sub(_LINK, " 000 ", line)
    line = status_in_english(plain(line))
    steps = re.split(r"→|->|=>|⇒", _CLAUSE_END.split(_REMARK.sub("", line))[0])
    return steps[-1] if len(steps) > 1 and _status_in(steps[-1]) else line


def _offers_choice(line: str) -> bool:
    """Return whether a line is a template's `Proposed | Accepted | Rejected`."""
    choices = [_status_in(choice) for choice in re.split(r"[|/]", line) if len(choice.split()) <= 3]
    return len(set(choices) - {None}) > 1


def _status_in(line: str) -> str | None:
    """Return the first status in a line. Deprecation overrides `active`, unless a remark mentions it in passing."""
    # What follows a verb such as "supersedes" is about another record.
    words = re.split(rf"\b(?:{_REPLACES}|amends)\b", words_of(_REMARK.sub(_unless_status, line)))[0]
    mentions = []
    for status, pattern in _STATUSES:
        if match := re.search(rf"\b(?:{pattern})\b", words):
            mentions.append((match.start(), status))
    _position, first = min(mentions, default=(0, None))
    deprecation = re.search(rf"\b(?:{_DEPRECATED})\b", words)
    if not deprecation or _NOT_YET.search(words[: deprecation.start()]):
        return first
    if first is None or (first == "active" and _is_about_itself(line)):
        return "active" if _PARTLY.search(line) else "deprecated"
    return first


def _unless_status(remark: re.Match[str]) -> str:
    """Return a remark in brackets only if it opens with a status, as a translation does."""
    return remark[0] if _opens_with_status(remark[0]) else " "


def _is_about_itself(line: str) -> bool:
    """Return whether a clause of the line opens with a deprecation, as `since superseded` does."""
    opening = rf"{_LEAD_IN}(?:{_DEPRECATED})\b"
    return any(re.match(opening, words_of(clause)) for clause in _CLAUSE_END.split(line))


def claims(status: str, body: str, source: str, others: Collection[str]) -> list[StatusClaim]:
    """Return the claims that a whole record supersedes another, or is superseded.

    Outside the status, only a sentence about this record that names another counts. What is struck out is withdrawn.
    """
    found = []
    for text, in_status in ((_ticked(status), True), (body, False)):
        for block in blocks(_STRUCK.sub("", text)):
            if block.kind in ("fence", "code_block", "html_block"):
                continue
            for sentence in re.split(r"(?<=[a-z)*][.;])\s+|\n(?=\W*[A-Z][a-z])", block.bare):
                found += _claims_in(one_line(sentence), in_status, source, others)
    return list(dict.fromkeys(found))


def _claims_in(sentence: str, in_status: bool, source: str, others: Collection[str]) -> list[StatusClaim]:
    """Return the claims in one sentence. A partial supersession is not a claim."""
    found = []
    written, sentence = sentence, relations_in_english(sentence)
    if _PARTLY.search(re.sub(_LINK, "", sentence)):
        return []
    for verb in _CLAIM.finditer(sentence):
        before, position = sentence[: verb.start()], verb.end()
        clause = _CLAUSE_END.split(status_in_english(before))[-1]
        follows_status = in_status and re.fullmatch(_LEAD_IN, f"{words_of(clause)} ".lstrip())
        # "Its format is superseded by ..." is about a part. A record that supersedes may say so in any words.
        is_about_itself = _ABOUT_ITSELF.fullmatch(before) or follows_status or (in_status and not verb["passive"])
        if _NOT_YET.search(before) or not is_about_itself:
            continue
        targets = []
        while named := _TARGET.match(sentence, position):
            targets.append(_resolve(named, source, others))
            position = named.end()
        if not in_status and re.match(r"[\s*_]*\d", sentence[verb.end() :]) and not _SUPERSEDE.match(verb[0]):
            continue  # "replaces 2 servers"
        if _NOTHING.match(sentence, verb.end()):
            continue
        known: list[str | None] = [target for target in targets if target]
        if in_status or (targets and _SUPERSEDE.match(verb[0])):
            known = known or [None]
        found += [StatusClaim(passive=bool(verb["passive"]), target=target, text=written) for target in known]
    return found


def _resolve(named: re.Match[str], source: str, others: Collection[str]) -> str | None:
    """Return the file that a link names or, failing that, the only record of the same folder with that number."""
    folder = posixpath.dirname(source)
    if file_of(source) != source and (digits := re.search(r"\d+", named["number"] or named["label"] or "")):
        entries = [other for other in others if file_of(other) == file_of(source) and other != source]
        return next((entry for entry in entries if number_of(entry) == number_of(digits[0])), None)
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
    if series := re.search(r"\b[A-Z]{2,5}-(?=\d)", named[0]):
        # Each of archgate's series, such as `BE-001` and `FE-001`, counts for itself.
        same = [other for other in same if _series_of(other) in ("", series[0])]
    return same[0] if number and len(same) == 1 and same[0] != source else None


def _series_of(path: str) -> str:
    found = _SERIES.match(posixpath.basename(path))
    return found[0] if found else ""


def number_of(path: str) -> str:
    """Return the number that opens a file's name, or that a log's entry has. It is empty if there is none."""
    found = re.search(r"#(?:[a-z]+-)?0*(\d+)$", path)
    found = found or re.match(r"(?:adr)?[ _-]*0*(\d+)", _SERIES.sub("", posixpath.basename(path)), re.I)
    return found[1] if found else ""
