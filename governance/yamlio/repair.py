"""Slips of YAML syntax: mends those that have one reading, and names the cause of the others."""

import re

#: Problems that the tree builder finds, beside those of the parser.
ALIAS, TAG = "unknown alias", "unknown tag"
TABS = ("this line is indented with a tab, which leaves its depth unclear", "indent with spaces")
TAB_INDENT = re.compile(r"^(?: *- *| *)\t", re.MULTILINE)

_QUOTE = "put the whole text in quotes, or on the lines below a `|`"
_LINE = re.compile(r"(?P<lead> *(?:- +)*)(?P<key>\w[\w -]*:[ \t]+)?(?P<rest>.*)")
_TIGHT_KEY = re.compile(r" *(?:- +)*[A-Za-z][\w-]*:(?=[^\s/:])")
_COMMENT = re.compile(r"[ \t]#")
_BARE_ALIAS = re.compile(r"\*[\w-]+")
_FLOW_ITEM = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|(?<=[\[,])( *)([*!@][^\s,\[\]{}]*)(?= *(?:[,\]]|$))""")
_ODD_SPACES = re.compile("^[ \xa0\ufeff-]*(?:\\w+:\xa0)?", re.MULTILINE)


def plain_spaces(source: str) -> str:
    """Undo what pasting from a web page, or joining two files, leaves at the start of a line."""
    if "\xa0" not in source and "\ufeff" not in source:
        return source
    return _ODD_SPACES.sub(lambda found: found.group().replace("\xa0", " ").replace("\ufeff", ""), source)


def expand_tabs(source: str, width: int) -> str:
    return re.sub(r"(?m)^[ \t]*(?:-[ \t]+)?", lambda found: found.group().expandtabs(width), source)


def mend(source: str, index: int, began: int) -> str | None:
    """The source with the line that stopped the parser put right, if it can mean only one thing."""
    for position in dict.fromkeys((index, began)):
        start = source.rfind("\n", 0, position) + 1
        line, _, following = source[start:].partition("\n")
        mended = _mend_line(line, following)
        if mended != line:
            return f"{source[:start]}{mended}\n{following}"
    return None


def _mend_line(line: str, following: str) -> str:
    parts = _LINE.fullmatch(line)
    assert parts
    lead, key, rest = parts["lead"], parts["key"] or "", parts["rest"]
    if not key and (tight := _TIGHT_KEY.match(line)):
        return f"{tight.group()} {line[tight.end() :]}"
    value = _COMMENT.split(rest, maxsplit=1)[0].rstrip()
    if not value or _BARE_ALIAS.fullmatch(value):
        return line
    if value[0] in "[{":
        return lead + key + _FLOW_ITEM.sub(_quote_item, rest)
    if not key and "-" not in lead:
        return line
    below = re.match(r"\s*", following)
    continues = below and len(below.group().rpartition("\n")[2]) > len(lead) - (0 if key else 1)
    if continues and not following.lstrip().startswith("#"):
        return line
    if value[0] in "*!`@%" or (key and value[0] not in "\"'|>&#-" and ": " in f"{value} "):
        return lead + key + _quoted(value) + rest[len(value) :]
    return line


def _quote_item(found: re.Match[str]) -> str:
    item = found[2]
    return found[1] + _quoted(item) if item and not _BARE_ALIAS.fullmatch(item) else found.group()


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def explain(source: str, problem: str, context: str, index: int, began: int) -> tuple[int, str, str]:
    """Where to point, the cause and the remedy, for a parser's complaint."""
    start = source.rfind("\n", 0, index) + 1
    line = source[start:].partition("\n")[0]
    character = source[index : index + 1]
    if character == "\t" or "tab character" in problem or TAB_INDENT.match(line):
        return index, *TABS
    if line.startswith("```"):
        return start, "the file holds a Markdown code fence", "delete the lines that start with ```"
    if "anchor" in context:
        return began, "a value that starts with `&` is read as a YAML anchor", _QUOTE
    if problem == ALIAS or "alias" in context:
        return began, "a value that starts with `*` is an alias, and no anchor has this name", _QUOTE
    if problem == TAG or "tag" in context:
        return began, "a value that starts with `!` is read as a YAML tag", _QUOTE
    if "escape" in problem or "hex" in problem:
        return index, "a backslash in double quotes starts an escape", "use single quotes, or double it"
    if "quoted scalar" in context:
        return began, "this quote is never closed", "close it; a quote inside the text needs the other kind"
    if "flow" in context or "unexpected ':'" in problem:
        help = "close the bracket, and quote each item that holds `[`, `]`, `{`, `}`, `,` or `: `"
        return began, "this list or mapping in brackets is not closed, or an item needs quotes", help
    if "cannot start any token" in problem:
        return index, f"a value cannot start with `{character}` unless it is quoted", _QUOTE
    if "mapping values" in problem:
        help = f"line the key up with the one above it; if this is text, {_QUOTE}"
        return index, "a key is indented too far, or a text holds `: `", help
    if "simple key" in context:
        return began, "this line is not `key: value`", "add the colon, or indent a line that continues a text"
    if "block scalar" in context:
        return (
            began,
            "text cannot follow `|` or `>` on the same line",
            "start it on the next line, or quote it",
        )
    if "block" in context and source[start:index].strip(" -"):
        return index, "text goes on after a closing quote or bracket", _QUOTE
    if "block" in context or "document start" in problem or "sequence entries" in problem:
        help = "indent the keys of one mapping alike, and give each `-` of a list its own line, in line"
        return index, "this line's indentation does not fit the lines above it", help
    return index, f"this is not valid YAML: {problem}", "check the quotes and indentation here"
