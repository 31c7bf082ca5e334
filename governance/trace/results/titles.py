"""Matches reported names, and markers, to the tests of a file that are known by a title."""

import re
from collections import defaultdict
from typing import NamedTuple

from tree_sitter import Node

from governance.code.languages import Language
from governance.code.syntax import parse
from governance.trace.results.calls import ANY, TitledTest, titled_tests

#: What reporters put between titles, the modules before a class's name, and minitest's number before a title.
_DECORATION = re.compile(r"(?<=\s)[>›»](?=\s)|\b\w+::(?=[A-Z])|\btest_\d{4}_")
#: RSpec joins a class and `#method` with no space, and a computed part may be empty.
_LOOSE_SPACE = re.compile(rf" (?=[#.{ANY}]|::)|(?<={ANY}) ")
_BODIES = ("statement_list", "body_statement", "block_body")


class _Match(NamedTuple):
    blocks: list[TitledTest]
    #: How many characters of the name stand in a test's title as they are. It is 0 if only a group fits.
    certainty: int


class _Index:
    """Blocks, by a title that may have computed parts."""

    def __init__(self, titled: list[tuple[str, TitledTest]]) -> None:
        self._blocks: dict[str, list[TitledTest]] = defaultdict(list)
        for title, block in titled:
            self._blocks[title].append(block)
        self._patterns = [title for title in self._blocks if ANY in title]

    def best(self, name: str) -> _Match:
        """Return the blocks whose title is the name, or else those whose pattern says the most of it."""
        titles = [name] if name in self._blocks else [title for title in self._patterns if fits(title, name)]
        longest = max(map(literal_length, titles), default=0)
        blocks = [block for title in titles if literal_length(title) == longest for block in self._blocks[title]]
        return _Match(sorted(blocks), longest)


class Titles:
    def __init__(self, language: Language, source: bytes) -> None:
        self._source = source
        self._root = parse(language, source)
        self.blocks = sorted(titled_tests(language.family, self._root))
        tests = [block for block in self.blocks if not block.group]
        groups = [block for block in self.blocks if block.group]
        self._tests = _Index([(plain(block.title), block) for block in tests])
        self._own_titles = _Index([(plain(block.own_title), block) for block in tests if block.own_title != ANY])
        self._groups = _Index([(plain(block.title), block) for block in groups])
        self._inside_groups = _Index([(plain(f"{block.title} {ANY}"), block) for block in groups])
        self._matches: dict[str, _Match] = {}

    def owners(self, name: str) -> list[TitledTest]:
        """Return the calls that fit a case's name best: a whole title, then a pattern, then the group around it."""
        return self._match(name).blocks

    def certainty(self, name: str) -> int:
        """Return how many characters of a case's name stand as they are in the title of a test."""
        return self._match(name).certainty

    def whole_certainty(self, name: str) -> int:
        """Return the certainty of a case's name, counting only titles with all of their groups."""
        return self._tests.best(plain(name)).certainty

    def _match(self, name: str) -> _Match:
        if name not in self._matches:
            self._matches[name] = self._search(plain(name))
        return self._matches[name]

    def _search(self, name: str) -> _Match:
        test = self._tests.best(name)
        if test.certainty == len(name):
            return test
        # A group's own row is the failure of one of its hooks.
        group = self._groups.best(name)
        if group.certainty == len(name):
            return _Match(group.blocks, certainty=0)
        # Some reporters leave the groups out.
        own = self._own_titles.best(name)
        if own.certainty == len(name):
            return own
        around = self._inside_groups.best(name)
        if test.blocks and (test.certainty >= around.certainty or test.blocks[0].own_title.strip(ANY)):
            return test
        return _Match(around.blocks, certainty=0) if around.blocks else own

    def marked(self, line: int) -> list[TitledTest]:
        """Return the calls in the statement below a marker, or else the innermost call around it."""
        lines = self._source.split(b"\n")
        start = sum(len(text) + 1 for text in lines[: line - 1])
        text = lines[line - 1]
        last = start + len(text.rstrip()) - 1
        comment = self._root.descendant_for_byte_range(last, last + 1)
        indent = start + len(text) - len(text.lstrip())
        if comment and comment.type == "comment" and comment.start_byte <= indent:
            below = self._statement_below(comment)
            if below:
                inside = [block for block in self.blocks if below.start_byte <= block.start < below.end_byte]
                if inside:
                    return inside
        around = [block for block in self.blocks if block.start <= last and indent < block.end]
        return [around[-1]] if around else []

    def _statement_below(self, comment: Node) -> Node | None:
        """Return the statement that a comment is about. One that heads the file and stands apart is about none."""
        above = comment.prev_named_sibling
        while above and above.type == "comment":
            above = above.prev_named_sibling
        last_row = comment.end_point[0]
        below = comment.next_named_sibling
        while below and below.type == "comment":
            if below.start_point[0] <= last_row + 1:
                last_row = below.end_point[0]
            below = below.next_named_sibling
        while below and below.type in _BODIES:
            below = below.named_children[0]
        heads_file = above is None and comment.parent == self._root
        if below and heads_file and below.start_point[0] > last_row + 1:
            return None
        return below


def plain(name: str) -> str:
    """Return a name or a title without what differs between reporters."""
    words = _DECORATION.sub("", name).split()
    return _LOOSE_SPACE.sub("", " ".join(words))


def literal_length(title: str) -> int:
    return len(title.replace(ANY, ""))


def fits(title: str, name: str) -> bool:
    """Return whether a reported name matches a title, in which `ANY` stands for any text."""
    first, *rest = title.split(ANY)
    if not rest or not name.startswith(first):
        return title == name
    position = len(first)
    for piece in rest[:-1]:
        position = name.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return name[position:].endswith(rest[-1])
