"""The repository as import resolvers see it.

Every question is noted as a key. A file is linked again only when the answer to one of its keys may have
changed, so a resolver must learn about other files through the methods here and in no other way.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from governance.code.facts import EFFECT, LISTED, METHOD, MODULE, STAR, Definition, Facts, Import
from governance.code.language_table import PAGE_ENDINGS, language_of
from governance.code.paths import ancestors, folder_of, name_of

T = TypeVar("T")
#: Returns the top-level name of a definition, if it has one. See `Dialect.binding`.
Binding = Callable[[Definition], str | None]


class Names(NamedTuple):
    """A file's top-level names."""

    #: The units behind each name. A variable's is the module.
    units: dict[str, list[str]]
    imports: dict[str, list[Import]]
    stars: list[Import]
    effects: list[Import]


def names_of(facts: Facts, binding: Binding) -> Names:
    names = Names(units={}, imports={}, stars=[], effects=[])
    for definition in facts.definitions:
        if definition.test:
            continue
        name = binding(definition)
        if name:
            names.units.setdefault(name, []).append(definition.unit)
    for name in facts.variables:
        names.units.setdefault(name, []).append(MODULE)
    for item in facts.imports:
        if item.name == STAR:
            names.stars.append(item)
        elif item.name == EFFECT:
            names.effects.append(item)
        elif item.name != LISTED:
            names.imports.setdefault(item.name, []).append(item)
    return names


class Outline(NamedTuple):
    """A file's definitions at every depth."""

    definitions: dict[str, Definition]
    #: For each method's name, the symbols that end in it.
    methods: dict[str, list[str]]
    bases: Mapping[str, Sequence[str]]


def outline_of(facts: Facts) -> Outline:
    outline = Outline(definitions={}, methods={}, bases=facts.bases)
    for definition in facts.definitions:
        if not definition.test and definition.symbol not in outline.definitions:
            outline.definitions[definition.symbol] = definition
            if definition.kind == METHOD:
                outline.methods.setdefault(definition.name, []).append(definition.symbol)
    return outline


class World:
    def __init__(
        self,
        paths: Iterable[str],
        facts: Callable[[str], Facts],
        declared: Callable[[str], Iterable[str]],
        configs: Mapping[str, Mapping[str, Any]],
        binding_for: Callable[[str], Binding],
    ) -> None:
        self._paths = set(paths)
        #: A file's facts. This notes no key, so a resolver may call it only for the file that it was given.
        self.facts = facts
        self._declared = declared
        self._configs = configs
        self._binding_for = binding_for
        self._names: dict[str, Names] = {}
        self._memo: dict[Hashable, tuple[Any, set[str]]] = {}
        #: The keys noted since the last `reset_keys`.
        self.keys: set[str] = set()

    def memo(self, question: Hashable, answer: Callable[[], T]) -> T:
        """Answer a question once, and note its keys each time that it is asked."""
        known = self._memo.get(question)
        if known is None:
            outer_keys = self.keys
            self.keys = set()
            known = (answer(), self.keys)
            self._memo[question] = known
            self.keys = outer_keys
        result: T
        result, keys = known
        self.keys |= keys
        return result

    def reset_keys(self) -> None:
        """Start noting the keys of another file."""
        self.keys = set()

    def forget(self) -> None:
        self._names.clear()
        self._memo.clear()

    def configs(self, family: str) -> Mapping[str, Any]:
        """Return what the family's dialect kept of each build file, by path."""
        return self._configs.get(family, {})

    def family(self, path: str) -> str:
        language = language_of(path)
        return language.family if language else ""

    def exists(self, path: str) -> bool:
        self.keys.add(path)
        return path in self._paths

    def is_folder(self, folder: str) -> bool:
        self.keys.add(f"{name_of(folder)}/")
        return folder in self._folders

    def folders_named(self, name: str) -> Sequence[str]:
        self.keys.add(f"{name}/")
        return self._folders_by_name.get(name, ())

    def in_folder(self, folder: str) -> Sequence[str]:
        self.keys.add(f"{folder}/*")
        return self._by_folder.get(folder, ())

    def under(self, folder: str) -> list[str]:
        """Return the files in a folder and in those below it."""
        self.keys.add(f"{folder}/**")
        if not folder:
            return self._sorted
        # "0" is the character after the slash.
        start = bisect_left(self._sorted, f"{folder}/")
        end = bisect_left(self._sorted, f"{folder}0")
        return self._sorted[start:end]

    def named(self, file_name: str) -> Sequence[str]:
        self.keys.add(f"*/{file_name}")
        return self._by_name.get(file_name, ())

    def with_stem(self, stem: str) -> list[str]:
        """Return the files whose path is `stem`, a dot and anything."""
        folder, _, name = stem.rpartition("/")
        self.keys.add(f"{folder}/{name.partition('.')[0]}.*")
        return [path for path in self._by_folder.get(folder, ()) if path.startswith(f"{stem}.")]

    def declaring(self, name: str, folder: str | None = None) -> Sequence[str]:
        """Return the files that define a name at their top level: those of one folder, or all."""
        self.keys.add(name)
        if folder is None:
            return self._by_declared.get(name, ())
        index = self.memo(("declared in", folder), lambda: self._index(self._by_folder.get(folder, ())))
        return index.get(name, ())

    def names(self, path: str) -> Names:
        """Return a file's names. Note each one that is looked up in them, as `binds` does."""
        self.keys.add(path)
        names = self._names.get(path)
        if names is None:
            names = self._names[path] = names_of(self.facts(path), self._binding_for(path))
        return names

    def binds(self, path: str, name: str) -> bool:
        self.keys.add(name)
        names = self.names(path)
        return name in names.units or name in names.imports

    def whole(self, path: str) -> Facts:
        """Return a file's facts, for a resolver that depends on all of its names and imports."""
        self.keys.update((path, f"{path}:*"))
        return self.facts(path)

    def outline(self, path: str) -> Outline:
        """Return a file's symbols, kinds, units and parent classes. No key notes a change to their lines."""
        self.keys.update((path, f"{path}:."))
        return self.memo(("outline", path), lambda: outline_of(self.facts(path)))

    def namespace(self, path: str) -> str:
        self.keys.add(path)
        return self.facts(path).namespace

    def has_imports(self, path: str) -> bool:
        self.keys.add(path)
        return bool(self.facts(path).imports)

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._paths)

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        return _grouped(self._sorted, folder_of)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return _grouped(self._sorted, name_of)

    @cached_property
    def _folders(self) -> set[str]:
        return _code_folders(self._paths)

    @cached_property
    def _folders_by_name(self) -> dict[str, list[str]]:
        return _grouped(sorted(self._folders), name_of)

    @cached_property
    def _by_declared(self) -> dict[str, list[str]]:
        return self._index(self._sorted)

    def _index(self, paths: Iterable[str]) -> dict[str, list[str]]:
        index = defaultdict(list)
        for path in paths:
            for name in self._declared(path):
                index[name].append(path)
        return index


