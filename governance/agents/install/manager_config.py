"""gov's entry in the YAML file of pre-commit or of lefthook."""

from collections.abc import Sequence
from typing import Any

from governance.agents.install.lines import spliced
from governance.agents.install.plan import InstallPlan
from governance.errors import Refused
from governance.util.encoding import Text
from governance.yamlio import emit
from governance.yamlio.edit import YamlEditor
from governance.yamlio.reading import parse
from governance.yamlio.tree import LIST, MAPPING, Node, YamlError, compose


class ManagerConfig:
    """One manager's file. `keys` lead to a mapping that takes the entry under `name` or, with no name, to a list."""

    def __init__(self, plan: InstallPlan, path: str) -> None:
        self._plan = plan
        self._path = path
        self._load(plan.text(path) or Text(""))

    def add(self, keys: Sequence[str], entry: Any, name: str = "") -> None:
        if not name and keys[0] not in self.data:
            self._plan.record.made.add(self._record_key(keys))
        try:
            if self._is_blank:
                self._add_document(_nested(keys, _holding(entry, name)))
            else:
                editor = self._editor()
                self._add_with(editor, keys, entry, name)
                self._save(editor)
        except Refused:
            raise self._refusal(f"add this under `{'.'.join(keys)}` by hand: {emit.inline(entry)}") from None

    def remove(self, keys: Sequence[str], step: str | int) -> None:
        """Take out one item or key, and the keys that were there only to hold it."""
        editor = self._editor()
        nodes = _nodes_along(editor, keys)
        if len(nodes) < len(keys) or any(node.style for node in nodes):
            raise self._refusal("take gov's entry out by hand")
        # pre-commit wants its list, even an empty one.
        keeps_list = isinstance(step, int) and self._record_key(keys) not in self._plan.record.made
        editor.delete_lines(_pointer(keys), step)
        path = list(keys)
        while path and _is_null(editor.node(_pointer(path))):
            empty_text = self._plan.record.empty.get(self._record_key(path))
            if empty_text is None and keeps_list:
                empty_text = " []"
            if empty_text is not None:
                editor.restore_empty_text(_pointer(path), empty_text)
                break
            key = path.pop()
            editor.delete_lines(_pointer(path), key)
        self._save(editor)

    def _add_with(self, editor: YamlEditor, keys: Sequence[str], entry: Any, name: str) -> None:
        depth = len(_nodes_along(editor, keys))
        present, absent = keys[:depth], keys[depth:]
        pointer = _pointer(present)
        holder = editor.node(pointer)
        assert holder is not None
        if present and _is_empty(holder):
            empty_text = editor.empty_text(pointer)
            if holder.style and not empty_text.strip():
                raise Refused("brackets on another line could not be restored")
            self._plan.record.empty[self._record_key(present)] = empty_text
            editor.set(pointer, _nested(absent, _holding(entry, name)))
        elif holder.style:
            raise Refused("an entry in brackets, or behind an alias, could not be taken out again")
        elif holder.kind == MAPPING and absent:
            key, *inner_keys = absent
            editor.set(_pointer([*present, key]), _nested(inner_keys, _holding(entry, name)))
        elif holder.kind == MAPPING and name and editor.node(_pointer([*present, name])) is None:
            editor.set(_pointer([*present, name]), entry)
        elif holder.kind == LIST and not absent and not name:
            editor.append(pointer, entry)
        else:
            raise Refused("the key holds another kind of value, or the name is taken")

    def _add_document(self, data: dict[str, Any]) -> None:
        end = len(self._text.lines())
        self._write(spliced(self._text, end, end, emit.dump(data).splitlines()))

    def _editor(self) -> YamlEditor:
        return YamlEditor(self._path, self._text.raw.encode(), schema={})

    def _save(self, editor: YamlEditor) -> None:
        raw = editor.content().decode()
        # A file that ended without a line break still does, so that removing the entry restores it exactly.
        if not self._text.raw.endswith(("\r", "\n")):
            raw = raw.removesuffix("\n").removesuffix("\r")
        self._write(self._text._replace(raw=raw))

    def _write(self, text: Text) -> None:
        self._load(text)
        self._plan.write(self._path, text.raw)

    def _load(self, text: Text) -> None:
        help = "fix it and try again; nothing was changed"
        try:
            tree = compose(text.clean)
            documents = parse(text.raw.encode())
        except YamlError as error:
            raise Refused(error.located(self._path), help) from None
        # The reader repairs syntax that the file's own tool refuses.
        if tree.changed_lines:
            raise Refused(f"{self._path}:{tree.changed_lines[0]}: not valid YAML", help)
        if len(documents) > 1 or not all(isinstance(data, dict) for data in documents):
            raise Refused(f"{self._path} does not hold one YAML mapping", help)
        self._text = text
        self._is_blank = not documents
        self.data: dict[str, Any] = documents[0] if documents else {}

    def _record_key(self, keys: Sequence[str]) -> str:
        return f"{self._path}#/{_pointer(keys)}"

    def _refusal(self, help: str) -> Refused:
        return Refused(f"cannot change {self._path} without changing something else", help)


def _pointer(keys: Sequence[str]) -> str:
    return "/".join(keys)


def _nodes_along(editor: YamlEditor, keys: Sequence[str]) -> list[Node]:
    """Return the value at each of the keys, as far as they exist."""
    nodes = []
    for depth in range(1, len(keys) + 1):
        node = editor.node(_pointer(keys[:depth]))
        if node is None:
            break
        nodes.append(node)
    return nodes


def _is_null(node: Node | None) -> bool:
    return node is not None and node.is_null


def _is_empty(node: Node) -> bool:
    """Return whether a key is followed by nothing, or by brackets with nothing in them."""
    if node.style == "[":
        return not node.items and not node.pairs
    return node.is_null and not node.text


def _holding(entry: Any, name: str) -> Any:
    return {name: entry} if name else [entry]


def _nested(keys: Sequence[str], value: Any) -> Any:
    for key in reversed(keys):
        value = {key: value}
    return value
