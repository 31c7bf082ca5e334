"""Splits Markdown into blocks, sentences and clauses."""

import re

from governance.util.markdown import without_fenced_code
from governance.util.words import one_line

_LINK = re.compile(r"\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])")
_LIST_MARK = re.compile(r"^\s*(?:(?:[-*+>]|\d+[.)])\s+)?(?:\[.\]\s*)?")
_BLOCK_END = re.compile(r"\n(?=\s*(?:\n|[-*+|#]|\d+[.)]\s|[A-Z]))")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?]\s+|。")
#: An aside between two dashes, or one in brackets that has clauses of its own.
_PARENTHESIS = re.compile(r"—[^—]{1,60}—|\s\([^()]*;[^()]*\)")
#: A label says how much a sentence matters, or numbers it, and does not say what to do.
_LABEL = re.compile(
    r"(?i)^(?:\W*(?:chosen option|option \w|(?:\w+ )?(?:rule|principle)|critical|important|note|warning|yes"
    r"|(?:do not|never)(?=: (?:do not|don't|never|no)\b))\s*[:—,]\s*)+"
)
#: What follows gives the reason, and is not what is asked.
_REASON = re.compile(
    r"(?i),?\s(?:because|since|so that|as it|as they|as (?:\w+ ){1,3}(?:will|does)|which|whose|otherwise|even"
    r"|(?<=, )ever)(?:\s[^;—]*|$)"
)
OPENING_CONDITION = re.compile(
    r"(?i)(?:[\w ]{1,30}: )?(?:if|when|whenever|unless|before|after)\b(?:[^,:(`—]|\([^)]*\)|`[^`]*`)*(?:[,:—]|$)"
    r"|[^`→]{1,40}→(?= )"  # "Lint errors → run the linter"
)
_NEW_START = r"(?:do\snot|don't|never|avoid|always|prefer|use|keep)\s"
_CLAUSE_END = re.compile(
    rf"""(?ix) ;\s | ,?\sbut\s | ,\sso\s
    | (?:—\s?|\s[-–]\s) (?!\s?(?:never|not)\s(?:the|an?|by|in|on|via|with|from|through)\s)
    | ,\s(?=(?:do\snot|don't)\s\S+\s\S)
    | \sand\s(?=(?:(?:must|should|do)\snot|don't|never|avoid|stay|steer|remove|drop)\s)
    | (?:,\sand|,|\sand)\s(?={_NEW_START}\S+\s+\S+\s+\S)
    | ,\s(?:and\s)?(?=(?!not\s|never\s)\S+\sfor\s)  # "snake_case for functions, PascalCase for classes"
    """
)


def blocks_of(text: str) -> list[str]:
    """Return the paragraphs and list items of some Markdown, without its emphasis, link targets and blocks of code."""
    plain = _LINK.sub(r"\1", without_fenced_code(text)).replace("**", "").replace("’", "'")
    return [one_line(_LIST_MARK.sub("", block)) for block in _BLOCK_END.split(plain) if re.search(r"\w", block)]


def sentences_of(block: str) -> list[str]:
    return [sentence.removesuffix(".") for sentence in _SENTENCE_END.split(block) if re.search(r"\w", sentence)]


def clauses_of(sentence: str) -> list[str]:
    """Return the parts of a sentence that could each stand alone, without its label and its reasons."""
    plain = _REASON.sub("", _LABEL.sub("", _PARENTHESIS.sub("", sentence)))
    condition = OPENING_CONDITION.match(plain)
    start = condition.end() if condition else 0
    first, *others = _CLAUSE_END.split(plain[start:])
    clauses = (clause.strip(' "') for clause in (plain[:start] + first, *others))
    return [clause for clause in clauses if re.search(r"\w", clause) and clause.lower() != "no exceptions"]
