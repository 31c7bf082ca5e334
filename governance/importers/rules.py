# @story import-rules

"""Agents' instruction files as rules: one for each instruction that stands alone."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from governance.context.budget import DEFAULT_BUDGET
from governance.importers import rule_headings as headings
from governance.importers import rule_wording as wording
from governance.importers.front_matter import Field, split_front_matter
from governance.importers.markdown import plain
from governance.importers.model import Batch, DraftRecord, ImportNote, Origin, SourceText
from governance.importers.pieces import HeadedSection, fingerprint, line_numbers, text_of
from governance.importers.rule_files import Reach, is_procedure, reach_of
from governance.importers.rule_strength import binds, is_instruction
from governance.importers.rule_units import Unit, only_includes, units_of
from governance.records.imported import without_own_section
from governance.util.tokens import tokens_in
from governance.util.words import plural, words_of

_EMPTY_TITLE = re.compile(
    r"(?:(?:claude|agents?|gemini|md|copilot|cursor|project|repository|repo|general|rules?|guidelines?|instructions"
    r"|important|context|notes|for|and)\b ?)*"
)
_OPENS_WITH_BLOCK = re.compile(r"```|~~~|[|>]|[-*+] |\d+[.)] ")
#: The number or the picture that opens a heading. A cross or a stop sign has a meaning.
_ORNAMENT = re.compile(
    r"^(?:(?![\U0001f6ab\U0001f6d1])[\U0001f300-\U0001faff]\ufe0f?\s*)?(?:\d+(?:(?:\.\d+)*[.)]|\.\d| ·)\s+)?"
)
_NAME_WORDS = 8


class _Instruction(NamedTuple):
    #: The headings that it stands under, joined by ` > `.
    topic: str
    body: str
    binding: bool
    paths: tuple[str, ...]
    origin: Origin

    @property
    def key(self) -> str:
        """The same for each copy of the instruction. A heading counts only if it changes the meaning."""
        says_it_twice = headings.announces_prohibitions(self.topic) and wording.forbids(self.body)
        if headings.turns_meaning(self.topic) and not says_it_twice:
            return fingerprint(f"{self.topic} {self.body}")
        return fingerprint(self.body)


def convert(sources: Sequence[SourceText], known: Collection[str]) -> Batch:
    batch = Batch()
    copies_by_key: dict[str, list[_Instruction]] = {}
    for source in sources:
        for instruction in _read(source, batch):
            copies_by_key.setdefault(instruction.key, []).append(instruction)
    _merge_same_text(copies_by_key)
    batch.drafts = [_draft(key, copies) for key, copies in copies_by_key.items()]
    batch.unmapped += _crowding(batch.drafts)
    return batch


def _crowding(drafts: list[DraftRecord]) -> list[ImportNote]:
    """Return a note, on the file that gives the most of them, if the rules that always bind overflow a briefing."""
    standing = [draft for draft in drafts if draft.data["kind"] == "rule" and "paths" not in draft.data]
    tokens: Counter[str] = Counter()
    for draft in standing:
        tokens[draft.origins[0].source] += tokens_in(draft.data["text"])
    if tokens.total() <= DEFAULT_BUDGET:
        return []
    ((largest, _count),) = tokens.most_common(1)
    message = (
        f"every task is bound by {plural(len(standing), 'rule')} of {tokens.total():,} tokens in all, and a briefing "
        f"holds {DEFAULT_BUDGET:,}: give some `paths`, or make them guidelines"
    )
    return [ImportNote(largest, message)]


def _read(source: SourceText, batch: Batch) -> list[_Instruction]:
    """Return a file's instructions, and note in the batch what gave none."""
    text = without_own_section(source.text)
    fields, body = _split_all_front_matter(text)
    reach = reach_of(source, fields)
    instructions = []
    unread: dict[range, None] = {}
    for unit in units_of(text, body):
        if is_instruction(unit):
            instructions.append(_instruction(source, reach, unit))
        else:
            unread |= {piece.lines: None for piece in (unit.lead, *unit.pieces) if piece}
    if not instructions:
        reason = "only includes other files" if only_includes(body) else "no instruction"
        batch.skipped.append(ImportNote(source.name, reason))
    elif unread:
        batch.unmapped.append(ImportNote(source.name, f"no instruction found in {line_numbers(unread)}"))
    kept = [each.origin.lines for each in instructions if not each.origin.taken]
    if kept and reach.automatic:
        message = f"cannot tell what binds in {line_numbers(kept)}: imported as guidelines, which --move leaves there"
        batch.unmapped.append(ImportNote(source.name, message))
    return instructions