def keys_of_change(path: str, old: Facts | None, new: Facts | None, binding: Binding) -> set[str]:
    """Return the keys whose answers may differ once a file is added, edited or removed."""
    before = names_of(old or Facts(), binding)
    after = names_of(new or Facts(), binding)
    keys = _differing(before.units, after.units) | _differing(before.imports, after.imports)
    if old is None or new is None:
        folder, _, name = path.rpartition("/")
        keys.update(f"{above}/**" for above in ancestors(folder))
        return keys | {path, f"{folder}/*", f"*/{name}", f"{folder}/{name.partition('.')[0]}.*"}
    if keys or old.imports != new.imports:
        keys.add(f"{path}:*")
    if _symbols(old) != _symbols(new) or old.bases != new.bases:
        keys.add(f"{path}:.")
    if before.stars != after.stars or old.namespace != new.namespace or bool(old.imports) != bool(new.imports):
        keys.add(path)
    return keys


def _differing(before: Mapping[str, object], after: Mapping[str, object]) -> set[str]:
    return {name for name in before.keys() | after.keys() if before.get(name) != after.get(name)}


def _symbols(facts: Facts) -> list[tuple[str, str, str]]:
    return [
        (definition.symbol, definition.kind, definition.unit) for definition in facts.definitions if not definition.test
    ]


def keys_of_folders(old_paths: Iterable[str], new_paths: Iterable[str]) -> set[str]:
    """Return the keys of the folders that came or went."""
    old, new = _code_folders(old_paths), _code_folders(new_paths)
    return {f"{name_of(folder)}/" for folder in old ^ new}


def _code_folders(paths: Iterable[str]) -> set[str]:
    """Return the folders that hold code. One of templates, often named after its package, is no package itself."""
    return folders_holding({folder_of(path) for path in paths if not path.endswith(PAGE_ENDINGS)})


def folders_holding(folders: Iterable[str]) -> set[str]:
    found = {""}
    for folder in folders:
        while folder not in found:
            found.add(folder)
            folder = folder_of(folder)
    return found


def _grouped(paths: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for path in paths:
        groups[key(path)].append(path)
    return groups
