"""gov's lines in a TOML file. They stand between two comments, so that taking them out restores the file."""

import tomllib
from collections.abc import Sequence
from typing import Any

from governance.agents.install.lines import spliced, with_block, without_block
from governance.agents.install.plan import InstallPlan
from governance.errors import Refused
from governance.util.encoding import Text

_TABLE_MARKS = ("# gov: begin", "# gov: end")
_TOP_MARKS = ("# gov: begin settings", "# gov: end settings")


class TomlFile:
    def __init__(self, plan: InstallPlan, path: str) -> None:
        self._plan = plan
        self._path = path
        self._text = plan.text(path) or Text("")
        try:
            self.data: dict[str, Any] = tomllib.loads(self._text.clean)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise Refused(f"{path}: not valid TOML: {error}", "fix it and try again; nothing was changed") from None

    def add_table(self, lines: Sequence[str]) -> None:
        self._save(with_block(self._path, self._text, _marked(_TABLE_MARKS, lines)), lines)

    def add_top_level(self, lines: Sequence[str]) -> None:
        """Add keys that belong to no table, and so must come before the first."""
        self._save(spliced(self._text, 0, 0, _marked(_TOP_MARKS, lines)), lines)

    def remove_all(self) -> None:
        rest = without_block(self._path, self._text, _TABLE_MARKS)
        rest = without_block(self._path, rest, _TOP_MARKS)
        if rest != self._text:
            self._plan.restore(self._path, rest.raw, is_empty=not rest.raw.strip())

    def _save(self, text: Text, added: Sequence[str]) -> None:
        try:
            self.data = tomllib.loads(text.clean)
        except tomllib.TOMLDecodeError:
            message = f"cannot change {self._path} without changing something else"
            raise Refused(message, "add the equivalent of this by hand:\n" + "\n".join(added)) from None
        self._text = text
        self._plan.write(self._path, text.raw)


def _marked(marks: tuple[str, str], lines: Sequence[str]) -> list[str]:
    begin, end = marks
    return [begin, *lines, end]
