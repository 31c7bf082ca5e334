"""Tries a detector on its examples, and plans how to run it."""

import re
from collections.abc import Iterator
from textwrap import dedent

from governance.detectors.document import ANY, ScannedText
from governance.detectors.languages import BY_NAME, Grammar, grammars_named
from governance.detectors.matching import DetectorMatcher, is_mention
from governance.detectors.model import BLOCK, IGNORE, WARN, Detector, DetectorPlan
from governance.detectors.patterns import compiles, readings
from governance.detectors.wording import BACKTRACKING_HELP, short
from governance.detectors.words import METAVARIABLE, pattern_words, regex_shape
from governance.findings import did_you_mean

_EXAMPLE_HELP = "fix the detector or the example"
_IN_CODE = "code"
_IN_COMMENT = "comment"


# @story detector-examples
def plan_for(detector: Detector) -> DetectorPlan:
    """Return the plan for running a detector. It has a `fault` if the detector cannot run or fails an example."""
    grammars = grammars_named(detector.language)
    lacks_grammar = detector.pattern and not grammars
    is_unknown_language = detector.language and not detector.extensions
    if lacks_grammar or is_unknown_language:
        help = did_you_mean(detector.language, BY_NAME) or f"use a `regex` with `paths`, or one of {', '.join(BY_NAME)}"
        return _faulty("language", f"cannot read the language `{detector.language}`", help)
    try:
        if detector.pattern:
            return _plan_pattern(detector, grammars)
        return _plan_regex(detector, grammars)
    except TimeoutError:
        return _faulty("regex", "ran out of time on its own example", BACKTRACKING_HELP)


def _faulty(field: str, cause: str, help: str) -> DetectorPlan:
    return DetectorPlan(fault=(field, cause, help))


def _plan_regex(detector: Detector, grammars: tuple[Grammar, ...]) -> DetectorPlan:
    import regex

    try:
        shape = regex_shape(detector.regex)
        matcher = DetectorMatcher(detector, DetectorPlan(words=shape.words, ignore_case=shape.ignore_case))
        _ = matcher.regex.compiled
    except (re.error, regex.error, ValueError, OverflowError, RecursionError) as error:
        return _faulty("regex", f"cannot run: {error}", "fix the regex")
    if shape.may_be_empty:
        return _faulty("regex", "can match the empty string", "make it match at least one character of the mistake")
    extension = detector.language or ANY
    if grammars:
        extension = grammars[0].extensions[0]

    def where_it_matches(example: str) -> set[str]:
        document = ScannedText(example, extension)
        return {_IN_COMMENT if is_mention(document, span) else _IN_CODE for span in matcher.spans(document)}

    bad = {example: where_it_matches(example) for example in detector.bad}
    good = {example: where_it_matches(example) for example in detector.good}
    # An example that matches only in a comment shows what its author wants of comments.
    if {_IN_COMMENT} in bad.values():
        in_comments = BLOCK
    elif {_IN_COMMENT} in good.values():
        in_comments = IGNORE
    else:
        in_comments = WARN
    missed = [example for example, places in bad.items() if not places]
    matched = [example for example, places in good.items() if _IN_CODE in places or (places and in_comments == BLOCK)]
    return _judged(matcher.plan._replace(in_comments=in_comments), missed, matched)


def _plan_pattern(detector: Detector, grammars: tuple[Grammar, ...]) -> DetectorPlan:
    pattern = detector.pattern
    if not METAVARIABLE.sub("", pattern).strip():
        return _faulty("pattern", "matches any code at all", "write the code of the mistake around the `$` names")
    ignore_case = grammars[0].name in ("php", "html", "css")
    words = pattern_words(pattern)
    if ignore_case:
        words = tuple((word.casefold(),) for (word,) in words)
    plan = DetectorPlan(words=words, ignore_case=ignore_case)

    def matching(examples: tuple[str, ...], grammar: Grammar, reading: object) -> set[str]:
        matcher = DetectorMatcher(detector, plan._replace(patterns=((grammar.name, reading),)))
        return {example for example in examples if any(map(matcher.spans, _in_context(example, grammar)))}

    caught: set[str] = set()
    matched: set[str] = set()
    for grammar in grammars:
        options = list(readings(pattern, grammar))
        # ast-grep recovers from some syntax errors, which is trusted only on the word of an example.
        if not options and compiles(pattern, grammar) and matching(detector.bad, grammar, pattern):
            options = [pattern]
        if options:
            best = max(options, key=lambda reading: len(matching(detector.bad, grammar, reading)))
            plan = plan._replace(patterns=(*plan.patterns, (grammar.name, best)))
            caught |= matching(detector.bad, grammar, best)
            matched |= matching(detector.good, grammar, best)
    if not plan.patterns:
        help = "write one whole expression, statement or definition, or use a `regex`"
        return _faulty("pattern", f"cannot run: `{short(pattern)}` is not one piece of {grammars[0].name} code", help)
    return _judged(plan, [example for example in detector.bad if example not in caught], sorted(matched))


def _in_context(example: str, grammar: Grammar) -> Iterator[ScannedText]:
    for context in dict.fromkeys(("%", *grammar.contexts)):
        yield ScannedText(context.replace("%", dedent(example).strip()), grammar.extensions[0])


def _judged(plan: DetectorPlan, missed: list[str], matched: list[str]) -> DetectorPlan:
    """Return the plan, or a faulty one if a bad example was missed or a good one matched."""
    if missed:
        return _faulty("bad", f"misses its bad example `{short(missed[0])}`", _EXAMPLE_HELP)
    if matched:
        return _faulty("good", f"matches its good example `{short(matched[0])}`", _EXAMPLE_HELP)
    return plan
