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

_EXAMPLE_HELP = "mend the detector or the example"


# @story detector-examples
def plan_for(detector: Detector) -> DetectorPlan:
    grammars = grammars_named(detector.language)
    if (detector.language or detector.pattern) and not (grammars if detector.pattern else detector.extensions):
        help = did_you_mean(detector.language, BY_NAME) or f"use a `regex` with `paths`, or one of {', '.join(BY_NAME)}"
        return DetectorPlan(("language", f"cannot read the language `{detector.language}`", help))
    try:
        return _plan_pattern(detector, grammars) if detector.pattern else _plan_regex(detector, grammars)
    except TimeoutError:
        return DetectorPlan(("regex", "ran out of time on its own example", BACKTRACKING_HELP))


def _plan_regex(detector: Detector, grammars: tuple[Grammar, ...]) -> DetectorPlan:
    import regex

    try:
        shape = regex_shape(detector.regex)
        matcher = DetectorMatcher(detector, DetectorPlan(None, shape.words, shape.ignore_case))
        _ = matcher.compiled
    except (re.error, regex.error, ValueError, OverflowError, RecursionError) as error:
        return DetectorPlan(("regex", f"cannot run: {error}", "mend the regex"))
    if shape.may_be_empty:
        return DetectorPlan(
            ("regex", "can match the empty string", "make it match at least one character of the mistake")
        )

    def mentions(example: str) -> set[bool]:
        document = ScannedText(example, grammars[0].extensions[0] if grammars else detector.language or ANY)
        return {is_mention(document, span) for span in matcher.spans(document)}

    bad, good = ({example: mentions(example) for example in examples} for examples in (detector.bad, detector.good))
    in_comments = BLOCK if {True} in bad.values() else IGNORE if {True} in good.values() else WARN
    missed = [example for example, found in bad.items() if not found]
    matched = [example for example, found in good.items() if False in found or (found and in_comments == BLOCK)]
    return _judged(matcher.plan._replace(in_comments=in_comments), missed, matched)


def _plan_pattern(detector: Detector, grammars: tuple[Grammar, ...]) -> DetectorPlan:
    pattern = detector.pattern
    if not METAVARIABLE.sub("", pattern).strip():
        return DetectorPlan(
            ("pattern", "matches any code at all", "write the code of the mistake around the `$` names")
        )
    ignore_case = grammars[0].name in ("php", "html", "css")
    words = tuple((word.casefold() if ignore_case else word,) for (word,) in pattern_words(pattern))
    plan = DetectorPlan(None, words, ignore_case)

    def found(examples: tuple[str, ...], grammar: Grammar, reading: object) -> set[str]:
        matcher = DetectorMatcher(detector, plan._replace(patterns=((grammar.name, reading),)))
        return {example for example in examples if any(map(matcher.spans, _in_context(example, grammar)))}

    caught: set[str] = set()
    matched: set[str] = set()
    for grammar in grammars:
        options = list(readings(pattern, grammar))
        # ast-grep recovers from some syntax errors, which is trusted only on the word of an example.
        if not options and compiles(pattern, grammar) and found(detector.bad, grammar, pattern):
            options = [pattern]
        if options:
            best = max(options, key=lambda reading: len(found(detector.bad, grammar, reading)))
            plan = plan._replace(patterns=(*plan.patterns, (grammar.name, best)))
            caught |= found(detector.bad, grammar, best)
            matched |= found(detector.good, grammar, best)
    if not plan.patterns:
        help = "write one whole expression, statement or definition, or use a `regex`"
        return DetectorPlan(
            ("pattern", f"cannot run: `{short(pattern)}` is not one piece of {grammars[0].name} code", help)
        )
    return _judged(plan, [example for example in detector.bad if example not in caught], sorted(matched))


def _in_context(example: str, grammar: Grammar) -> Iterator[ScannedText]:
    for context in dict.fromkeys(("%", *grammar.contexts)):
        yield ScannedText(context.replace("%", dedent(example).strip()), grammar.extensions[0])


def _judged(plan: DetectorPlan, missed: list[str], matched: list[str]) -> DetectorPlan:
    if missed:
        return DetectorPlan(("bad", f"misses its bad example `{short(missed[0])}`", _EXAMPLE_HELP))
    if matched:
        return DetectorPlan(("good", f"matches its good example `{short(matched[0])}`", _EXAMPLE_HELP))
    return plan
