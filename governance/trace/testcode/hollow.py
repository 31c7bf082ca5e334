"""Says why a test cannot fail. A test that runs code and asserts nothing can: the code may raise."""

import re

from tree_sitter import Node

from governance.trace.testcode.assertions import always_holds, has_assertion
from governance.trace.testcode.blocks import Block, Outline
from governance.trace.testcode.statements import bodies_in, statements_of, text_without
from governance.util.words import truncate

_LITERAL = r"""(?:\d+|(?i:true|false|none|null|nil)|"[^"{$#]*"|'[^']*'|\[\]|\{\}|\(\))"""
_PRINT = (
    r"print\w*!?|puts|echo|console\.\w+|t\.Logf?|fmt\.Print\w*|System\.out\.print\w*|Console\.Write\w*|IO\.puts"
    r"|SUCCEED|succeed|Assert\.Pass|t\.pass|\$this->expectNotToPerformAssertions|\$this->addToAssertionCount"
)
_DOES_NOTHING = re.compile(
    rf"(?:pass|\.\.\.|:|:ok|_ = \w+|done\(\)|t\.(?:Parallel|Helper)\(\)|await Task\.CompletedTask|Ok\(\(\)\)|{_LITERAL}"
    rf"|(?:(?:const|let|var|val|local) )?\$?\w+ ?:?= ?{_LITERAL}|(?:{_PRINT})(?:[( ]{_LITERAL}?\)?)?)?;?"
)
_RETURN = re.compile(rf"(?:return(?: {_LITERAL}| Ok\(\(\)\))?|exit 0);?")
_NEVER = re.compile(r"(?i)if[ (]+(?:false|0)[ ):;]*(?:then|end|fi| )*")
_EXPECTS_FAILURE = re.compile(r"should_panic|[eE]xpected\w*\s*[=(]|\.fails\b|\.failing\b|->throws\(|DoesNotPerform")
_HANDLERS = ("except_clause", "catch_clause", "catch_block", "rescue")
#: A handler's head that catches a failed assertion. In Java and Ruby that is no ordinary exception.
_CATCHES_FAILURES = {
    "jvm": r"\b(?:Throwable|AssertionError|Error)\b",
    "ruby": r"(?<![\w:])(?:Exception|Minitest::Assertion)\b",
    "javascript": "",
    "python": r"except\s*:|(?<![\w.])(?:Exception|BaseException|AssertionError)\b",
    "csharp": r"catch\s*$|\bException\b",
    "php": r"\b(?:Exception|Throwable)\b",
}


def why_hollow(outline: Outline, test: Block) -> str | None:
    """Return why a test cannot fail, or None if it may."""
    if test.is_pending:
        return "does nothing"
    if test.body is None or test.nodes[-1].has_error:
        return None
    reading = _Reading(outline)
    reading.read(test.body)
    if reading.asserts:
        return None
    if not reading.runs_code:
        return reading.idle_assertion or "does nothing"
    around_body = outline.source[test.start : test.body.start_byte] + outline.source[test.body.end_byte : test.end]
    if _EXPECTS_FAILURE.search(around_body.decode(errors="replace")):
        return None
    return reading.idle_assertion


class _Reading:
    """What the statements of one test do."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self.asserts = False
        self.runs_code = False
        #: What is wrong with the first assertion that cannot fail.
        self.idle_assertion: str | None = None

    def read(self, body: Node) -> None:
        if self._swallows_failures(body):
            self._note_idle([body], "catches the failure of its assertions")
            return
        statements = statements_of(body)
        for position, statement in enumerate(statements):
            if self.asserts:
                return
            if _RETURN.fullmatch(self._outline.text(statement).strip()):
                self._note_idle(statements[position:], "returns before its assertions")
                return
            self._read_statement(statement)

    def _read_statement(self, statement: Node) -> None:
        bodies = list(bodies_in(statement))
        own_text = " ".join(text_without(statement, self._outline.source, bodies).split())
        if _NEVER.fullmatch(own_text):
            self._note_idle(bodies, "never reaches its assertions")
        elif self._swallows_failures(statement):
            self._note_idle([statement], "catches the failure of its assertions")
        elif not bodies and always_holds(own_text):
            self.idle_assertion = self.idle_assertion or f"only asserts `{truncate(own_text)}`"
        elif bodies or not _DOES_NOTHING.fullmatch(own_text):
            self.runs_code = True
            # In a shell, every command is an assertion.
            self.asserts |= has_assertion(own_text) or self._outline.language.name == "bash"
            for body in bodies:
                self.read(body)

    def _note_idle(self, nodes: list[Node], cause: str) -> None:
        if any(has_assertion(self._outline.text(node)) for node in nodes):
            self.idle_assertion = self.idle_assertion or cause

    def _swallows_failures(self, node: Node) -> bool:
        """Return whether a node is a `try` whose only handler catches failed assertions, and does nothing."""
        clauses = node.named_children
        handlers = [clause for clause in clauses if clause.type in _HANDLERS]
        catches_failures = _CATCHES_FAILURES.get(self._outline.language.family)
        if len(handlers) != 1 or handlers[0] != clauses[-1] or catches_failures is None:
            return False
        (handler,) = handlers
        bodies = list(bodies_in(handler))
        if not re.search(catches_failures, text_without(handler, self._outline.source, bodies)):
            return False
        texts = [self._outline.text(statement) for body in bodies for statement in statements_of(body)]
        return all(_DOES_NOTHING.fullmatch(text) or re.match(_PRINT, text) for text in texts)
