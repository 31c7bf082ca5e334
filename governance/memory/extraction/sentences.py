"""Splits a message into the sentences that its writer wrote."""

import re

from governance.util.words import one_line

_MAX_READ = 8000
_FENCED = re.compile(r'(```|~~~|""").*?(?:\1|\Z)', re.DOTALL)
_QUOTED = re.compile(r'"[^"]{25,}"|“[^”]{25,}”|«[^»]{25,}»|(?<!\w)\'[^\'\n]{25,}\'(?!\w)')
# Whatever follows such an opening was pasted, and nothing marks where it ends.
_PASTED = re.compile(
    r"(?:\b(?:says?|said|wrote|writes|reads|replied|suggest(?:s|ed)|told me|pasted?|quote|here(?:'s| is| are)|got this"
    r"|the following|this (?:is the|e-?mail|message|text|log|error|comment|review)|from (?:the|a|an|our|their) \w+)\b"
    r"[^.:\n]{0,60}:\s|^-{3,}).*",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_NOT_PROSE = re.compile(r"^(?: {4}|\t| *(?:>|\||\$ |#|//|\[?\d{4}-\d\d|[A-Z]\w*(?:Error|Warning):)).*", re.MULTILINE)
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|\d+[.)])\s+", re.MULTILINE)
_WRAPPED = re.compile(r"(?<=[^\n]{59}[\w,])\n(?=[a-z])")
_END = re.compile(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<=[.!?])\s+|\n+")


def own_sentences(prompt: str) -> list[str]:
    """Return a prompt's sentences, without code, logs, tables, and what the user quoted or pasted."""
    text = _PASTED.sub("", _QUOTED.sub("\0", _FENCED.sub("\n", prompt)))
    text = _NOT_PROSE.sub("", text).replace("**", "").replace("’", "'")
    pieces = _END.split(_BULLET.sub("\n", _WRAPPED.sub(" ", text)))
    return [one_line(piece) for piece in pieces if piece.strip() and "\0" not in piece]


def opening(text: str) -> str:
    """Return as much of a message as is read, cut where no secret can be cut in two."""
    if len(text) <= _MAX_READ:
        return text
    return text[: max(text.rfind("\n", 0, _MAX_READ), text.rfind(". ", 0, _MAX_READ)) + 1]