def _split_all_front_matter(text: str) -> tuple[dict[str, Field], str]:
    """Return the fields and the body. Editors sometimes put a second, empty front matter above the real one."""
    fields, body = split_front_matter(text)
    while True:
        more_fields, rest = split_front_matter(body)
        if "globs" not in more_fields and "alwaysapply" not in more_fields:
            return fields, body
        fields |= {key: field for key, field in more_fields.items() if field.value}
        body = rest


def _topic(unit: Unit, reach: Reach) -> str:
    """Return the last two headings above a unit, and any earlier one that changes its meaning."""
    above = [each for each in unit.section.above if not _is_mere_title(each, reach)]
    written = [each.title for each in (*above, unit.section)]
    if unit.lead:
        written.append(unit.lead.text)
    titles = [_ORNAMENT.sub("", plain(title)).rstrip(":：") for title in written]
    titles = [title for title in titles if headings.turns_meaning(title) or not _EMPTY_TITLE.fullmatch(words_of(title))]
    return " > ".join(title for title in titles if title in titles[-2:] or headings.turns_meaning(title))


def _is_mere_title(section: HeadedSection, reach: Reach) -> bool:
    """Return whether a heading is a file's title, unless it forbids or is all that says when the file applies."""
    return section.level == 1 and reach.automatic and not headings.announces_prohibitions(section.title)


def _instruction(source: SourceText, reach: Reach, unit: Unit) -> _Instruction:
    topic = _topic(unit, reach)
    binding = reach.automatic and binds(unit, topic)
    # A guideline is not in every briefing, so what may be a prohibition must also stay where the agent reads it.
    is_doubtful = not binding and any(map(wording.may_forbid, unit.prose))
    taken = tuple(piece.lines for piece in unit.pieces)
    if is_doubtful or is_procedure(source.name):
        taken = ()
    lines = range(unit.pieces[0].lines.start, unit.pieces[-1].lines.stop)
    return _Instruction(topic, text_of(unit.pieces), binding, reach.paths, Origin(source.name, lines, taken=taken))


def _merge_same_text(copies_by_key: dict[str, list[_Instruction]]) -> None:
    """Merge the groups that give the same rule. A heading and a bullet in one file may read as one line in another."""
    key_by_words: dict[str, str] = {}
    for key in list(copies_by_key):
        words = words_of(_text(copies_by_key[key]))
        first_key = key_by_words.setdefault(words, key)
        if first_key == key:
            continue
        first = copies_by_key[first_key][0]
        for copy in copies_by_key.pop(key):
            copies_by_key[first_key].append(copy._replace(topic=first.topic, body=first.body))


def _strongest(copies: list[_Instruction]) -> list[_Instruction]:
    return [each for each in copies if each.binding] or copies


def _heading(copies: list[_Instruction]) -> str:
    """Return the headings of an instruction's copies. If one copy has none, it holds under any."""
    topics = {words_of(each.topic): each.topic for each in _strongest(copies)}
    return " / ".join(topics.values()) if all(topics.values()) else ""


def _text(copies: list[_Instruction]) -> str:
    heading, body = _heading(copies), copies[0].body
    separator = "\n" if _OPENS_WITH_BLOCK.match(body) else " "
    return f"{heading}:{separator}{body}" if heading else body


def _draft(key: str, copies: list[_Instruction]) -> DraftRecord:
    """Return one rule for all copies of an instruction. It applies wherever one of the strongest copies does."""
    first, strongest = copies[0], _strongest(copies)
    data: dict[str, Any] = {"kind": "rule" if strongest[0].binding else "guideline", "text": _text(copies)}
    if all(each.paths for each in strongest):
        data["paths"] = list(dict.fromkeys(path for each in strongest for path in each.paths))
    named_after = data["text"] if _OPENS_WITH_BLOCK.match(first.body) else first.body
    name = " ".join(plain(named_after).split()[:_NAME_WORDS])
    origins = [each.origin for each in copies]
    return DraftRecord("rule", f"{first.origin.source}#{key}", name, data, origins=origins, heading=_heading(copies))
