"""The parts of files that a lock holds, and their hashes. Line endings and blank lines count for nothing."""

import hashlib
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from governance.code.sources import Sources
from governance.settings import SETTINGS_FILE
from governance.util.encoding import NotText, decode

WHOLE, TESTS, RUNNER = "whole", "tests", "runner"

#: Files that a runner reads unasked, in a test's folder or any above it.
_SCRIPT_ENDINGS = ("js", "mjs", "cjs", "ts", "mts", "cts", "json")
_PYTHON = dict.fromkeys(("conftest.py", "pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml"), WHOLE)
_PYTHON |= dict.fromkeys(("pyproject.toml", "setup.cfg", "tox.ini"), RUNNER)
_SCRIPT = {
    f"{name}.{ending}": RUNNER if name == "vite.config" else WHOLE
    for name in ("vitest.config", "vitest.workspace", "jest.config", "vite.config")
    for ending in _SCRIPT_ENDINGS
} | {"package.json": RUNNER}
_BY_EXTENSION = {
    "py": _PYTHON,
    **dict.fromkeys((*_SCRIPT_ENDINGS, "jsx", "tsx"), _SCRIPT),
    "rb": {".rspec": WHOLE, "spec_helper.rb": WHOLE, "test_helper.rb": WHOLE},
    "php": {"phpunit.xml": WHOLE, "phpunit.xml.dist": WHOLE},
    "rs": {".config/nextest.toml": WHOLE},
}
_INI_SECTION = re.compile(r"(?ms)^\[(?:tool:)?pytest\].*?(?=^\[|\Z)")
_VITE_TEST = re.compile(r"\btest['\"]?\s*:\s*\{")


class LockedPart(NamedTuple):
    path: str
    part: str


def runner_parts(test_path: str) -> Iterator[LockedPart]:
    """What could change how a test runs, whether it exists or not."""
    yield LockedPart(SETTINGS_FILE, RUNNER)
    folders = test_path.split("/")[:-1]
    for depth in range(len(folders) + 1):
        for name, part in _BY_EXTENSION.get(test_path.rpartition(".")[2], {}).items():
            yield LockedPart("/".join((*folders[:depth], name)), part)


def hash_of(sources: Sources, part: LockedPart) -> str:
    """Empty if there is no such part."""
    if part.path not in sources.snapshot.files:
        return ""
    content = sources.snapshot.read(part.path)
    try:
        text = decode(content).clean
    except NotText:
        return hashlib.sha256(content).hexdigest()
    return text_hash(_inline_tests(sources, part.path, text) if part.part == TESTS else section(part, text))


def text_hash(text: str) -> str:
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest() if lines else ""


def section(part: LockedPart, text: str) -> str:
    """The runner's own section of a shared file. One that does not parse counts whole."""
    name = part.path.rpartition("/")[2]
    if part.part != RUNNER:
        return text
    if name.endswith((".cfg", ".ini")):
        return "\n".join(_INI_SECTION.findall(text))
    if name.startswith("vite."):
        return _braced(text)
    import json

    try:
        found = _settings_in(name, text)
    except (ValueError, LookupError, AttributeError, RecursionError):
        return text
    return json.dumps(found, sort_keys=True, default=str) if found else ""


def _settings_in(name: str, text: str) -> Any:
    if name == "pyproject.toml":
        import tomllib

        return tomllib.loads(text).get("tool", {}).get("pytest")
    if name == "package.json":
        import json

        data = json.loads(text)
        scripts = {key: value for key, value in data.get("scripts", {}).items() if key in ("pretest", "test")}
        return scripts | {key: data[key] for key in ("jest", "vitest", "mocha") if key in data}
    from governance.yamlio.reading import YamlError, parse

    try:
        pairs = [pair for data in parse(text.encode(errors="replace")) for pair in data.items()]
    except YamlError as error:
        raise ValueError from error
    return [value for key, value in pairs if re.sub(r"[\W_]", "", key).lower() == "testcommand"]


def _braced(text: str) -> str:
    start, depth = _VITE_TEST.search(text), 0
    if not start:
        return ""
    for brace in re.finditer(r"[{}]", text[start.start() :]):
        if not (depth := depth + (1 if brace[0] == "{" else -1)):
            return text[start.start() : start.start() + brace.end()]
    return text


def _inline_tests(sources: Sources, path: str, text: str) -> str:
    facts, lines = sources.facts(path), text.split("\n")
    spans = {(d.first_line, d.last_line) for d in facts.definitions if d.test}
    spans |= {(m.first_line, m.last_line) for m in facts.markers if m.kind == "scenario"}
    return "\n".join(line for first, last in sorted(spans) for line in lines[first - 1 : last])
