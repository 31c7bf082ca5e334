"""gov's entry in the YAML file of pre-commit or of lefthook."""

from collections.abc import Sequence
from typing import Any

from governance.agents.install.lines import spliced
from governance.agents.install.plan import InstallPlan
from governance.errors import Refused
from governance.util.encoding import Text
from governance.yamlio import emit
from governance.yamlio.reading import parse
from governance.yamlio.tree import LIST, MAPPING, Node, YamlError, compose


class ManagerConfig:
    """`keys` lead to a mapping that takes the entry under `name` or, with no name, to a list."""

    def __init__(self, plan: InstallPlan, path: str) -> None:
        self._plan, self._path = plan, path
        self._load(plan.text(path) or Text(""))

    def add(self, keys: Sequence[str], entry: Any, name: str = "") -> None:
        chain = self._chain(keys)
        value: Any = {name: entry} if name else [entry]
        for key in reversed(keys[len(chain) :]):
            value = {key: value}
        if not chain and not name:
            self._plan.record.made.add(self._key(keys))
        holder = chain[-1][1] if chain else self._root
        text, before = self._text, _leaves(self.data)
        if holder and (holder.pairs or holder.items):
            at = self._last_line(holder) + 1
            indent = self._column(holder.pairs[0][0].start if holder.pairs else self._dash(holder, holder.items[0]))
        elif chain:
            key_node, at = chain[-1][0], self._line(chain[-1][0].start) + 1
            indent, line = self._column(key_node.start) + 2, text.lines()[at - 1].rstrip("\r\n")
            head, colon, tail = line.partition(":")
            empty = tail[: tail.index("]" if "[" in tail else "}") + 1] if tail.lstrip()[:1] in ("[", "{") else ""
            self._plan.record.empty[self._key(keys[: len(chain)])] = empty
            text = spliced(text, at - 1, at, [head + colon + tail.removeprefix(empty)])
        else:
            at, indent = len(text.lines()), 0
        if isinstance(value, list):
            block = emit.item(entry, indent)
        else:
            [(key, value)] = value.items()
            block = emit.pair(key, value, indent)
        try:
            self._load(spliced(text, at, at, (" " * indent + block).split("\n")))
            sound = before < _leaves(self.data) and len(self._chain(keys)) == len(keys)
        except Refused:
            sound = False
        if not sound:
            raise self._stuck(f"add this under `{'.'.join(keys)}` by hand: {emit.inline(entry)}")
        self._plan.write(self._path, self._text.raw)

    def remove(self, keys: Sequence[str], step: str | int) -> None:
        """Take out one item or key, and the keys that were there only to hold it."""
        chain, empty = self._chain(keys), self._plan.record.empty
        if len(chain) < len(keys) or any(value.style for _, value in chain):
            raise self._stuck("take gov's entry out by hand")
        holder = chain[-1][1]
        if isinstance(step, int):
            start, last = self._dash(holder, holder.items[step]), self._last_line(holder.items[step])
        else:
            key, value = next(pair for pair in holder.pairs if pair[0].text == step)
            start, last = key.start, self._last_line(value)
        first = self._line(start)
        kept: list[str] = []
        # pre-commit wants its list, even an empty one.
        keeps_list = isinstance(step, int) and self._key(keys) not in self._plan.record.made
        while chain and len(chain[-1][1].pairs or chain[-1][1].items) == 1:
            was = empty.get(self._key(keys[: len(chain)]), " []" if keeps_list else None)
            line = self._line(chain.pop()[0].start)
            own, *between = (text.rstrip("\r\n") for text in self._text.lines()[line:first])
            first, kept = line, [*([] if was is None else [own.replace(":", f":{was}", 1)]), *between, *kept]
            if was is not None:
                break
        self._load(spliced(self._text, first, last + 1, kept))
        self._plan.write(self._path, self._text.raw)

    def _load(self, text: Text) -> None:
        help = "mend it and try again; nothing was changed"
        try:
            tree, documents = compose(text.clean), parse(text.raw.encode())
        except YamlError as error:
            raise Refused(error.located(self._path), help) from None
        # The reader forgives slips that the file's own tool does not.
        for number, (typed, read) in enumerate(zip(text.clean.split("\n"), tree.source.split("\n"), strict=False), 1):
            if typed.rstrip() != read.rstrip():
                raise Refused(f"{self._path}:{number}: not valid YAML", help)
        if len(documents) > 1 or not all(isinstance(data, dict) for data in documents):
            raise Refused(f"{self._path} does not hold one YAML mapping", help)
        self._text, self._source, self._root = text, tree.source, next(iter(tree.documents), None)
        self.data: dict[str, Any] = documents[0] if documents else {}

    def _chain(self, keys: Sequence[str]) -> list[tuple[Node, Node]]:
        """The key and the value at each step, as far as they exist."""
        chain, node = [], self._root
        for name in keys:
            if not (pair := next((p for p in node.pairs if p[0].text == name), None) if node else None):
                break
            chain.append(pair)
            node = pair[1]
        return chain

    def _last_line(self, node: Node) -> int:
        while node.kind in (LIST, MAPPING) and not node.style:
            node = node.items[-1] if node.items else node.pairs[-1][1]
        return self._line(len(self._source[: node.end].rstrip()))

    def _dash(self, holder: Node, item: Node) -> int:
        index = item.start
        while (index := self._source.rfind("-", holder.start, index)) > 0:
            if not self._source[index - self._column(index) : index].strip():
                break
        return max(index, holder.start)

    def _line(self, index: int) -> int:
        return self._source.count("\n", 0, index)

    def _column(self, index: int) -> int:
        return index - self._source.rfind("\n", 0, index) - 1

    def _key(self, keys: Sequence[str]) -> str:
        return f"{self._path}#/{'/'.join(keys)}"

    def _stuck(self, help: str) -> Refused:
        return Refused(f"cannot change {self._path} without changing something else", help)


def _leaves(data: Any, pointer: tuple[object, ...] = ()) -> set[tuple[object, ...]]:
    if isinstance(data, dict | list):
        children = data.items() if isinstance(data, dict) else enumerate(data)
        return {leaf for key, child in children for leaf in _leaves(child, (*pointer, key))}
    return set() if data is None else {(*pointer, data)}
