"""Finds where a file names the words of the frameworks' rules. Most files name none, and must cost next to nothing."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from tree_sitter import Node

from governance.code.dialect import text_of
from governance.code.facts import CLASS, Definition
from governance.code.surfaces.expressions import Expression, named_by
from governance.code.surfaces.framework import Framework, FrameworkRule, Words
from governance.code.surfaces.source_file import SourceFile

#: In these families an import says where each name comes from. In the others a file need only name the framework.
_EXPLICIT_IMPORTS = ("python", "javascript", "go")
_APPLIED_BY_HAND = re.compile(rb"\((?:[^()]|\([^()]*\))*\)\(")
_AFTER_DOT = re.compile(rb"\.\s*(\w+)")
_AFTER_DOT_OR_ARROW = re.compile(rb"[.>:]\s*(\w+)")
_LAST_WORD = re.compile(rb"(?<![\w$])([\w$]+)[\s.>:?!-]*$")
_GIVEN_A_PATH = re.compile(rb"""(?:<[^(]*>)?\(\s*[\[fr]?["'`](?:[/*"'`$]|[A-Z]+ /)""")
#: A reader that is listed here runs only on a file that holds one of its texts.
_READER_TEXTS = {"trpc": ("rocedure", "outer({", "mergeRouters"), "server-actions": ("use server",)}
_CLASS_NAME = re.compile(r"[\w.:\\]+")


class MemberWords:
    """The rules' words that stand after a dot in one file, found in one pass for every framework."""

    def __init__(self, file: SourceFile, frameworks: Sequence[Framework]) -> None:
        self._file = file
        self._found: dict[str, list[Expression]] = {}
        words, only_decorators = _all_words(tuple(framework.words for framework in frameworks))
        has_arrows = any(framework.words.has_arrows for framework in frameworks)
        source = file.syntax.source
        #: Where each of the words stands.
        self.spans: dict[str, list[tuple[int, int]]] = {}
        for word in words.intersection((_AFTER_DOT_OR_ARROW if has_arrows else _AFTER_DOT).findall(source)):
            spans = _spans_of(word, source)
            if word in only_decorators:
                spans = [span for span in spans if _may_decorate(source, *span)]
            if spans:
                self.spans[word.decode()] = spans

    def may_register(self, word: str, framework: Framework) -> bool:
        """Return whether a word could be a router's method, in a file that does not import the framework.

        A plain word such as `get` is everywhere, so it must be given a path, or be called on a router's name.
        """
        if not (word.isalpha() and word[1:].islower()):
            return True
        source = self._file.syntax.source
        for start, end in self.spans[word]:
            receiver = _LAST_WORD.search(source[max(0, start - 60) : start])
            name = receiver[1].decode() if receiver else ""
            if name in ("this", "self"):
                continue
            if _GIVEN_A_PATH.match(source, end) or (name and re.fullmatch(framework.router_names, name)):
                return True
            if not framework.has_routes or _may_decorate(source, start, end):
                return True
        return False

    def named(self, word: str) -> list[Expression]:
        if word not in self._found:
            tokens = filter(None, map(self._file.variables.token_at, self.spans.get(word, ())))
            self._found[word] = [named_by(token, self._file.types) for token in tokens]
        return self._found[word]


def _spans_of(word: bytes, source: bytes) -> list[tuple[int, int]]:
    """Return where a word stands after `.`, `->` or `::`. A search for the plain word is the quickest."""
    spans = []
    start = source.find(word)
    while start >= 0:
        end = start + len(word)
        is_member = source[max(0, start - 40) : start].rstrip().endswith((b".", b"->", b"::"))
        if is_member and not source[end : end + 1].replace(b"_", b"a").isalnum():
            spans.append((start, end))
        start = source.find(word, end)
    return spans


def _may_decorate(source: bytes, start: int, end: int) -> bool:
    line = source[source.rfind(b"\n", 0, start) + 1 : start]
    return line.lstrip().startswith((b"@", b"#[", b"[")) or _APPLIED_BY_HAND.match(source, end) is not None


@cache
def _all_words(all_words: tuple[Words, ...]) -> tuple[set[bytes], set[bytes]]:
    """Return the words of every framework, and those of them that only decorators have."""
    words = {word.encode() for each in all_words for word in each.on_router | each.others}
    return words, words - {word.encode() for each in all_words for word in each.called}


class Mentions:
    """What one file imports of one framework, and the names in it that the framework's rules may match."""

    def __init__(self, file: SourceFile, framework: Framework, members: MemberWords) -> None:
        self._file = file
        self._framework = framework
        self._members = members
        self.checks_imports = bool(framework.imports) and framework.family in _EXPLICIT_IMPORTS
        #: The file's names for what it imports from the framework, each with the framework's own name for it.
        self._own_names: dict[str, str] = {}
        self.imported = any(module in file.text for module in framework.imports)
        if self.imported and self.checks_imports:
            for name, full in file.imported_names.items():
                if self._is_own_module(".".join(full)):
                    # The framework's module itself goes by `default`.
                    self._own_names[name] = "default" if len(full) == 1 or full[-1] in framework.imports else full[-1]
            self.imported = bool(self._own_names) or any(self._is_own_module(item.module) for item in file.imports)

    def _is_own_module(self, module: str) -> bool:
        return any(module == own or module.startswith((f"{own}.", f"{own}/")) for own in self._framework.imports)

    def may_match(self) -> bool:
        """Return False if it is plain that no rule matches."""
        framework, words = self._framework, self._framework.words
        if framework.reader and any(text in self._file.text for text in _READER_TEXTS.get(framework.reader, ("",))):
            return True
        called = words.on_router & self._members.spans.keys()
        if called and (self.imported or framework.facades):
            return True
        if any(self._members.may_register(word, framework) for word in called):
            return True
        if self.checks_imports:
            is_named = not words.others.isdisjoint([*self._own_names.values(), *self._members.spans])
            if self.imported and (is_named or "default" in words.others):
                return True
        elif any(word in self._file.text for word in words.others):
            return True
        if (
            self.imported
            and framework.controllers
            and self.definitions(FrameworkRule(definition=framework.controllers))
        ):
            return True
        return any(map(self._may_match_code, framework.rules_without_words))

    def _may_match_code(self, rule: FrameworkRule) -> bool:
        if rule.base or rule.definition:
            return bool(self.definitions(rule))
        if rule.statement:
            return re.search(rule.statement, self._file.text) is not None
        is_sought = bool(rule.table) or self.imported or not self.checks_imports
        return is_sought and any(word in self._file.text for word in (*rule.entry, *rule.table))

    def definitions(self, rule: FrameworkRule) -> list[tuple[Definition, Node]]:
        """Return the definitions that have a rule's `base` and match its `definition`."""
        found = self._file.definitions
        if rule.definition:
            matches = re.compile(rule.definition).fullmatch
            found = [(definition, node) for definition, node in found if matches(definition.symbol)]
        if rule.base and found:
            parents = (node for node in self._file.syntax.captures["base"] if _is_base(text_of(node), rule.base))
            heirs = set(map(self._file.symbol_at, parents))
            found = [(item, node) for item, node in found if item.kind == CLASS and item.symbol in heirs]
        return found

    def named(self, names: Iterable[str], on_router: bool) -> list[Expression]:
        """Return the names and calls that go by one of a rule's names."""
        if on_router:
            found = [item for name in names for item in self._members.named(name)]
            return [item for item in found if item.receiver is not None]
        if self.checks_imports and not self.imported:
            return []
        return [item for name in names for item in self._ending_in(name) if self._is_named(item, name)]

    def _ending_in(self, name: str) -> list[Expression]:
        word, variables = name.rpartition(".")[2], self._file.variables
        if not self.checks_imports:
            return variables.mentions(word)
        local = [local for local, own in self._own_names.items() if own == word]
        local += ["require"] if word == "default" else []
        bare = [item for each in local for item in variables.mentions(each) if item.receiver is None]
        return [*bare, *self._members.named(word)]

    def _is_named(self, expression: Expression, name: str) -> bool:
        dotted = expression.dotted or expression.name
        if self.checks_imports:
            head, dot, rest = dotted.partition(".")
            if head in self._own_names and expression.dotted:
                dotted = f"{self._own_names[head]}{dot}{rest}"
            elif not self._is_own_module(expression.loaded_module):
                return False
            elif expression.name == "require":
                dotted = "default" if expression.applied_to else ""
        return dotted == name or dotted.endswith(f".{name}")


@cache
def _is_base(written: str, pattern: str) -> bool:
    """Return whether a parent class's name, without its arguments, ends as the pattern says."""
    name = found[0] if (found := _CLASS_NAME.match(written)) else ""
    starts = [0, *(separator.end() for separator in re.finditer(r"[.:\\]+", name))]
    return any(re.fullmatch(pattern, name[start:]) for start in starts)
