"""Tells an instruction from a title, a description or a pointer, which contradict nothing."""

import re

_MODAL = re.compile(
    r"(?i)\b(?:always|must|should|shall|prefer\w*|we use|do not|don't|avoid|banned|forbidden|prohibited|allowed"
    r"|required|needed|need no|no need|fine to|belongs?|immer|nie|niemals|nicht|keine?|toujours|jamais|pas"
    r"|siempre|nunca|sempre|não|всегда|никогда|не)\b|(?:^|[,:] )(?:never|use)\b|^no (?:\S+ ?){1,3}(?:$|outside|in\b)"
)
#: What may come before the verb: a condition, a place or a time, or a label such as "Tests:".
_LEAD_IN = re.compile(r"(?i)^(?:[^`:]{0,30}:\s|(?:if|when|unless|for|in|on|before|after)\b[^,:]*[,:]\s)+")
_ORDERING_LABEL = re.compile(r"(?i)(?:always|never|do not|don't|avoid)\b")
_NO_INSTRUCTION = re.compile(r"(?i)^(?:(?:in)?correct|bad|good|wrong|example)\b[^:]{0,20}:")
_VERBS = """add allow annotate apply ask assert branch build bump bypass cache call catch check choose clean
    close comment
    commit compare configure convert copy cover create declare define delete deploy describe disable document drop edit
    emit enable encode encrypt end enforce ensure escape exclude explain export expose extend extract feel fetch fix
    follow format formulate generate get give group handle hardcode hash hide ignore implement import include indent
    inject inline install introduce keep leave let limit link lint list load lock log maintain make map mark merge
    migrate mock modify move name narrate nest open override paginate parse pass persist pin place prefix print provide
    publish push put query raise read rebase record refactor register release rely remove rename render replace require
    retry return reuse review round run sanitise sanitize save search send separate serve set share show sign skip sort
    split squash start stop store strip stub style switch test throw track translate treat update upgrade validate
    verify wait wrap write"""
_IMPERATIVES = frozenset(_VERBS.split())


def instructs(clause: str) -> bool:
    """Return whether a clause tells the reader what to do."""
    if _NO_INSTRUCTION.match(clause):
        return False
    if _ORDERING_LABEL.match(clause):
        return True
    main = _LEAD_IN.sub("", clause.strip().lstrip("✅❌ "))
    first_word, _, rest = main.removeprefix("Only ").partition(" ")
    is_title = bool(rest) and main.istitle()
    return bool(_MODAL.search(main)) or (first_word.lower() in _IMPERATIVES and not is_title)
