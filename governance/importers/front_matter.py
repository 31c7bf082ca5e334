"""Front matter as people write it, which is often not valid YAML."""

import re
from typing import NamedTuple

_FENCED = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_KEY = re.compile(r"(\w[\w -]*):(?!//)(.*)")
_ITEM = re.compile(r"(?:\{[^{}]*\}|[^,\n])+")


class Field(NamedTuple):
    value: str
    #: The lines as written, for keeping a field that maps to nothing.
    raw: str

    def items(self) -> list[str]:
        """Return the value as a list, from dashes, brackets or commas. A comma inside braces divides nothing."""
        text = self.value[1:-1] if self.value.startswith("[") and self.value.endswith("]") else self.value
        found = (item.strip().removeprefix("- ").strip("\"' ") for item in _ITEM.findall(text))
        return [item for item in found if item]


def split_front_matter(text: str) -> tuple[dict[str, Field], str]:
    """Return the fields by lower-case key, and the rest. Comments and repeated keys are under the empty key."""
    found = _FENCED.match(text)
    if not found or (found[1].strip() and not any(_KEY.match(line) for line in found[1].split("\n"))):
        return {}, text
    lines: dict[str, list[str]] = {}
    key = ""
    for line in found[1].split("\n"):
        if opening := _KEY.match(line):
            key = opening[1].strip().lower()
            key = "" if key in lines else key
        if line.strip():
            lines.setdefault("" if line.startswith("#") else key, []).append(line)
    raws = {key: "\n".join(each) for key, each in lines.items()}
    return {key: Field(_value(raw), raw) for key, raw in raws.items()}, text[found.end() :]


def _value(raw: str) -> str:
    value = re.sub(r"^[|>][+-]?\n", "", raw.partition(":")[2].strip())
    value = "\n".join(line.strip() for line in value.split("\n"))
    quoted = len(value) > 1 and value[0] in "\"'" and value[0] == value[-1] and value[0] not in value[1:-1]
    return value[1:-1] if quoted else value
