"""gov's entries in an agent's settings file."""

from collections.abc import Iterator
from typing import Any

from governance.agents.dialects import MEMORY_FLAG
from governance.agents.install.clients import Client
from governance.agents.install.json_edit import JsonEditor, Pointer
from governance.agents.install.plan import InstallPlan
from governance.errors import Refused


class HookSettings:
    def __init__(self, plan: InstallPlan, client: Client, memory: bool | None = None) -> None:
        """`memory` adds capture or takes it away. None leaves it as the file has it."""
        self._plan, self.client, self._record = plan, client, plan.record
        text = plan.text(client.file)
        newline = text.newline if text else "\n"
        self._blank = text.raw if text and not text.raw.strip() else None
        source = text.raw if text and self._blank is None else "{}" + newline
        self._editor = JsonEditor(client.file, source, newline, comments=client.comments)
        self.data: dict[str, Any] = self._editor.data
        hooks = self.data.get("hooks", {})
        wrong = [] if isinstance(hooks, dict) else ["`hooks` is not an object"]
        if memory is None and not wrong:
            memory = any(MEMORY_FLAG in self._editor.get(pointer)[client.command_key] for pointer in self._own())
        self.client = client = client.with_memory() if memory else client
        wrong = wrong or [f"`hooks.{e}` is not a list" for e in client.events if not isinstance(hooks.get(e, []), list)]
        if wrong:
            raise Refused(f"{client.file}: {wrong[0]}", "mend it and try again; nothing was changed")

    @property
    def present(self) -> bool:
        return any(self._own())

    def wired(self) -> set[str]:
        """The events whose entry is the one that `gov install` writes. Its timeout is the user's to change."""
        return {str(pointer[1]) for pointer in self._own() if self._is_current(pointer)}

    def install(self) -> None:
        client, editor = self.client, self._editor
        while stale := next((pointer for pointer in self._own() if not self._is_current(pointer)), None):
            self._remove(stale)
        if self._blank is not None:
            self._record.empty[f"{client.file}#file"] = self._blank
        if client.flat and "version" not in editor.data and not editor.data.get("hooks"):
            self._add([], 1, "version")
            self._record.made.add(self._key(["version"]))
        wired = self.wired()
        for event in client.events:
            if "hooks" not in editor.data:
                self._add([], {event: [client.entry(event)]}, "hooks")
            elif event not in editor.data["hooks"]:
                self._add(["hooks"], [client.entry(event)], event)
            elif event not in wired:
                self._add(["hooks", event], client.entry(event))
        self._plan.write(client.file, editor.source)
        if client.advice and len(wired) < len(client.events):
            self._plan.notes.append(client.advice)

    def uninstall(self) -> None:
        editor, path = self._editor, self.client.file
        if not self.present:
            self._record.made.discard(path)
            self._record.forget(path)
            return
        while own := next(self._own(), None):
            self._remove(own)
        if self._key(["version"]) in self._record.made and "version" in editor.data and not editor.data.get("hooks"):
            self._remove(["version"])
        bare = "".join(editor.source.split()) == "{}"
        source = self._record.empty.get(f"{path}#file", editor.source) if bare else editor.source
        self._plan.restore(path, source, bare=bare)

    def _own(self) -> Iterator[Pointer]:
        for event, entries in self._editor.data.get("hooks", {}).items():
            for number, entry in enumerate(entries if isinstance(entries, list) else ()):
                if self.client.flat and self.client.owns(entry):
                    yield ["hooks", event, number]
                elif not self.client.flat and isinstance(entry, dict) and isinstance(entry.get("hooks"), list):
                    owned = (place for place, handler in enumerate(entry["hooks"]) if self.client.owns(handler))
                    yield from (["hooks", event, number, "hooks", place] for place in owned)

    def _is_current(self, pointer: Pointer) -> bool:
        client, event = self.client, str(pointer[1])
        handler, matcher = self._editor.get(pointer), self._editor.get(pointer[:3]).get("matcher") or ""
        return (
            client.events.get(event) == matcher
            and handler[client.command_key] == client.command(event)
            and handler.get("type", "command") == "command"
            and not any(handler.get(key) for key in ("async", "if", "args"))
        )

    def _add(self, pointer: Pointer, value: Any, key: str | None = None) -> None:
        blank = self._editor.add(pointer, value, key)
        if blank is not None and (pointer or blank):
            self._record.empty.setdefault(self._key(pointer), blank)

    def _remove(self, pointer: Pointer) -> None:
        """Take a value out, with whatever was there only to hold it."""
        while len(pointer) > 1 and len(self._editor.get(pointer[:-1])) == 1:
            if self._key(pointer[:-1]) in self._record.empty:
                break
            # A group's matcher means nothing without its handlers.
            pointer = pointer[:3] if len(pointer) > 3 else pointer[:-1]
        self._editor.remove(pointer, self._record.empty.get(self._key(pointer[:-1]), ""))

    def _key(self, pointer: Pointer) -> str:
        return f"{self.client.file}#/{'/'.join(map(str, pointer))}"
