"""Removes secrets from text, before it is stored or sent to a model."""

import math
import re
from collections import Counter

REMOVED = "[secret]"

_NAME = (
    r"(?:pass(?:word|wd|phrase)|(?<![a-z])pass|pwd|secret|token|credentials?|(?<![a-z])auth"
    r"|[_-]key|(?:api|access|secret|private)key)"
)
_VALUE = r"""(?P<secret>"[^"\n]*"|'[^'\n]*'|[^\s"'`]+)"""
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        r"(?s)(?P<secret>-----BEGIN [A-Z0-9 ]+-----.*?(?:-----END [A-Z0-9 ]+-----|\Z))",
        r"\b(?P<secret>eyJ[\w-]{6,}\.[\w-]{4,}(?:\.[\w-]*)?)",
        r"\b(?P<secret>(?:A[KS]IA[A-Z0-9]{12,}|(?:gh[pousr]|github_pat|[spr]k_(?:live|test)|whsec|dop_v1|shpat)_\w{8,}"
        r"|(?:npm|hf)_[A-Za-z0-9]{20,}|(?:sk|glpat|xox[a-z]|xapp)-[\w-]{10,}|pypi-Ag[\w-]{20,}|AIza[\w-]{20,}"
        r"|ya29\.[\w.-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}))",
        r"://[^\s/:@]*:(?P<secret>(?!\d+/)[^\s`]{1,200})@",
        r"https?://(?P<secret>[^\s/:@]{12,})@",
        r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/(?P<secret>[\w/-]+)",
        r"(?i)[?&](?:key|sig|signature|code|x-amz-signature)=(?P<secret>[^\s&\"'`]+)",
        r"(?i)\b(?:authorization|cookie)[\"']?[:=] *[\"']?(?P<secret>[^\n\"'`]+)",
        r"(?i)\bbearer +(?P<secret>(?=[\w.~+/-]*[\d_-])[\w.~+/=-]{6,})",
        rf"(?i){_NAME}(?:[_-](?:id|base|value|prod|\d+))?\\?[\"']?[ \t]*(?::(?!:)|=>?)[ \t]*\\?{_VALUE}",
        rf"(?i)(?<!\S)--?(?:[\w-]{{0,30}}{_NAME}|key)[ \t]+(?!-){_VALUE}",
        rf"\b(?:curl|wget|http)\b[^\n]{{0,300}}? (?:-u|--user|-a)[ =]?[\"']?[^\s:]+:{_VALUE}",
        rf"\b(?:mysql\w*|mariadb|sshpass|mongo\w*|login|sqlcmd)\b[^\n]{{0,200}}? -[pP] ?{_VALUE}",
        rf"\bredis-cli\b[^\n]{{0,200}}? -a {_VALUE}",
        rf"(?i)\bidentified by {_VALUE}",
        r"(?i)\b(?:password|passphrase|passcode)(?: (?:for|of|to|on)(?: \S+){1,4}?)? (?:is|was)(?: now)?:? `?"
        rf"(?!(?:in|not|set|read|stored|hashed|checked|required|wrong|missing|a|the)\b){_VALUE}",
        r"(?i)\b(?:password|passphrase|secret|token|api key)(?: is| was| to)?:? [`\"']?"
        r"(?P<secret>(?=[^\s`\"']*[\d!@#$%])[^\s`\"']{6,})",
    )
]
#: Each pattern needs one of these, in lower case. Most prose has none.
_HINT = re.compile(r"[:=/_-]|eyj|akia|asia|aiza|ya29|sg\.|bearer|identified|pass|secret|token|api key")
_REFERENCE = re.compile(r"""["']?(?:\$\{?[A-Z_]+\}?|\[secret\][.,;]?)["']?""")
_LONG_WORD = re.compile(r"[A-Za-z0-9+/_=-]{20,}")
_WORDS = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{4,}(?![a-z])")


def scrub(text: str) -> str:
    """Return the text with each secret replaced by `REMOVED`."""
    if not text.isascii() or _HINT.search(text.lower()):
        for pattern in _PATTERNS:
            text = pattern.sub(_without_secret, text)
    return _LONG_WORD.sub(lambda match: REMOVED if _is_random(match[0]) else match[0], text)


def _without_secret(match: re.Match[str]) -> str:
    if _REFERENCE.fullmatch(match["secret"]):
        return match[0]
    start, end = match.span("secret")
    return match.string[match.start() : start] + REMOVED + match.string[end : match.end()]


def _is_random(word: str) -> bool:
    """Return whether a long word looks like a key. Names and paths are mostly made of words, and keys are not."""
    if re.search(r"[0-9a-fA-F]{24}|[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-", word):
        return True
    parts = [part for part in re.split(r"[/_=+-]", word) if len(part) >= 20]
    mixed = all(re.search(kind, word) for kind in ("[a-z]", "[A-Z]"))
    return any(_looks_random(part, 0.62) for part in parts) or (mixed and _looks_random(word, 0.45))


def _looks_random(word: str, max_word_share: float) -> bool:
    entropy = -sum(count / len(word) * math.log2(count / len(word)) for count in Counter(word).values())
    letters = re.sub(r"[/_=+-]", "", word)
    in_words = sum(len(run) for run in _WORDS.findall(word) if re.search("[aeiouyAEIOUY]", run))
    changes = len(re.findall(r"[a-z][A-Z0-9]|[0-9][A-Za-z]|[A-Z][0-9]", word))
    return entropy > 3.4 and changes >= 4 and in_words < max_word_share * len(letters)
