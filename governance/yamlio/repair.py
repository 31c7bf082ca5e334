"""Repairs the YAML syntax errors that have one reading, and names the cause of the others."""

import re
from typing import NamedTuple

#: Problems that the tree builder finds, beside those of the parser.
ALIAS, TAG = "unknown alias", "unknown tag"
TAB_INDENT = re.compile(r"^(?: *- *| *)\t", re.MULTILINE)

_QUOTE = "put the whole text in quotes, or on the lines below a `|`"
_LINE = re.compile(r"(?P<lead> *(?:- +)*)(?P<key>\w[\w -]*:[ \t]+)?(?P<rest>.*)")
_TIGHT_KEY = re.compile(r" *(?:- +)*[A-Za-z][\w-]*:(?=[^\s/:])")
_COMMENT = re.compile(r"[ \t]#")
_BARE_ALIAS = re.compile(r"\*[\w-]+")
_FLOW_ITEM = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|(?<=[\[,])( *)([*!@][^\s,\[\]{}]*)(?= *(?:[,\]]|$))""")
_ODD_SPACES = re.compile("^[ \xa0\ufeff-]*(?:\\w+:\xa0)?", re.MULTILINE)


class ParserStop(Exception):
    """The parser stopped at `index`, while reading something that began at `began`."""

    def __init__(self, problem: str, index: int, *, began: int | None = None, context: str = "") -> None:
        self.problem = problem
        self.index = index
        self.began = index if began is None else began
        self.context = context


class SyntaxFault(NamedTuple):
    #: The index in the source to point at.
    at: int
    message: str
    help: str
    is_about_tabs: bool = False


def plain_spaces(source: str) -> str:
    """Undo what pasting from a web page, or joining two files, leaves at the start of a line."""
    if "\xa0" not in source and "\ufeff" not in source:
        return source
    return _ODD_SPACES.sub(lambda match: match.group().replace("\xa0", " ").replace("\ufeff", ""), source)


def expand_tabs(source: str, width: int) -> str:
    return re.sub(r"(?m)^[ \t]*(?:-[ \t]+)?", lambda match: match.group().expandtabs(width), source)


def repair_line(source: str, stop: ParserStop) -> str | None:
    """Return the source with the line that stopped the parser repaired. None unless it can mean only one thing."""
    for position in dict.fromkeys((stop.index, stop.began)):
        start = source.rfind("\n", 0, position) + 1
        line, _, following = source[start:].partition("\n")
        repaired = _repaired(line, following)
        if repaired != line:
            return f"{source[:start]}{repaired}\n{following}"
    return None


def _repaired(line: str, following: str) -> str:
    parts = _LINE.fullmatch(line)
    assert parts
    lead = parts["lead"]
    key = parts["key"] or ""
    rest = parts["rest"]
    tight_key = _TIGHT_KEY.match(line)
    if tight_key and not key:
        return f"{tight_key.group()} {line[tight_key.end() :]}"
    value = _COMMENT.split(rest, maxsplit=1)[0].rstrip()
    if not value or _BARE_ALIAS.fullmatch(value):
        return line
    if value[0] in "[{":
        return lead + key + _FLOW_ITEM.sub(_quote_item, rest)
    if not key and "-" not in lead:
        return line
    # A value goes on in a line that is indented further than its key or, in a list, as far as itself.
    min_indent = len(lead) + 1 if key else len(lead)
    if _continues(following, min_indent):
        return line
    starts_with_indicator = value[0] in "*!`@%"
    is_plain = value[0] not in "\"'|>&#-"
    holds_colon = ": " in value or value.endswith(":")
    if starts_with_indicator or (key and is_plain and holds_colon):
        return lead + key + _quoted(value) + rest.removeprefix(value)
    return line


def _continues(following: str, min_indent: int) -> bool:
    """Return whether the next line that is not blank is indented this far, and is not a comment."""
    text = following.lstrip()
    indentation = following.removesuffix(text).rpartition("\n")[2]
    return len(indentation) >= min_indent and not text.startswith("#")


def _quote_item(match: re.Match[str]) -> str:
    spaces, item = match.groups()
    if not item or _BARE_ALIAS.fullmatch(item):
        return match.group()
    return spaces + _quoted(item)


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def explain_tab(index: int) -> SyntaxFault:
    message = "this line is indented with a tab, which leaves its depth unclear"
    return SyntaxFault(index, message, "indent with spaces", is_about_tabs=True)


def explain(source: str, stop: ParserStop) -> SyntaxFault:
    """Return where to point, the cause and the remedy. ruamel.yaml's errors have no codes, only their wording."""
    problem, context = stop.problem, stop.context
    index, began = stop.index, stop.began
    start = source.rfind("\n", 0, index) + 1
    line = source[start:].partition("\n")[0]
    character = source[index : index + 1]
    if character == "\t" or "tab character" in problem or TAB_INDENT.match(line):
        return explain_tab(index)
    if line.startswith("```"):
        return SyntaxFault(start, "the file holds a Markdown code fence", "delete the lines that start with ```")
    if "anchor" in context:
        return SyntaxFault(began, "a value that starts with `&` is read as a YAML anchor", _QUOTE)
    if problem == ALIAS or "alias" in context:
        return SyntaxFault(began, "a value that starts with `*` is an alias, and no anchor has this name", _QUOTE)
    if problem == TAG or "tag" in context:
        return SyntaxFault(began, "a value that starts with `!` is read as a YAML tag", _QUOTE)
    if "escape" in problem or "hex" in problem:
        return SyntaxFault(index, "a backslash in double quotes starts an escape", "use single quotes, or double it")
    if "quoted scalar" in context:
        return SyntaxFault(
            began, "this quote is never closed", "close it; a quote inside the text needs the other kind"
        )
    if "flow" in context or "unexpected ':'" in problem:
        help = "close the bracket, and quote each item that holds `[`, `]`, `{`, `}`, `,` or `: `"
        return SyntaxFault(began, "this list or mapping in brackets is not closed, or an item needs quotes", help)
    if "cannot start any token" in problem:
        return SyntaxFault(index, f"a value cannot start with `{character}` unless it is quoted", _QUOTE)
    if "mapping values" in problem:
        help = f"line the key up with the one above it; if this is text, {_QUOTE}"
        return SyntaxFault(index, "a key is indented too far, or a text holds `: `", help)
    if "simple key" in context:
        return SyntaxFault(
            began, "this line is not `key: value`", "add the colon, or indent a line that continues a text"
        )
    if "block scalar" in context:
        help = "start it on the next line, or quote it"
        return SyntaxFault(began, "text cannot follow `|` or `>` on the same line", help)
    if "block" in context and source[start:index].strip(" -"):
        return SyntaxFault(index, "text goes on after a closing quote or bracket", _QUOTE)
    if "block" in context or "document start" in problem or "sequence entries" in problem:
        help = "indent the keys of one mapping alike, and give each `-` of a list its own line, in line"
        return SyntaxFault(index, "this line's indentation does not fit the lines above it", help)
    return SyntaxFault(index, f"this is not valid YAML: {problem}", "check the quotes and indentation here")
