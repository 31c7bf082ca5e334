"""gov's entries in an agent's settings file."""

from collections.abc import Iterator
from typing import NamedTuple

from governance.agents.dialects import MEMORY_FLAG
from governance.agents.install.clients import Client
from governance.agents.install.json_edit import Pointer
from governance.agents.install.plan import InstallPlan
from governance.agents.install.settings_file import SettingsFile
from governance.errors import Refused


class _Handler(NamedTuple):
    """Where one of gov's handlers is in a settings file."""

    event: str
    #: The entry in the event's list, which has the matcher. In a flat file it is the handler itself.
    entry: Pointer
    pointer: Pointer


#: The length of a pointer to an entry: "hooks", the event, and a place in its list.
_ENTRY_DEPTH = 3


class HookSettings:
    def __init__(self, plan: InstallPlan, client: Client, memory: bool | None = None) -> None:
        """Read the client's settings file. `memory` adds capture or removes it, and None leaves it as it is."""
        self._record = plan.record
        self.client = client
        self._file = SettingsFile(plan, client.file, comments=client.comments)
        self.data = self._file.data

        help = "fix it and try again; nothing was changed"
        hooks = self.data.get("hooks", {})
        if not isinstance(hooks, dict):
            raise Refused(f"{client.file}: `hooks` is not an object", help)
        if memory is None:
            commands = [self._file.get(handler.pointer)[client.command_key] for handler in self._own_handlers()]
            memory = any(MEMORY_FLAG in command for command in commands)
        if memory:
            self.client = client.with_memory()
        for event in self.client.events:
            if not isinstance(hooks.get(event, []), list):
                raise Refused(f"{client.file}: `hooks.{event}` is not a list", help)

    @property
    def present(self) -> bool:
        return any(self._own_handlers())

    def wired(self) -> set[str]:
        """Return the events whose entry is the one that `gov install` writes. The user may change its timeout."""
        return {handler.event for handler in self._own_handlers() if self._is_current(handler)}

    def install(self) -> None:
        client = self.client
        file = self._file
        # A removal moves the handlers after it, so they are looked up again each time.
        while stale := self._first_stale_handler():
            self._remove(stale.pointer)
        if client.flat and "version" not in file.data and not file.data.get("hooks"):
            file.add([], 1, key="version")
            self._record.made.add(file.record_key(["version"]))
        wired = self.wired()
        for event in client.events:
            if "hooks" not in file.data:
                file.add([], {event: [client.entry(event)]}, key="hooks")
            elif event not in file.data["hooks"]:
                file.add(["hooks"], [client.entry(event)], key=event)
            elif event not in wired:
                file.add(["hooks", event], client.entry(event))
        file.save()

    def uninstall(self) -> None:
        file = self._file
        if not self.present:
            self._record.made.discard(self.client.file)
            self._record.forget(self.client.file)
            return
        while handler := next(self._own_handlers(), None):
            self._remove(handler.pointer)
        gov_added_version = file.record_key(["version"]) in self._record.made
        if gov_added_version and "version" in file.data and not file.data.get("hooks"):
            self._remove(["version"])
        file.restore()

    def _own_handlers(self) -> Iterator[_Handler]:
        for event, entries in self._file.data.get("hooks", {}).items():
            if not isinstance(entries, list):
                continue
            for number, entry in enumerate(entries):
                entry_pointer = ["hooks", event, number]
                if self.client.flat:
                    if self.client.owns(entry):
                        yield _Handler(event, entry=entry_pointer, pointer=entry_pointer)
                elif isinstance(entry, dict) and isinstance(entry.get("hooks"), list):
                    for place, handler in enumerate(entry["hooks"]):
                        if self.client.owns(handler):
                            yield _Handler(event, entry=entry_pointer, pointer=[*entry_pointer, "hooks", place])

    def _first_stale_handler(self) -> _Handler | None:
        for handler in self._own_handlers():
            if not self._is_current(handler):
                return handler
        return None

    def _is_current(self, handler: _Handler) -> bool:
        client = self.client
        fields = self._file.get(handler.pointer)
        matcher = self._file.get(handler.entry).get("matcher") or ""
        return (
            client.events.get(handler.event) == matcher
            and fields[client.command_key] == client.command(handler.event)
            and fields.get("type", "command") == "command"
            and not any(fields.get(key) for key in ("async", "if", "args"))
        )

    def _remove(self, pointer: Pointer) -> None:
        """Take a value out, with whatever was there only to hold it."""
        while self._file.is_only_child(pointer):
            # An entry's matcher means nothing without its handlers, so the last one takes the whole entry with it.
            pointer = pointer[:_ENTRY_DEPTH] if len(pointer) > _ENTRY_DEPTH else pointer[:-1]
        self._file.remove(pointer)
