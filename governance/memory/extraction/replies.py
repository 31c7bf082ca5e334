"""Finds locations and answers in the agent's replies and searches."""

import re
from collections.abc import Sequence

from governance.memory.extraction.sentences import MAX_SENTENCE_LENGTH

_MAX_ANSWER_SENTENCES = 3
_PATH = re.compile(r"(?<![\w/.:-])(?:[\w.@\[\]-]*/)*[\w.-]+")
_JOINT = re.compile(r"[./]\w")
_LOCATES = re.compile(
    r"\b(?:(?:is|are|'s|gets?) (?:all |only )?(?:(?!added|updated|changed|fixed|created|used)\w+ed "
    r"|set |kept |built |found )?"
    r"(?:by \S+ )?(?:in|at|under|inside)|(?:lives?|resides?|happens?"
    r"|sits?|defined|implemented|located) (?:in|at|under))"
    r" (?:the )?(?:file )?[`\[]*[\w./-]*[./]\w|\.\w+`? (?:defines|contains|holds|implements|handles)\b",
    re.IGNORECASE,
)
_FILE = r"[`\[]*[\w./-]+\.[a-z]\w*(?::\d+)?[`\]]*(?:\([\w./:#-]+\))?"
#: A file as a sentence's subject, as the home of a name, or as an entry of a list.
_DESCRIBES = re.compile(
    rf"^(?:The (?:file |module )?)?{_FILE}(?: file| module)? (?:[—–-] \w|is (?:where|responsible|the)\b"
    rf"|(?!was|is|\w*(?:pass|fail|need|look|exist|work|break|lack|miss|compile)e?s\b)[a-z]+s\b)|^{_FILE}: \w+ \w"
    rf"|^[\w /`()-]{{3,60}}(?::| [—–→-]) {_FILE}\.?$"
    rf"|^(?:The )?`\w[\w.()]*`(?: \w+)? (?:in {_FILE}|\({_FILE}\)) [a-z]+s\b"
    rf"|\b(?:is|are|'s|'re) (?:\w+ed |sent |set up |done |read |written )?(?:by|in|from|with) (?:the )?`\w[\w.()]*`"
    rf"(?: \w+)?,? (?:in |\(){_FILE}|\b(?:is|are) (?:sent|set up|done|read|written|handled) (?:by|in|from) {_FILE}"
    rf"|\b(?:can|you'll) find .{{3,80}} in {_FILE}|^(?:I )?[Ff]ound (?!it\b|\d).{{3,80}} in {_FILE}"
)
_WORK_DONE = re.compile(r"(?i)^(?:\w+ed|wrote|ran|new|see|next|todo|note|error|warning|file|output|run)\b")
_UNSURE = re.compile(
    r"\?|\b(?:might|maybe|probably|perhaps|likely|seems?|appears?|should be|could|would|not sure|I think|I guess|let me"
    r"|let's|I'll|I will|I need|can't|cannot|unable|couldn't|don't (?:know|see)|didn't find|sorry)\b",
    re.IGNORECASE,
)
_OF_THE_MOMENT = re.compile(
    r"\b(?:not|isn't|no longer|now|I've|I have|bug|issue|problem|errors? (?:is|are) in|failure|fix|changes?)\b"
    r"|^(?:it|this|that|they|these)\b(?! \w+ (?:is|are))",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"(?:where|what|which|how|why|when|who)\b|(?:does|do|is|are)\b.*\?$", re.IGNORECASE)
_ABOUT_THE_CONVERSATION = re.compile(r"\b(?:you|your|it|that|these|those|about|status|left|next|wrong|failing)\b", re.I)
_WHERE = re.compile(r"\b(?:where|which (?:file|module)|what file|find|locate)\b", re.IGNORECASE)
#: A line of grep's output.
HIT = re.compile(r"^([^\s:]{1,300}):(?:\d+:)?(.*)$", re.MULTILINE)
DEFINITION = re.compile(
    r"\s*(?:(?:export|default|pub|public|async|static) )*(?:def|class|function|func|fn|struct|interface) (\w{4,})"
)


def may_name_a_file(text: str) -> bool:
    return "file" in text or bool(_JOINT.search(text))


def paths_in(sentence: str) -> list[str]:
    words = (word.rstrip(".") for word in _PATH.findall(sentence))
    return [word for word in dict.fromkeys(words) if re.search(r"\w[./]\w|file$", word)]


def names_in(sentence: str) -> list[str]:
    """Return the identifiers that a sentence sets as code."""
    return re.findall(r"`([A-Za-z_]\w{2,})(?:\(\))?`", sentence)


def is_sure(sentence: str) -> bool:
    return len(sentence) <= MAX_SENTENCE_LENGTH and not _UNSURE.search(sentence)


def locates(sentence: str) -> bool:
    if not may_name_a_file(sentence) or not is_sure(sentence) or _OF_THE_MOMENT.search(sentence):
        return False
    return bool(_LOCATES.search(sentence) or (_DESCRIBES.search(sentence) and not _WORK_DONE.match(sentence)))


def asks_where(question: str) -> bool:
    return bool(_WHERE.search(question))


def question_in(prompt: Sequence[str]) -> str:
    """Return the one question of a short prompt if it is about the project, or else an empty string."""
    asked = [sentence for sentence in prompt if _QUESTION.match(sentence)]
    if len(asked) != 1 or len(prompt) > 3 or not 3 <= len(asked[0].split()) <= 25:
        return ""
    return "" if _ABOUT_THE_CONVERSATION.search(asked[0]) else asked[0]


def answer_in(reply: Sequence[str]) -> str:
    """Return a reply's first sentences, unless they hedge or only announce a list."""
    answer = ""
    for sentence in reply[:_MAX_ANSWER_SENTENCES]:
        longer = f"{answer} {sentence}".strip()
        if not is_sure(longer) or sentence.endswith(":"):
            break
        answer = longer
    return answer if len(answer.split()) >= 3 or paths_in(answer) else ""
