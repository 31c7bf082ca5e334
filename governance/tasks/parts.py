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
_SCRIPT_SETTINGS = {
    "vitest.config": WHOLE,
    "vitest.workspace": WHOLE,
    "jest.config": WHOLE,
    "playwright.config": WHOLE,
    "vite.config": RUNNER,
}
_SCRIPT = {f"{name}.{ending}": part for name, part in _SCRIPT_SETTINGS.items() for ending in _SCRIPT_ENDINGS}
_SCRIPT["package.json"] = RUNNER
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
    """Yield each part that could change how a test runs, whether it exists or not."""
    yield LockedPart(SETTINGS_FILE, RUNNER)
    folders = test_path.split("/")[:-1]
    for depth in range(len(folders) + 1):
        for name, part in _BY_EXTENSION.get(test_path.rpartition(".")[2], {}).items():
            yield LockedPart("/".join((*folders[:depth], name)), part)


def hash_of(sources: Sources, part: LockedPart) -> str:
    """Return the hash of a part. Empty if there is no such part."""
    text = text_of(sources, part)
    if text is None:
        return hashlib.sha256(sources.snapshot.read(part.path)).hexdigest()
    return text_hash(text)


def text_of(sources: Sources, part: LockedPart) -> str | None:
    """Return the text of a part: empty if there is no such part, and None if its file is binary."""
    if part.path not in sources.snapshot.files:
        return ""
    try:
        text = decode(sources.snapshot.read(part.path)).clean
    except NotText:
        return None
    if part.part == TESTS:
        return _inline_tests(sources, part.path, text)
    return section(part, text)


def lines_of(text: str) -> list[str]:
    return [line.rstrip() for line in text.splitlines() if line.strip()]


def text_hash(text: str) -> str:
    lines = lines_of(text)
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest() if lines else ""


def section(part: LockedPart, text: str) -> str:
    """Return the runner's own section of a shared file. A file that does not parse counts whole."""
    name = part.path.rpartition("/")[2]
    if part.part != RUNNER:
        return text
    if name.endswith((".cfg", ".ini")):
        return "\n".join(_INI_SECTION.findall(text))
    if name.startswith("vite."):
        return _vite_test_block(text)
    import json

    try:
        settings = _settings_in(name, text)
    except (ValueError, LookupError, AttributeError, RecursionError):
        return text
    return json.dumps(settings, sort_keys=True, default=str) if settings else ""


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
        pairs: list[tuple[str, Any]] = []
        for document in parse(text.encode(errors="replace")):
            pairs += document.items()
    except YamlError as error:
        raise ValueError from error
    return [value for key, value in pairs if re.sub(r"[\W_]", "", key).lower() == "testcommand"]


def _vite_test_block(text: str) -> str:
    """Return `test: {...}` from Vite's settings, or the whole text if the braces never close."""
    opening = _VITE_TEST.search(text)
    if not opening:
        return ""
    rest = text[opening.start() :]
    depth = 0
    for brace in re.finditer(r"[{}]", rest):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return rest[: brace.end()]
    return text


def _inline_tests(sources: Sources, path: str, text: str) -> str:
    """Return the lines of the tests in a file that also holds product code."""
    facts = sources.facts(path)
    spans = {(definition.first_line, definition.last_line) for definition in facts.definitions if definition.test}
    spans |= {(marker.first_line, marker.last_line) for marker in facts.markers if marker.kind == "scenario"}
    lines = text.split("\n")
    test_lines = []
    for first, last in sorted(spans):
        test_lines += lines[first - 1 : last]
    return "\n".join(test_lines)
