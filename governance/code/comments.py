"""Finds the comments of formats that are not parsed. Their markers cover the whole file."""

import re
from collections.abc import Sequence

from governance.code.facts import MODULE, Marker
from governance.code.markers import Comment, read_markers

_BLOCK, _DOUBLE, _SINGLE = r"/\*(?s:.*?)\*/", r'"(?:[^"\\\n]|\\.)*"', r"'(?:[^'\\\n]|\\.)*'"
_MARKUP = r"(?s:<!--.*?-->|\{#.*?#\})"
_LONG_STRING = r'"""(?s:.*?)"""'
_SCRIPT = r"(?si:<(?P<tag>script|textarea)\b.*?</(?P=tag)>)"
#: A block of code in Markdown, which is only shown.
FENCED_CODE = r"^[ \t]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)^[ \t]*(?P=fence)"

#: What opens and closes a comment in each template language.
_TEMPLATE_COMMENTS = {
    "jinja": ((r"\{#-?", r"-?#\}"),),
    "handlebars": ((r"\{\{~?!--", r"--~?\}\}"), (r"\{\{~?!", r"~?\}\}")),
    "erb": (("<%#", "-?%>"),),
    "eex": (("<%!--", "--%>"), ("<%#", "%>")),
    "jsp": (("<%--", "--%>"),),
    "gotemplate": ((r"\{\{(?:- )?/\*", r"\*/(?: -)?\}\}"),),
    "liquid": ((r"\{%-? *comment *-?%\}", r"\{%-? *endcomment *-?%\}"), (r"\{%-? *#", r"-?%\}")),
    "razor": ((r"@\*", r"\*@"),),
    "pug": (("//-?", "$"),),
    "haml": (("-#", "$"),),
}

#: For each format, its comments, and the text in which a comment's opener is only text.
_FORMATS = {
    "sql": (rf"--.*|{_BLOCK}", r"'[^']*'|\"[^\"\n]*\""),
    "yaml": (
        r"(?<!\S)#.*",
        r"^(?P<indent> *)[^#\n]*[:-] +[|>][-+0-9]* *(?=\n)(?:\n(?P=indent) .*|\n(?=\n))*"
        rf"|(?<!\w)(?:{_DOUBLE}|{_SINGLE})",
    ),
    "html": (_MARKUP, rf'{_SCRIPT}|="[^"\n]*"'),
    "astro": (rf"(?s:<!--.*?-->)|(?<=\{{){_BLOCK}", _SCRIPT),
    "mdx": (rf"(?s:<!--.*?-->)|(?<=\{{){_BLOCK}", rf"{FENCED_CODE}|`[^`\n]+`"),
    "schema": (rf"//.*|{_BLOCK}|^[ \t]*#.*", _DOUBLE),
    "graphql": ("#.*", f"{_LONG_STRING}|{_DOUBLE}"),
    "toml": ("#.*", rf"{_LONG_STRING}|'''(?s:.*?)'''|{_DOUBLE}|'[^'\n]*'"),
    "make": (r"(?<!\S)#.*", f"{_DOUBLE}|{_SINGLE}"),
    "css": (_BLOCK, f"{_DOUBLE}|{_SINGLE}"),
    "scss": (rf"{_BLOCK}|(?<!\S)//.*", f"{_DOUBLE}|{_SINGLE}"),
    "terraform": (rf"#.*|//.*|{_BLOCK}", rf"{_DOUBLE}|<<-?(?P<end>\w+)\n(?s:.*?)^\s*(?P=end)$"),
    "kts": (rf"//.*|{_BLOCK}", rf'"""(?s:.*?)"""|{_DOUBLE}|{_SINGLE}'),
    "gherkin": (r"^[ \t]*#.*", r'^[ \t]*(?P<fence>"""|```)(?s:.*?)^[ \t]*(?P=fence)'),
    "dockerfile": (r"^[ \t]*#.*", r"<<-?[\"']?(?P<end>\w+).*\n(?s:.*?)^(?P=end)$"),
}


def file_markers(format: str, source: bytes, foreign: Sequence[str]) -> list[Marker]:
    comment, text = _FORMATS.get(format) or _template_format(format)
    content = source.decode(errors="replace")
    comments = []
    line = 1
    counted_to = 0
    for found in re.finditer(f"{text}|(?P<comment>{comment})", content, re.MULTILINE):
        if not found["comment"]:
            continue
        start, end = found.span()
        line += content.count("\n", counted_to, start)
        counted_to = start
        line_start = content.rfind("\n", 0, start) + 1
        before = content[line_start:start]
        plain = _plain(format, found.group())
        comments.append(Comment(plain, line=line, column=len(before), start=start, end=end, alone=not before.strip()))
    return [marker._replace(units=(MODULE,)) for marker, _ in read_markers(comments, foreign)]


def _template_format(format: str) -> tuple[str, str]:
    """Return the entry that a template language would have among the formats. It may use HTML's comments too."""
    own = "|".join(f"{opener}(?s:.*?){closer}" for opener, closer in _TEMPLATE_COMMENTS[format])
    return rf"{own}|(?s:<!--.*?-->)|^[ \t]*#[ \t].*", "(?!)"


def _plain(format: str, comment: str) -> str:
    """Return a template's comment as a block comment of C, with its text in the same columns."""
    for opener, closer in _TEMPLATE_COMMENTS.get(format, ()):
        found = re.fullmatch(f"({opener})((?s:.*?)){closer}", comment)
        if found:
            return "/*".ljust(len(found[1])) + found[2] + " */"
    return comment
