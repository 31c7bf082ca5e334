"""Decides whether a unit of an instruction file is a rule, and whether it binds.

What is not imported stays in its file, where the agent still reads it. So a unit needs some evidence of being a rule.
"""

import re

from governance.importers import rule_headings as headings
from governance.importers import rule_wording as wording
from governance.importers.pieces import text_of
from governance.importers.rule_units import Unit, only_includes
from governance.util.words import words_of

#: In a text of more bytes, an order or a `must` far down is one detail of a description.
_MAX_RULE_BYTES = 1200
_TAGS = re.compile(r"(?:\s*</?[A-Za-z][^<>]*>)+")
_UNFENCED_CODE = re.compile(r"(?:(?:import|export|return|throw|await|use) [^`\n]*[{(=:\"'][^`\n]*[;{]\s*)+")
_JUDGED_CODE = re.compile(r"(?i)(?:#|//|<!--|/\*|--)\W*(?:good|bad|correct|wrong|always|never|do not|don't)\b")
_LABEL_OF_EXAMPLE = re.compile(r"(?:examples?|usage|description)\b[^:]{0,50}:")
_ROLE = re.compile(r"(?:as [^,]*, )?you are (?:an?|the) ")
#: A longer paragraph in another language is description, unless its wording or its heading says otherwise.
_MAX_DOUBTFUL_BYTES = 240
#: A manual of the code has fields such as `**Purpose:**`, and headings that name a file or a module.
_FIELD = re.compile(r"\*\*(?:[^\s*]{1,20} ){0,2}[^\s*]{1,20}(?:[:：]\*\*|\*\*[:：])")
_NAMES_CODE = re.compile(r"\w\.(?:py|tsx?|go|rb|rs|php|java|kt|cs)\b|[a-z]_[^\W\d]")
_FILE_OR_COMMAND = re.compile(r"\]\(|\.mdc?\b|`[a-z./][\w./-]* [^`]*`")


def is_instruction(unit: Unit) -> bool:
    text = text_of(unit.pieces)
    if only_includes(unit.pieces[0].text) or not words_of(text) or _TAGS.fullmatch(text):
        return False
    if wording.is_index(unit.opening) or _UNFENCED_CODE.fullmatch(text):
        return False
    if any(map(wording.forbids, unit.prose)) and not wording.reports_change(unit.opening):
        return True
    if _is_progress(unit) or _needs_its_neighbours(unit):
        return False
    if _is_under_binding_heading(unit) or any(map(wording.is_absolute, unit.prose)):
        return True
    if _is_step_of_tutorial(unit) or _ROLE.match(wording.prose_of(unit.opening)):
        return False
    return _is_worded_as_instruction(unit) or _is_rule_by_its_place(unit)


def _is_progress(unit: Unit) -> bool:
    """Return whether a unit is a line of a changelog, or of a plan."""
    if wording.reports_change(unit.opening) or any(piece.is_ticked for piece in unit.pieces):
        return True
    return headings.announces_progress(unit.headings)


def _needs_its_neighbours(unit: Unit) -> bool:
    """Return whether a unit is a title or an introduction, with nothing below it."""
    if len(unit.pieces) > 1 or unit.is_listed or len(wording.items_of(unit.opening)) > 1:
        return False
    if wording.is_absolute(unit.opening):
        return False
    return wording.is_title(unit.opening) or wording.points_ahead(unit.opening) or unit.opening.endswith(":")


def _is_step_of_tutorial(unit: Unit) -> bool:
    is_numbered = re.match(r"\W*(?:step )?\d+[.):]", unit.section.title.lower())
    return bool(is_numbered) and any(map(headings.announces_how_to, unit.headings))


def _is_worded_as_instruction(unit: Unit) -> bool:
    if wording.instructs(unit.opening):
        return True
    items = [item for text in unit.prose for item in wording.items_of(text)][1:]
    if any(map(wording.advises, items)):
        return True
    # One line of a long list may open with a verb by chance.
    return bool(items) and 3 * sum(map(wording.instructs, items)) >= len(items)


