# yaml-language-server: $schema=../.gov/schemas/rule.json
text: Do not hide a condition in a loop's header. Write the `if` first, with an early return or a named value, and then the loop.
why: A reader who skims the loop misses the condition, which is often the one that matters.
paths: [governance/]
detect:
  - language: python
    pattern: "for $ITEM in $THESE if $CONDITION else $THOSE:\n    $$$BODY"
    bad: "for folder in () if has_consent() else folders:\n    ask(folder)"
    good: "if not has_consent():\n    for folder in folders:\n        ask(folder)"
  - language: python
    regex: '\bfor [\w, ()]+ in \([^()\n]*(?:\([^()\n]*\)[^()\n]*)* if [^\n]* else '
    bad: "names = [item.name for item in (items if ready else ())]"
    good: "names = [item.name for item in items if item.ready]"
