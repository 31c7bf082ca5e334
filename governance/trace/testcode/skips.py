"""The ways in which test frameworks are told not to run a test."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from governance.trace.normal_form import is_string
from governance.trace.testcode.blocks import HELPER, Block, Outline


class _Patterns(NamedTuple):
    #: These skip a test, unless they stand under a condition.
    always: str
    #: These take a condition, or let a test fail unnoticed.
    sometimes: str


_NOTHING = "(?!)"
_BY_FAMILY = {
    "python": _Patterns(
        always=r"(?:@|pytestmark = \[?)(?:pytest\.)?mark\.skip\b|@(?:unittest\.)?skip\(|pytest\.skip\(|self\.skipTest\("
        r"|raise (?:unittest\.)?SkipTest|__test__ = False",
        sometimes=r"mark\.(?:skip|xfail)\w*|@(?:\w+\.)?(?:skip[A-Z_]\w*|expectedFailure)|pytest\.(?:xfail|importorskip)",
    ),
    "javascript": _Patterns(
        always=r"\b(?:it|test|describe|context|suite|specify)(?:\.\w+)?\.(?:skip|fixme)(?=\.each|\(\s*[\"'`)])"
        r"|(?<![\w.])x(?:it|test|describe|context|specify)(?=[(.])|\b(?:this|t|ctx|context)\.skip\(\)|\bskip: true",
        sometimes=r"\b(?:it|test|describe)(?:\.\w+)?\.(?:skip|fixme|skipIf|runIf|fails?|failing)\b|\bt\.(?:skip|todo)\(",
    ),
    "go": _Patterns(
        always=r"\b(?:t|T\(\))\.Skip(?:f|Now)?\(|(?<![\w.])(?:[XP](?:It|Describe|Context|When)|Skip)\("
        r"|(?m:^//go:build ignore)",
        sometimes=r"(?m:^//go:build .*)",
    ),
    "ruby": _Patterns(
        always=r"(?<![\w.:])x(?:it|specify|example|scenario|describe|context|feature)\b"
        r"|(?m:^[ \t]*(?:skip|pending|omit)(?=$|[ (]+[\"']| if| unless))|, :(?:skip|pending)\b"
        r"|, (?:skip|pending): (?:true|[\"'])|\{ skip\b",
        sometimes=_NOTHING,
    ),
    "jvm": _Patterns(
        always=r"@(?:[\w.]+\.)?(?:Disabled|Ignored?)\b|\benabled ?= ?false|(?<![\w.])(?:x(?:it|test|describe|context"
        r"|should)|ignore)\(|\" ignore\b|\.ignore\)|\bassumeTrue\(false|(?m:^[ \t]*pending$)",
        sometimes=r"@(?:Disabled|Enabled)\w+|\bassum(?:e|ing)(?:True|False|That)?\(",
    ),
    "csharp": _Patterns(
        always=r"[\[,] ?(?:Ignore|Explicit)\b(?=[(\]])|[(,] ?Skip ?= ?[\"\w]"
        r"|\bAssert\.(?:Ignore|Inconclusive|Skip|Pass)\(",
        sometimes=r"\bSkip\.If\w*|\bAssume\.That|\bAssert\.Skip\w+",
    ),
    "php": _Patterns(
        always=r"\bmarkTest(?:Skipped|Incomplete)\(|\)->(?:skip|todo)\((?=[\"')])",
        sometimes=r"#\[Requires\w+",
    ),
    "rust": _Patterns(always=r"#\[ignore\b", sometimes=r"#\[cfg\((?!test\))[^\]]*|#\[cfg_attr\([^\]]*ignore"),
    "swift": _Patterns(
        always=r"\bXCTSkip\(|\.disabled\((?!if)|(?<![\w.])x(?:it|describe|context)\(",
        sometimes=r"\bXCTSkip\w+|\.(?:disabled|enabled)\(if|\bXCTExpectFailure|\bwithKnownIssue",
    ),
    "elixir": _Patterns(always=r"@(?:module|describe)?tag (?::skip|skip:|:pending)", sometimes=_NOTHING),
    "lua": _Patterns(always=r"(?<![\w.])pending\(|\.skip\(", sometimes=r"\.skipIf\("),
    "c": _Patterns(
        always=r"\bDISABLED_|\b(?:GTEST_SKIP|SKIP|QSKIP|TEST_IGNORE\w*)\(|\bdoctest::skip\(\)", sometimes=_NOTHING
    ),
    "bash": _Patterns(always=r"\bstartSkipping\b|(?m:^[ \t]*(?:skip|exit 77)\b)", sometimes=_NOTHING),
}
#: These run one test or group, and so skip all the others.
_FOCUS = re.compile(
    rb"\b(?:it|test|describe|context)\.only\b|(?<![\w.])(?:f(?:it|describe|context)|F(?:It|Describe))[( ]+[\"'`]"
)
_SETUP = re.compile(r"(?i)set_?up\w*|before\w*|TestMain")
_CONDITION = re.compile(r"(?:^|_)(?:if|unless|case|when|switch|catch|except|rescue|guard|ternary|conditional)(?:_|$)")
_SHORT_CIRCUIT = ("binary", "binary_expression", "boolean_operator", "list")


class Skip(NamedTuple):
    #: What a message calls it, such as "`@pytest.mark.skip`" or "its name".
    text: str
    is_certain: bool


class Skips:
    """The skips of one file."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        #: By the innermost test or group that holds them. None stands for the file.
        self._within: dict[Block | None, list[Skip]] = defaultdict(list)
        patterns = _BY_FAMILY[outline.language.family]
        pattern = f"(?P<always>{patterns.always})|{patterns.sometimes}".encode()
        for found, node in self._in_code(re.compile(pattern)):
            block = self._innermost(found.end() - 1)
            if self._is_only_defined(node, block):
                continue
            is_certain = bool(found["always"]) and not _is_conditional(node, block)
            if block and block.kind == HELPER and _SETUP.fullmatch(block.name):
                block = block.parent
            written = found[0].decode(errors="replace").strip(" \t(,{\"'")
            self._within[block].append(Skip(f"`{written}`", is_certain))
        self._focused = [self._innermost(found.start()) for found, _ in self._in_code(_FOCUS)]

    def of(self, test: Block) -> list[Skip]:
        """Return what keeps a test from running, or may: in it, in the groups around it, or in the file."""
        around = [test, *test.ancestors()]
        skips = [skip for block in (*around, None) for skip in self._within.get(block, ())]
        # A subtest that is skipped leaves the others running.
        for block, inner in self._within.items():
            if block and test in block.ancestors():
                skips += [skip._replace(is_certain=False) for skip in inner]
        if self._focused and not any(block in around for block in self._focused):
            skips.append(Skip("the focus on another test", is_certain=False))
        return skips

    def _in_code(self, pattern: re.Pattern[bytes]) -> Iterator[tuple[re.Match[bytes], Node]]:
        """Yield each match that is in no string or comment, with its node."""
        for found in pattern.finditer(self._outline.source):
            node = self._outline.root.descendant_for_byte_range(found.end() - 1, found.end())
            if node and (found[0].startswith(b"//go:") or not self._is_text(found.start())):
                yield found, node

    def _is_text(self, position: int) -> bool:
        node = self._outline.root.descendant_for_byte_range(position, position + 1)
        if node is None or node.parent is None:
            return False
        is_inside_string = is_string(node.parent) and position + 1 < node.parent.end_byte
        return is_inside_string or any(word in node.type for word in ("comment", "heredoc", "content"))

    def _innermost(self, position: int) -> Block | None:
        around = [block for block in self._outline.blocks if block.start <= position < block.end]
        return around[-1] if around else None

    def _is_only_defined(self, node: Node, block: Block | None) -> bool:
        """Return whether a skip is given a name for later use, as in `needs_db = pytest.mark.skipif(...)`."""
        if block or self._outline.language.family not in ("python", "javascript"):
            return False
        while node.parent and node.parent.parent:
            node = node.parent
        return bool(re.match(r"(?!pytestmark|__test__)(?:export )?(?:const )?\w+ = ", self._outline.text(node)))


def _is_conditional(node: Node, block: Block | None) -> bool:
    start = block.start if block else 0
    outer = node.parent
    while outer and outer.start_byte >= start:
        if _CONDITION.search(outer.type) or (outer.type in _SHORT_CIRCUIT and outer.start_byte < node.start_byte):
            return True
        outer = outer.parent
    return False
