"""Splits a command line into steps with the Bash grammar."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from governance.code.languages import LANGUAGES
from governance.code.syntax import parse

_BASH = next(language for language in LANGUAGES if language.name == "bash")

# The grammar hangs a redirection or a pipe on the whole list before it, so these nodes are flattened and the line
# is read from left to right. Flattening errors keeps the steps of a line that is not quite Bash, such as PowerShell.
# Commands are flattened into words: after a pipeline of three, the grammar may take the next line for arguments.
_COMMANDS = frozenset({"command", "declaration_command", "unset_command"})
_CONTAINERS = _COMMANDS | {"program", "list", "pipeline", "redirected_statement", "ERROR"}
#: Words, in which a line break is quoted text.
_WORDS = frozenset({"string", "raw_string", "ansi_c_string", "concatenation", "variable_assignment"})
_SEPARATORS = frozenset({"&&", "||", ";", "&"})
_PIPES = frozenset({"|", "|&"})
_HIDE_EXIT_CODE = _PIPES | {"||", ";"}
#: Substitutions and inline input. With these, the line does not show what ran, or cannot be quoted on one line.
_UNSUPPORTED = frozenset({"$(", "$((", "`", "``", "$`", "<<", "<<-", "<<<"})
#: Output sent to another stream or to a plain file name. Other redirections stay a part of the command.
_OUTPUT_REDIRECTION = re.compile(r"\d?>&\d|[\d&]?>>? ?[\w./-]+")


class ShellStep(NamedTuple):
    """One pipeline. A loop, a conditional or a subshell is a single step."""

    text: str
    #: The pipeline's first command, without its output redirections.
    command: str


class CommandLine(NamedTuple):
    steps: list[ShellStep]
    #: Whether a pipe or a later step hides an exit code.
    masked: bool
    #: The number of `||` operators.
    fallbacks: int


class _Piece(NamedTuple):
    """A word, an operator, a redirection, a comment or a whole compound statement."""

    type: str
    text: str
    space_before: str


def split(line: str) -> CommandLine | None:
    """Return the steps of a line, or None if it has a substitution or inline input, or ends in the background."""
    source = line.encode(errors="surrogatepass")
    root = parse(_BASH, source)
    node_types = [node.type for node in _descendants(root)]
    if _UNSUPPORTED.intersection(node_types) or line.endswith("&"):
        return None
    pieces = list(_pieces(root, source))
    masked = any(map(_spans_lines, pieces)) or not _HIDE_EXIT_CODE.isdisjoint(node_types)
    steps = [_step(group) for group in _groups(pieces)]
    return CommandLine(steps, masked=masked, fallbacks=node_types.count("||"))


def _descendants(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(node.children)


def _pieces(root: Node, source: bytes) -> Iterator[_Piece]:
    """Yield the nodes directly below the containers, from left to right."""
    pending = [root]
    previous_end = 0
    while pending:
        node = pending.pop()
        if node.type in _CONTAINERS and node.children:
            pending.extend(reversed(node.children))
            continue
        end = node.end_byte
        destinations = node.children_by_field_name("destination")
        if destinations:
            # The grammar counts any arguments after a redirection's target as further targets.
            target, *arguments = destinations
            end = target.end_byte
            pending.extend(reversed(arguments))
        space = source[previous_end : node.start_byte].decode(errors="surrogatepass")
        text = source[node.start_byte : end].decode(errors="surrogatepass")
        previous_end = end
        if text:
            yield _Piece(node.type, text, space)


def _spans_lines(piece: _Piece) -> bool:
    """Return whether a piece starts a new line, or is a statement of several lines."""
    return "\n" in piece.space_before or (piece.type not in _WORDS and "\n" in piece.text)


def _groups(pieces: list[_Piece]) -> list[list[_Piece]]:
    """Return the pieces of each step. A comment that starts a step is dropped."""
    groups: list[list[_Piece]] = []
    current: list[_Piece] = []
    for piece in pieces:
        after_pipe = bool(current) and current[-1].type in _PIPES
        if piece.type in _SEPARATORS or ("\n" in piece.space_before and not after_pipe):
            groups.append(current)
            current = []
        if piece.type in _SEPARATORS or (piece.type == "comment" and not current):
            continue
        current.append(piece)
    groups.append(current)
    return [group for group in groups if group]


def _step(pieces: list[_Piece]) -> ShellStep:
    text = "".join(piece.space_before + piece.text for piece in pieces)
    command = ""
    for piece in pieces:
        if piece.type in _PIPES:
            break
        if not _OUTPUT_REDIRECTION.fullmatch(piece.text):
            command += piece.space_before + piece.text
    return ShellStep(text.strip(), command.strip())
