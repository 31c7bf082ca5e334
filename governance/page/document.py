"""Joins the page's files and its content into one document.

Nothing that users wrote is ever markup: it travels as JSON, and the scripts put it in text nodes.
"""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

#: In the order in which they run: what every view is made from, the views, and what starts the page.
_SCRIPTS = (
    *("dom", "words", "model", "match", "parts", "markdown"),
    *("problems", "stories", "surfaces", "code", "guidance", "tasks", "process", "changes", "overview", "search"),
    "main",
)
_MARK = b'<meta name="generator" content="gov report">'


def document(content: Mapping[str, Any]) -> str:
    style = _read("style.css")
    script = '"use strict";\n' + "\n".join(_read(f"{name}.js") for name in _SCRIPTS)
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    parts = {"policy": policy, "style": style, "script": script, "content": _json(content)}
    return re.sub(r"\{\{ (\w+) \}\}", lambda found: parts[found[1]], _read("page.html"))


def is_report(start: bytes) -> bool:
    return _MARK in start


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _json(content: Mapping[str, Any]) -> str:
    """Return the content as JSON with `<` escaped, so that nothing can end the script element.

    A file name that is not UTF-8 gets question marks.
    """
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode(errors="replace").decode()
    return re.sub("[<\u2028\u2029]", lambda found: f"\\u{ord(found.group()):04x}", text)
