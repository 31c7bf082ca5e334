"""Finds where a file names the words of the frameworks' rules. Most files name none, and must cost next to nothing."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from tree_sitter import Node

from governance.code.dialect import text_of
from governance.code.facts import CLASS, Definition
from governance.code.surfaces.expressions import Expression, named_by
from governance.code.surfaces.framework import Framework, Rule, Words
from governance.code.surfaces.source_file import SourceFile

#: In these families an import says where each name comes from. In the others a file need only name the framework.
_EXPLICIT_IMPORTS = ("python", "javascript", "go")
_APPLIED_BY_HAND = re.compile(rb"\((?:[^()]|\([^()]*\))*\)\(")
_CLASS_NAME = re.compile(r"[\w.:\\]+")


class MemberWords:
    """The rules' words that stand after a dot in one file, found in one pass for every framework."""

    def __init__(self, file: SourceFile, frameworks: Sequence[Framework]) -> None:
        self._file = file
        self.spans: dict[str, list[tuple[int, int]]] = {}
        self._found: dict[str, list[Expression]] = {}
        pattern, only_decorators = _member_pattern(tuple(framework.words for framework in frameworks))
        source = file.syntax.source
        for found in pattern.finditer(source):
            word = found[1].decode()
            if word not in only_decorators or _may_decorate(source, found):
                self.spans.setdefault(word, []).append(found.span(1))

    def named(self, word: str) -> list[Expression]:
        if word not in self._found:
            tokens = filter(None, map(self._file.variables.token_at, self.spans.get(word, ())))
            self._found[word] = [named_by(token, self._file.types) for token in tokens]
        return self._found[word]


def _may_decorate(source: bytes, found: re.Match[bytes]) -> bool:
    line = source[source.rfind(b"\n", 0, found.start()) + 1 : found.start()]
    return line.lstrip().startswith((b"@", b"#[", b"[")) or _APPLIED_BY_HAND.match(source, found.end()) is not None


@cache
def _member_pattern(all_words: tuple[Words, ...]) -> tuple[re.Pattern[bytes], set[str]]:
    """Return a pattern for every word after `.`, `->` or `::`, and the words that only decorators have."""
    words = {word for each in all_words for word in each.on_router | each.others}
    called = {word for each in all_words for word in each.called}
    alternatives = b"|".join(re.escape(word.encode()) for word in sorted(words)) or rb"(?!)"
    separator = rb"[.>:]" if any(each.has_arrows for each in all_words) else rb"\."
    return re.compile(rb"%b\s*(%b)(?![\w$])" % (separator, alternatives)), words - called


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
        if framework.reader or not words.on_router.isdisjoint(self._members.spans):
            return True
        if self.checks_imports:
            is_named = not words.others.isdisjoint([*self._own_names.values(), *self._members.spans])
            if self.imported and (is_named or "default" in words.others):
                return True
        elif any(word in self._file.text for word in words.others):
            return True
        if self.imported and framework.controllers and self.definitions(Rule(definition=framework.controllers)):
            return True
        return any(map(self._may_match_code, framework.rules_without_words))

    def _may_match_code(self, rule: Rule) -> bool:
        if rule.base or rule.definition:
            return bool(self.definitions(rule))
        if rule.statement:
            return re.search(rule.statement, self._file.text) is not None
        is_sought = bool(rule.table) or self.imported or not self.checks_imports
        return is_sought and any(word in self._file.text for word in (*rule.entry, *rule.table))

    def definitions(self, rule: Rule) -> list[tuple[Definition, Node]]:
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
