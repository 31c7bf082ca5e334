"""The literal words that every match must hold, so that most files are never parsed or searched."""

import re
import warnings
from collections.abc import Iterator
from importlib import import_module
from typing import Any, NamedTuple

METAVARIABLE = re.compile(r"\$\$\$(?:[A-Z_][A-Z0-9_]*)?|\$\$?[A-Z_][A-Z0-9_]*")
# POSIX classes and fuzzy matching, which `re` reads as literal text and `regex` does not.
_READ_DIFFERENTLY = re.compile(r"\[:|\{[\d<=+,]*[deis]")

Groups = tuple[tuple[str, ...], ...]


class RegexShape(NamedTuple):
    words: Groups
    ignore_case: bool
    may_be_empty: bool


def pattern_words(pattern: str) -> Groups:
    code = re.split(r"#|//|/\*|--", pattern)[0]
    words = set(re.findall(r"\w+", METAVARIABLE.sub(" ", code)))
    return tuple((word,) for word in sorted(words, key=lambda word: (-len(word), word)))


def regex_shape(regex: str) -> RegexShape:
    with warnings.catch_warnings(action="ignore"):
        tree = import_module("re._parser").parse(regex)
    ignore_case = re.search(r"\(\?[a-z]*i", regex) is not None
    groups = () if _READ_DIFFERENTLY.search(regex) else sorted(set(_required(tree)), key=_rarity)
    if ignore_case:
        groups = [tuple(map(str.lower, group)) for group in groups if "".join(group).isascii()]
    return RegexShape(tuple(groups), ignore_case, tree.getwidth()[0] == 0)


def _rarity(group: tuple[str, ...]) -> tuple[int, tuple[str, ...]]:
    return -min(map(len, group)), group


def _required(sequence: Any) -> Iterator[tuple[str, ...]]:
    run = ""
    for operator, argument in sequence:
        if operator.name == "LITERAL":
            run += chr(argument)
            continue
        if run:
            yield (run,)
        run = ""
        if operator.name == "SUBPATTERN" or (operator.name.endswith("_REPEAT") and argument[0]):
            yield from _required(argument[-1])
        elif operator.name == "BRANCH":
            best = [min(_required(branch), key=_rarity, default=()) for branch in argument[1]]
            if all(best):
                yield tuple(word for group in best for word in group)
    if run:
        yield (run,)