def _is_rule_by_its_place(unit: Unit) -> bool:
    """Return whether a unit that gives no order states a convention, going by its heading and its neighbours."""
    title, opening = unit.label, unit.opening
    prose = wording.prose_of(opening)
    if headings.announces_description(title) or _LABEL_OF_EXAMPLE.match(prose):
        return False
    if wording.is_entry(opening) or wording.is_question(opening):
        return headings.turns_meaning(title) and headings.announces_rules(title)
    is_under_rules = headings.announces_rules(title) or headings.announces_binding_rules(title)
    if wording.only_names(opening) and len(unit.prose) == 1:
        return is_under_rules and not _FILE_OR_COMMAND.search(opening)
    if any(map(wording.hints, unit.prose)):
        return True
    if wording.is_foreign(opening):
        return is_under_rules or _may_be_foreign_rule(unit)
    if unit.is_listed:
        return is_under_rules or _is_among_orders(unit)
    if unit.section.level < 2:
        return False
    if wording.is_absolute(title) or (wording.is_order(title) and not title[:1].isdigit()):
        # The heading is the rule, and its first paragraph explains it.
        return unit.pieces[0] is unit.section.pieces[0]
    has_substance = any(piece.kind in ("item", "step", "table") for piece in unit.pieces) or "`" in opening
    return is_under_rules and (has_substance or bool(_JUDGED_CODE.search(text_of(unit.pieces))))


def _may_be_foreign_rule(unit: Unit) -> bool:
    """Return whether a unit could be a rule. Only the commonest wordings of another language are known."""
    outer = [each.title for each in unit.section.above if each.level > 1]
    if any(map(headings.announces_description, outer)):
        return False
    is_manual = _FIELD.match(unit.opening) or any(map(_NAMES_CODE.search, [*outer, unit.section.title]))
    if is_manual and not any(map(headings.announces_rules, outer)):
        return False
    return unit.is_listed or len(unit.opening.encode()) <= _MAX_DOUBTFUL_BYTES


def _is_among_orders(unit: Unit) -> bool:
    siblings = [piece.bare for piece in unit.section.pieces if piece.kind in ("item", "step")]
    return 2 * sum(map(wording.instructs, siblings)) > len(siblings)


def _is_under_binding_heading(unit: Unit) -> bool:
    """Return whether a unit is a list, or an item of one, that is headed `Non-negotiables`, `Never` or the like."""
    if not unit.is_listed and not any(piece.kind in ("item", "step") for piece in unit.pieces):
        return len(unit.pieces) > 1 and headings.announces_binding_rules(unit.opening)
    if not unit.is_listed and headings.announces_binding_rules(unit.opening):
        return True
    if headings.softens(unit.label) and not headings.announces_binding_rules(unit.label):
        return False
    if headings.announces_binding_rules(unit.section.title) or headings.announces_binding_rules(unit.label):
        return True
    return any(map(headings.announces_prohibitions, unit.headings))


def binds(unit: Unit, topic: str) -> bool:
    """Return whether an instruction is worded as a binding rule."""
    is_short = len(" ".join(unit.prose).encode()) <= _MAX_RULE_BYTES
    opening = unit.opening if is_short else wording.items_of(unit.opening)[0]
    if _is_under_binding_heading(unit) or wording.is_absolute(opening):
        return True
    items = [item for text in unit.prose for item in wording.items_of(text)]
    if unit.pieces[0] is unit.section.pieces[0]:
        # A heading may be the rule, which the text below it explains.
        items.append(unit.section.title)
    if any(wording.forbids(item) and wording.is_absolute(item) for item in items):
        return True
    titles = topic.split(" > ")
    is_how_to = any(map(headings.announces_how_to, titles)) or wording.is_recipe(topic, opening)
    if is_how_to or any(map(headings.softens, titles)) or unit.pieces[0].has_box:
        return False
    return wording.is_order(opening) or (unit.is_listed and wording.rules_out(opening))
