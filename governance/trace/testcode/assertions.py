"""Recognises an assertion by its words, and one that always holds, whatever the language and the library."""

import re

_ASSERTION = re.compile(
    r"(?i:assert|refute|verif(?:y|ies|iable)|should|\bmust[A-Z_ ]|\bwont_|\bfail\w*[(!]|\bflunk\b)"
    r"|(?<![\w$])(?:[eE]xpect[ {.!](?!=)|(?:[eE]xpect|check|Eventually)\w*\()"
    r"|->expect|\.expect\w*\(|\.andExpect|\bis_expected"
    r"|\brequire\.[A-Z]|\bt\.(?:Error|Fatal|Fail|is|equal|deepEqual|ok|true|throws)|\b(?:EXPECT|REQUIRE|CHECK|VERIFY)"
    r"|\b(?:raise|throw|panic)\b|\.raises\(|\.unwrap\(|\bXCT|\.Received\("
)
_STRING = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`""")

#: `assert x`, `self.assertEqual(a, b)`, `assert_eq!(a, b)`
_CALLED = re.compile(r"(?P<verb>[#$]?[\w.:>-]+!?)(?:\((?P<enclosed>.*)\)| (?P<bare>.*))")
#: `expect(a).toBe(b)`, `expect(a).to eq b`, `assertThat(a).isTrue()`
_FLUENT = re.compile(r"(?P<opener>(?:\w+\.)?(?:[eE]xpect|assertThat))\((?P<subject>[^()]*)\)(?P<rest>(?:\.|->).*)")
#: `a shouldBe b`, `a.Should().Be(b)`
_SUFFIXED = re.compile(r"(?P<subject>[^ ().]+)[ .](?P<rest>(?:[sS]hould|must).*)")
_MATCHER = re.compile(r"(?P<verb>(?:[\w.>-]|\(\)(?=\.)|[ (](?=be|eq|Be|Equal))+)(?:[( ](?P<given>[^()]*))?\)*")
_VERB_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")

_ASSERTING = {"assert", "expect", "require", "check", "should", "must", "refute", "t"}
_FILLERS = {"self", "this", "static", "assertions", "xct", "that", "to", "be", "is", "are", "lu", "test"}
_TRUTH = {"true", "truthy", "ok"}
_FALSITY = {"false", "falsy", "falsey", "refute"}
_EQUALITY = {"equal", "equals", "eq", "eql", "same", "strict", "deep"}
_KNOWN = _ASSERTING | _FILLERS | _TRUTH | _FALSITY | _EQUALITY

_TRUE = re.compile(r"""(?i)true|[1-9]\d*|(?:!|not )false|"[^"]+"|'[^']+'""")
_FALSE = re.compile(r"(?i)false")
_OR_TRUE = re.compile(r"(?i)(?:[^()]|\([^()]*\))* (?:or|\|\|) true|true (?:or|\|\|) .*")
_COMPARISON = re.compile(r"(?P<left>.+?) ?(?:===?| is ) ?(?P<right>.+)")
_PLAIN_VALUE = re.compile(r"""[\w$]+|\d+\.\d+|"[^"]*"|'[^']*'""")


def has_assertion(code: str) -> bool:
    """Return whether some code, without comments, holds anything that is there to make a test fail."""
    return bool(_ASSERTION.search(_STRING.sub('""', code)))


def always_holds(statement: str) -> bool:
    """Return whether a statement asserts a constant, or that something equals itself. Nothing is evaluated."""
    text = re.sub(r"(?<=\() | (?=[).])|,(?= ?\))|;$|^(?:await|try) ", "", " ".join(statement.split()))
    fluent = _FLUENT.fullmatch(text) or _SUFFIXED.fullmatch(text)
    if fluent:
        matcher = _MATCHER.fullmatch(fluent["rest"])
        if not matcher:
            return False
        subject = _arguments(fluent["subject"])[:1]
        return _holds(f"expect {matcher['verb']}", subject + _arguments(matcher["given"] or ""), is_fluent=True)
    called = _CALLED.fullmatch(text)
    if not called:
        return False
    arguments = _arguments(called["enclosed"] or called["bare"] or "")
    # Go's libraries take the test first.
    if arguments[:1] == ["t"]:
        del arguments[0]
    return _holds(called["verb"], arguments, is_fluent=False)


def _holds(verb: str, operands: list[str], *, is_fluent: bool) -> bool:
    words = {word.lower() for word in _VERB_WORD.findall(verb)}
    # In lower case, `check` is more often a helper of the suite's own.
    if not operands or ("check" in words and not verb.isupper()) or not words <= _KNOWN or not words & _ASSERTING:
        return False
    compares = words & _EQUALITY or (words & {"is", "be"} and not words & (_TRUTH | _FALSITY))
    if compares or (is_fluent and len(operands) > 1):
        return len(operands) > 1 and "refute" not in words and _are_same(operands[0], operands[1])
    # JUnit takes a message first, and the others take it last.
    conditions = [operand for operand in operands if not _STRING.fullmatch(operand)] or operands[:1]
    if conditions[1:] not in ([], ["Is.True"]):
        return False
    if words & _FALSITY:
        return bool(_FALSE.fullmatch(conditions[0]))
    return _is_true(conditions[0])


def _is_true(condition: str) -> bool:
    comparison = _COMPARISON.fullmatch(condition)
    if comparison and _are_same(comparison["left"], comparison["right"]):
        return True
    return bool(_TRUE.fullmatch(condition) or _OR_TRUE.fullmatch(condition))


def _are_same(left: str, right: str) -> bool:
    """Return whether two operands are one literal or variable. A call or a property may give a new value."""
    return left == right and bool(_PLAIN_VALUE.fullmatch(left))


def _arguments(text: str) -> list[str]:
    """Split a list of arguments at the commas that stand in no bracket or string."""
    masked = _STRING.sub(lambda string: "_" * len(string[0]), text)
    arguments = []
    depth = 0
    start = 0
    for position, character in enumerate(f"{masked},"):
        depth += (character in "([{") - (character in ")]}")
        if character == "," and depth == 0:
            arguments.append(text[start:position].strip())
            start = position + 1
    return [argument for argument in arguments if argument]
