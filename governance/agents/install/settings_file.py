"""An agent's JSON settings file, changed so that uninstalling can restore every byte."""

from typing import Any

from governance.agents.install.json_edit import JsonEditor, Pointer
from governance.agents.install.plan import InstallPlan


class SettingsFile:
    def __init__(self, plan: InstallPlan, path: str, *, comments: bool) -> None:
        self._plan = plan
        self._path = path
        text = plan.text(path)
        newline = text.newline if text else "\n"
        source = "{}" + newline
        #: The file's text, if it exists but holds only white space.
        self._blank: str | None = None
        if text and text.raw.strip():
            source = text.raw
        elif text:
            self._blank = text.raw
        self._editor = JsonEditor(path, source, newline, comments=comments)

    @property
    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = self._editor.data
        return data

    def get(self, pointer: Pointer) -> Any:
        return self._editor.get(pointer)

    def record_key(self, pointer: Pointer) -> str:
        """Return the name that the install record has for a value."""
        return f"{self._path}#/{'/'.join(map(str, pointer))}"

    def add(self, pointer: Pointer, value: Any, key: str | None = None) -> None:
        blank = self._editor.add(pointer, value, key)
        if blank is not None and (pointer or blank):
            self._plan.record.empty.setdefault(self.record_key(pointer), blank)

    def is_only_child(self, pointer: Pointer) -> bool:
        """Return whether a value's list or object is there only to hold it."""
        parent = pointer[:-1]
        existed_before = self.record_key(parent) in self._plan.record.empty
        return bool(parent) and len(self.get(parent)) == 1 and not existed_before

    def remove(self, pointer: Pointer) -> None:
        self._editor.remove(pointer, self._plan.record.empty.get(self.record_key(pointer[:-1]), ""))

    def save(self) -> None:
        if self._blank is not None:
            self._plan.record.empty[f"{self._path}#file"] = self._blank
        self._plan.write(self._path, self._editor.source)

    def restore(self) -> None:
        """Save the file once gov's last part is out of it. If nothing is left, it becomes what it was before."""
        source = self._editor.source
        is_empty = "".join(source.split()) == "{}"
        if is_empty:
            source = self._plan.record.empty.get(f"{self._path}#file", source)
        self._plan.restore(self._path, source, is_empty=is_empty)
